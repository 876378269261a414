// The colour spaces of the Academy Color Encoding System, without its tone curves.
#ifndef SHADETRIM_PACKAGES_ACES_HLSL
#define SHADETRIM_PACKAGES_ACES_HLSL

#include "../urp/math.hlsl"

// From the primaries of SMPTE ST 2065-1 (AP0), ACEScg (AP1) and sRGB, with Bradford's change of white point.
#define sRGB_2_AP0 float3x3(0.439633, 0.382989, 0.177378, 0.089776, 0.813439, 0.096784, 0.017541, 0.111547, 0.870912)
#define sRGB_2_AP1 float3x3(0.613097, 0.339523, 0.047379, 0.070194, 0.916354, 0.013452, 0.020616, 0.109570, 0.869815)
#define AP0_2_sRGB float3x3(2.521686, -1.134131, -0.387555, -0.276480, 1.372719, -0.096239, -0.015378, -0.152975, 1.168353)
#define AP1_2_sRGB float3x3(1.705051, -0.621792, -0.083259, -0.130256, 1.140805, -0.010548, -0.024003, -0.128969, 1.152972)
#define AP0_2_AP1_MAT float3x3(1.451439, -0.236511, -0.214929, -0.076554, 1.176230, -0.099676, 0.008316, -0.006032, 0.997716)
#define AP1_2_AP0_MAT float3x3(0.695452, 0.140679, 0.163869, 0.044795, 0.859671, 0.095534, -0.005526, 0.004025, 1.001501)
#define AP1_RGB2Y float3(0.272229, 0.674082, 0.053690)

float3 unity_to_ACES(float3 c) { return mul(sRGB_2_AP0, c); }
float3 ACES_to_unity(float3 c) { return mul(AP0_2_sRGB, c); }
float3 unity_to_ACEScg(float3 c) { return mul(sRGB_2_AP1, c); }
float3 ACEScg_to_unity(float3 c) { return mul(AP1_2_sRGB, c); }
float3 ACES_to_ACEScg(float3 c) { return mul(AP0_2_AP1_MAT, c); }
float3 ACEScg_to_ACES(float3 c) { return mul(AP1_2_AP0_MAT, c); }

#endif
