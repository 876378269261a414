// Colour spaces and colour adjustments.
#ifndef SHADETRIM_NODES_COLOR_HLSL
#define SHADETRIM_NODES_COLOR_HLSL

// IEC 61966-2-1.
float3 NodeSrgbToLinear(float3 c)
{
    float3 curved = pow(max((c + 0.055) / 1.055, 0.0), 2.4);
    float3 straight = c / 12.92;
    return float3(c.r > 0.04045 ? curved.r : straight.r, c.g > 0.04045 ? curved.g : straight.g, c.b > 0.04045 ? curved.b : straight.b);
}

float3 NodeLinearToSrgb(float3 c)
{
    float3 curved = 1.055 * pow(max(c, 0.0), 1 / 2.4) - 0.055;
    float3 straight = c * 12.92;
    return float3(c.r > 0.0031308 ? curved.r : straight.r, c.g > 0.0031308 ? curved.g : straight.g, c.b > 0.0031308 ? curved.b : straight.b);
}

// Into the space that the graph shades in.
#ifdef UNITY_COLORSPACE_GAMMA
#define NodeFromLinear(c) NodeLinearToSrgb(c)
#define NodeFromSrgb(c) (c)
#else
#define NodeFromLinear(c) (c)
#define NodeFromSrgb(c) NodeSrgbToLinear(c)
#endif

// Smith, "Color Gamut Transform Pairs", 1978.
float3 NodeRgbToHsv(float3 c)
{
    const float tiny = 1e-10;  // keeps grey and black from dividing by zero
    float value = max(c.r, max(c.g, c.b));
    float chroma = value - min(c.r, min(c.g, c.b));
    float3 sixths = float3(0, 2, 4) + (c.gbr - c.brg) / (chroma + tiny);
    float hue = (value == c.r ? sixths.r : value == c.g ? sixths.g : sixths.b) / 6;
    return float3(hue < 0 ? hue + 1 : hue, chroma / (value + tiny), value);
}

float3 NodeHsvToRgb(float3 hsv)
{
    float3 fromPrimary = abs(frac(hsv.x - float3(0, 1, 2) / 3 + 0.5) - 0.5) * 6;
    return hsv.z * (1 - hsv.y * saturate(fromPrimary - 1));
}

// A von Kries scaling of the cone responses (CAT02), from a white on the daylight curve to D65.
float3 NodeWhiteBalance(float3 color, float temperature, float tint)
{
    const float3x3 xyzToCones = float3x3(0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.0030, 0.0136, 0.9834);
    const float3x3 rgbToCones = float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245);
    const float3x3 conesToRgb = float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867);
    const float3 conesOfD65 = float3(0.949237, 1.03542, 1.08728);

    float x = 0.31271 - temperature / (temperature < 0 ? 6.0 : 12.0);
    float y = 2.87 * x - 3 * x * x - 0.27509507 + tint / 12;
    float3 conesOfWhite = mul(xyzToCones, float3(x, y, 1 - x - y) / y);
    return mul(conesToRgb, mul(rgbToCones, color) * conesOfD65 / conesOfWhite);
}

// A fit to Charity's table of blackbody colours, faded to black below 1000 K.
float3 NodeBlackbody(float kelvin)
{
    float falling = pow(kelvin, -1.5);
    float rising = log(kelvin);
    float green = kelvin > 6500 ? 3.52e7 * falling + 184 : 100.04 * rising - 623.6;
    return saturate(float3(5.61e7 * falling + 148, green, 194.18 * rising - 1448.6) / 255) * min(1, kelvin / 1000);
}

#endif
