// A static without an initializer starts at zero, also where a varying index keeps it in memory.
// expect: 5 2 3 4
#pragma fragment frag

static float marks[3];
static uint2x3 counts;

float4 frag(float4 position : SV_Position) : SV_Target {
  static int visits[2];
  const uint first = uint(position.x);
  marks[first] += 4;
  counts[first][first + 1] += 3;
  visits[first + 1] += 4;
  return float4(marks[first] + 1, marks[first + 1] + 2, counts[0].y + counts[first + 1].x, visits[first] + visits[1]);
}
