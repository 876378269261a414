#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ A
struct V { float4 p : SV_Position; float3x3 frame : TEXCOORD0; noperspective float2 uv : TEXCOORD3; float keep : SV_ClipDistance; };
V vert(float3 p : POSITION, float3 n : NORMAL, float4 t : TANGENT) { V o = {float4(p, 1), float3x3(t.xyz, p, n), p.xy, A ? p.x : 1}; return o; }
float4 frag(V v) : SV_Target { return float4(v.frame[2] + ddx(v.uv.x), ddy(v.uv.y)); }
