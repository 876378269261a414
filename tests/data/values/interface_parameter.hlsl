// expect: 4 7 0 0
// Each call runs the methods of the class that it passes.
#pragma fragment frag
interface Curve { float at(float x); };
class Slope : Curve { float rise; float at(float x) { return x * rise; } };
class Level : Curve { float at(float x) { return 7; } };
float twice(Curve curve, float x) { return curve.at(2 * x); }
float4 frag(float4 p : SV_Position) : SV_Target
{
    Slope slope;
    slope.rise = 4;
    Level level;
    return float4(twice(slope, p.x), twice(level, p.x), 0, 0);
}
