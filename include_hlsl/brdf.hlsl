// How a surface reflects light: Lambert diffuse, a GGX highlight, and an optional clear coat over both.
// No term is divided by pi, so a white light of intensity 1 shows a white surface as 1.
#ifndef SHADETRIM_BRDF_HLSL
#define SHADETRIM_BRDF_HLSL

#include "math.hlsl"
#include "surface_data.hlsl"

// What a non-metal reflects head-on, for an index of refraction of 1.5.
#define DIELECTRIC_REFLECTANCE 0.04

struct BRDFData
{
    half3 albedo;
    half3 diffuse;
    half3 specular;
    half reflectivity;
    half perceptualRoughness;
    half roughness;
    half roughness2;
    half grazingTerm;
    half normalizationTerm;
    half roughness2MinusOne;
};

// Roughness is the square of what artists paint (Burley, "Physically Based Shading at Disney", 2012).
// Its floor keeps roughness2 a normal 16-bit number.
void SetRoughness(inout BRDFData brdf, half perceptualRoughness)
{
    brdf.perceptualRoughness = perceptualRoughness;
    brdf.roughness = max(perceptualRoughness * perceptualRoughness, HALF_MIN_SQRT);
    brdf.roughness2 = brdf.roughness * brdf.roughness;
    brdf.normalizationTerm = brdf.roughness * 4 + 2;
    brdf.roughness2MinusOne = brdf.roughness2 - 1;
}

void InitializeBRDFData(half3 albedo, half metallic, half3 specular, half smoothness, inout half alpha, out BRDFData brdf)
{
    if (_SPECULAR_SETUP)
    {
        brdf.reflectivity = max(specular.r, max(specular.g, specular.b));
        brdf.specular = specular;
    }
    else
    {
        brdf.reflectivity = lerp(DIELECTRIC_REFLECTANCE, 1.0, metallic);
        brdf.specular = lerp((half3)DIELECTRIC_REFLECTANCE, albedo, metallic);
    }
    brdf.albedo = albedo;
    brdf.diffuse = albedo * (1 - brdf.reflectivity);
    // Glass lets diffuse light through and still reflects in full.
    if (_ALPHAPREMULTIPLY_ON)
        brdf.diffuse *= alpha;
    brdf.grazingTerm = saturate(smoothness + brdf.reflectivity);
    SetRoughness(brdf, 1 - smoothness);
}

void InitializeBRDFData(SurfaceData surface, out BRDFData brdf)
{
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

// Returns the coat's own layer, and changes the base to how it looks from under the coat.
BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData base)
{
    BRDFData coat = (BRDFData)0;
    if (USE_CLEAR_COAT)
    {
        coat.diffuse = DIELECTRIC_REFLECTANCE;
        coat.specular = DIELECTRIC_REFLECTANCE;
        coat.reflectivity = DIELECTRIC_REFLECTANCE;
        coat.grazingTerm = saturate(surface.clearCoatSmoothness + DIELECTRIC_REFLECTANCE);
        SetRoughness(coat, 1 - surface.clearCoatSmoothness);

        // Refraction out of the coat widens the base's lobe: its variance grows by the square of the index.
        half inverseIndex = 1 - surface.clearCoatMask / 3;
        half e = inverseIndex * inverseIndex;
        half x = base.perceptualRoughness * base.perceptualRoughness;
        SetRoughness(base, sqrt(x * rsqrt(e + (1 - e) * x * x)));

        // The base meets varnish instead of air, and reflects less. This is a quadratic fit for an index of 1.5.
        half3 underCoat = saturate((0.526868 * base.specular + 0.529324) * base.specular - 0.0482256);
        base.specular = lerp(base.specular, underCoat, surface.clearCoatMask);
    }
    return coat;
}

// Schlick's approximation ("An Inexpensive BRDF Model for Physically-based Rendering", 1994), with URP's exponent of 4.
half FresnelWeight(half3 normalWS, half3 viewDirectionWS)
{
    return Pow4(1 - saturate(dot(normalWS, viewDirectionWS)));
}

// The share of light that passes the coat.
half ClearCoatTransmission(half clearCoatMask, half fresnelWeight)
{
    return 1 - clearCoatMask * lerp(DIELECTRIC_REFLECTANCE, 1.0, fresnelWeight);
}

// The GGX distribution (Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007) times one fit
// of visibility and Fresnel (Zioma, "Optimizing PBR for Mobile", SIGGRAPH 2015).
// All in 32 bits: near the peak, d is a small difference of two numbers close to 1.
half DirectBRDFSpecular(BRDFData brdf, float3 normalWS, float3 lightDirectionWS, float3 viewDirectionWS)
{
    float roughness2 = brdf.roughness2;
    float normalization = brdf.normalizationTerm;
    float3 halfway = SafeNormalize(lightDirectionWS + viewDirectionWS);
    float NoH = saturate(dot(normalWS, halfway));
    float LoH = saturate(dot(lightDirectionWS, halfway));
    float d = NoH * NoH * (roughness2 - 1) + 1.00001;
    float highlight = roughness2 / (d * d * max(0.1, LoH * LoH) * normalization);
    // Leaves room in 16 bits for the light's intensity.
    if (REAL_IS_HALF)
        highlight = clamp(highlight - HALF_MIN, 0.0, 1000.0);
    return highlight;
}

half3 DirectBRDF(BRDFData brdf, float3 normalWS, float3 lightDirectionWS, float3 viewDirectionWS)
{
    half3 reflected = brdf.diffuse;
    if (!_SPECULARHIGHLIGHTS_OFF)
        reflected += brdf.specular * DirectBRDFSpecular(brdf, normalWS, lightDirectionWS, viewDirectionWS);
    return reflected;
}

// Stands in for the lookup table of the split-sum method (Karis, "Real Shading in Unreal Engine 4", 2013).
// The integral of the GGX lobe over the hemisphere is taken as 1 / (roughness^2 + 1).
half3 EnvironmentBRDFSpecular(BRDFData brdf, half fresnelWeight)
{
    return lerp(brdf.specular, (half3)brdf.grazingTerm, fresnelWeight) / (brdf.roughness2 + 1);
}

#endif
