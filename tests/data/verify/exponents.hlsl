// glslang cannot read frexp back as SPIRV-Cross writes it.
#pragma fragment frag
#pragma multi_compile _ SPLIT
float4 frag(float2 uv : TEXCOORD0) : SV_Target {
  float2 exponent;
  float2 mantissa = frexp(uv * 9 + 1, exponent);
  return SPLIT ? float4(mantissa, exponent) : uv.xyxy;
}
