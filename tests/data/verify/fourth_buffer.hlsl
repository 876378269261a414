// A branch on a stage's fourth uniform buffer crashes lavapipe 22.3, unless the GPU layer moves that buffer.
#pragma fragment frag
#pragma multi_compile _ LIT
cbuffer A { float4 a; };
cbuffer B { float4 b; };
cbuffer C { float4 c; };
cbuffer D { float4 d; float threshold; };
Texture2D _Map; SamplerState sampler_Map;
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
  float4 color = a + b + c;
  [unroll] for (int i = 1; i < 24; ++i) color += sin(color * i + uv.xyxy) / 50;
  [branch] if (threshold < uv.x) color *= _Map.SampleLevel(sampler_Map, uv, 0);
  return LIT ? color * d : color;
}
