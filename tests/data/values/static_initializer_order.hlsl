// Zeros and constants are stored first. The other statics follow in the order of their initializers.
// expect: 7 5 3 4
// uniform base: 3
#pragma fragment frag

float base;

struct Limits {
  static float most;
};

float later();
static float early = later();
static float twice = base * 2;
float Limits::most = twice + 1;
static float fixedValue = 3;
static float written;

float later() {
  static float own = 2;
  written = 4;
  return own + fixedValue;
}

float4 frag() : SV_Target {
  return float4(Limits::most, early, base, written);
}
