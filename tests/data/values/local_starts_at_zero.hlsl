// A local without an initializer starts at zero: in each iteration, in each call, and where a varying index keeps it in memory.
// expect: 4 2 3 4
#pragma fragment frag

struct Tally {
  float counts[2];
};

float mark(uint index) {
  Tally tally;
  tally.counts[index] += 1;
  return tally.counts[0] + tally.counts[1];
}

float4 frag(float4 position : SV_Position) : SV_Target {
  const uint first = uint(position.x);
  float4 sums = 0;
  for (uint i = first; i < first + 2; ++i) {
    float step;
    float3x2 rows;
    step += 2;
    rows[i] += 1.5;
    sums += float4(step, mark(i), rows[0].x + rows[1].x, 2);
  }
  return sums;
}
