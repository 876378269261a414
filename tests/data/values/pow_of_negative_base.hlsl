// A small whole power is a product, so its base may be negative.
// expect: -32 64 -8 1
// uniform base: -2
#pragma fragment frag

float base;

float4 frag() : SV_Target {
  const float fifth = 5;
  const int sixth = 6;
  return float4(pow(base, fifth), pow(base, sixth), pow(-2, 3), pow(base, 0));
}
