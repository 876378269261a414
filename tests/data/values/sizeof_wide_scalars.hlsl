// A double takes eight bytes, and lies at a multiple of eight.
// expect: 12 16 24 48
#pragma fragment frag

struct Mixed { float a; double b; float c; };

float4 frag() : SV_Target {
  Mixed pair[2];
  return float4(sizeof(float3), sizeof(double2), sizeof(Mixed), sizeof(pair));
}
