#pragma fragment frag
#pragma multi_compile _ A
RWStructuredBuffer<uint> hits;
float4 frag(float2 uv : TEXCOORD0) : SV_Target { if (A) InterlockedAdd(hits[1], 1); return uv.xyxy; }
