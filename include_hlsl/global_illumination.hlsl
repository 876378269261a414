// What a surface reflects of indirect light.
#ifndef SHADETRIM_GLOBAL_ILLUMINATION_HLSL
#define SHADETRIM_GLOBAL_ILLUMINATION_HLSL

#include "baked_light.hlsl"
#include "brdf.hlsl"
#include "lights.hlsl"
#include "reflections.hlsl"

half3 GlobalIllumination(BRDFData brdf, BRDFData coat, half clearCoatMask, half3 bakedGI, half occlusion,
                         float3 positionWS, half3 normalWS, half3 viewDirectionWS, float2 screenUV)
{
    half3 reflection = reflect(-viewDirectionWS, normalWS);
    half fresnel = FresnelWeight(normalWS, viewDirectionWS);
    half3 environment = SampleEnvironment(reflection, positionWS, brdf.perceptualRoughness, screenUV);
    half3 color = bakedGI * brdf.diffuse + environment * EnvironmentBRDFSpecular(brdf, fresnel);
    if (USE_CLEAR_COAT)
    {
        half3 coatEnvironment = SampleEnvironment(reflection, positionWS, coat.perceptualRoughness, screenUV);
        color = color * ClearCoatTransmission(clearCoatMask, fresnel) +
                coatEnvironment * EnvironmentBRDFSpecular(coat, fresnel) * clearCoatMask;
    }
    return color * occlusion;
}

// In subtractive mode the lightmap holds the main light, so a realtime shadow must take that light out again.
// The shadow colour bounds it, or a place that is already in baked shadow would darken twice.
half3 SubtractDirectMainLightFromLightmap(Light mainLight, half3 normalWS, half3 bakedGI)
{
    half3 blocked = LightingLambert(mainLight.color, mainLight.direction, normalWS) * (1 - mainLight.shadowAttenuation);
    half3 shadowed = max(bakedGI - blocked, _SubtractiveShadowColor.rgb);
    return min(bakedGI, lerp(bakedGI, shadowed, _MainLightShadowParams.x));
}

void MixRealtimeAndBakedGI(Light mainLight, half3 normalWS, inout half3 bakedGI)
{
    if (USE_SUBTRACTIVE_LIGHTING)
        bakedGI = SubtractDirectMainLightFromLightmap(mainLight, normalWS, bakedGI);
}

#endif
