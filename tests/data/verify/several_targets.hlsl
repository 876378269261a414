#pragma fragment frag
#pragma multi_compile _ A
struct Out { float4 color : SV_Target0; float2 motion : SV_Target2; float depth : SV_Depth; };
Out frag(float2 uv : TEXCOORD0) { Out o = {uv.xyxy, A ? uv.yx : uv, uv.x * 0.5}; return o; }
