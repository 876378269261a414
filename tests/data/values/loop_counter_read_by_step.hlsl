// Text assigns a loop's variables one after the other, and each must still get the value of the iteration before.
// expect: 2 1 4 6
#pragma fragment frag

float4 frag(float4 position : SV_Position) : SV_Target {
  int i = int(position.x), before = 9, down = 7, sum = 0, earlier = 9;
  for (; i < 3; earlier = before, before = i, sum += down - 4, ++i, --down) {
  }
  return float4(before, earlier, down, sum);
}
