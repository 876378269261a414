// OpenGL ES compares no signed number with an unsigned one, and has cube arrays and primitive ids as extensions.
#pragma fragment frag
#pragma multi_compile _ MIRRORED
TextureCubeArray _Probes; SamplerState sampler_Probes;
uint mode;
float4 frag(float3 v : TEXCOORD0, uint id : SV_PrimitiveID) : SV_Target {
  float4 c = float4(v, id % 3);
  switch (mode) {
    case 0: c.r += 0.1;
    case 1: c.g += c.r; break;
    default: c.b *= 0.5; break;
  }
  return MIRRORED ? c * _Probes.Sample(sampler_Probes, float4(v, 0)) : c;
}
