#ifndef SHADETRIM_PACKAGES_BSDF_HLSL
#define SHADETRIM_PACKAGES_BSDF_HLSL
#include "../urp/math.hlsl"

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering", 1994.
float3 F_Schlick(float3 f0, float f90, float u) { return lerp(f0, (float3)f90, Sq(Sq(1 - u)) * (1 - u)); }
float3 F_Schlick(float3 f0, float u) { return F_Schlick(f0, 1.0, u); }
float F_Schlick(float f0, float f90, float u) { return F_Schlick((float3)f0, f90, u).x; }
float F_Schlick(float f0, float u) { return F_Schlick(f0, 1.0, u); }

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007.
float D_GGX(float NdotH, float roughness)
{
    return INV_PI * SafeDiv(Sq(roughness), Sq(Sq(NdotH) * (Sq(roughness) - 1) + 1));
}

// Heitz, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs", 2014.
float V_SmithJointGGX(float NdotL, float NdotV, float roughness)
{
    float2 lengths = sqrt(lerp(Sq(float2(NdotV, NdotL)), 1.0, Sq(roughness)));
    return 0.5 / max(dot(float2(NdotL, NdotV), lengths), FLT_MIN);
}

float DV_SmithJointGGX(float NdotH, float NdotL, float NdotV, float roughness)
{
    return D_GGX(NdotH, roughness) * V_SmithJointGGX(NdotL, NdotV, roughness);
}

#endif
