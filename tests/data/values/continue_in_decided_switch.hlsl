// A switch whose selector is a constant keeps only its default, and the `continue` still goes to the loop.
// expect: 11 0 0 1
#pragma fragment frag

float4 frag(float4 position : SV_Position) : SV_Target {
  uint sum = 0;
  for (uint i = uint(position.x); i < 3; ++i) {
    switch (1) {
      case 0: sum += 100; break;
      default:
        if (i == 2) break;
        if (i == 1) continue;
        sum += 9;
        break;
    }
    sum += 1;
  }
  return float4(sum, 0, 0, 1);
}
