#pragma fragment frag
#pragma multi_compile _ A
struct V { float4 p : SV_Position; float2 uv : TEXCOORD0; nointerpolation int id : TEXCOORD1; float2 list[2] : TEXCOORD2; bool front : SV_IsFrontFace; };
float4 frag(V v) : SV_Target { return float4(A ? v.list[1] : v.uv, v.id + v.front, v.p.x / 64); }
