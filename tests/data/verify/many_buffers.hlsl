// A branch on a stage's fourth or eleventh uniform buffer crashes lavapipe 22.3, unless the GPU layer moves it.
#pragma fragment frag
#pragma multi_compile _ LIT
#define BUFFER(name) cbuffer Buffer##name { float4 tint##name; float threshold##name; };
#define LAYER(name) [branch] if (threshold##name < uv.x) color += tint##name * _Map.SampleLevel(sampler_Map, uv, 0);
#define EACH(F) F(A) F(B) F(C) F(D) F(E) F(F1) F(G) F(H) F(I) F(J) F(K) F(L)
EACH(BUFFER)
Texture2D _Map; SamplerState sampler_Map;
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
  float4 color = 0.1;
  EACH(LAYER)
  return LIT ? color * tintL : color;
}
