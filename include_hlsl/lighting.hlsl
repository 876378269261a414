// Physically based shading of one pixel.
#ifndef SHADETRIM_LIGHTING_HLSL
#define SHADETRIM_LIGHTING_HLSL

#include "global_illumination.hlsl"
#include "lighting_data.hlsl"

half3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, Light light, float3 normalWS, float3 viewDirectionWS,
                              half clearCoatMask, bool specularHighlightsOff)
{
    half3 radiance = light.color * (light.distanceAttenuation * light.shadowAttenuation * saturate(dot(normalWS, light.direction)));
    // A light that overflowed would give NaN on a black channel.
    if (REAL_IS_HALF)
        radiance = min(radiance, HALF_MAX);

    half3 reflected = brdf.diffuse;
    if (!_SPECULARHIGHLIGHTS_OFF && !specularHighlightsOff)
    {
        reflected += brdf.specular * DirectBRDFSpecular(brdf, normalWS, light.direction, viewDirectionWS);
        if (USE_CLEAR_COAT)
            reflected = reflected * ClearCoatTransmission(clearCoatMask, FresnelWeight(normalWS, viewDirectionWS)) +
                        DIELECTRIC_REFLECTANCE * clearCoatMask * DirectBRDFSpecular(coat, normalWS, light.direction, viewDirectionWS);
    }
    return reflected * radiance;
}

half3 ShadeLight(Light light, BRDFData brdf, BRDFData coat, InputData inputData, half clearCoatMask)
{
    half3 color = 0;
    if (!_LIGHT_LAYERS || IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer()))
        color = LightingPhysicallyBased(brdf, coat, light, inputData.normalWS, inputData.viewDirectionWS, clearCoatMask, false);
    return color;
}

half4 UniversalFragmentPBR(InputData inputData, SurfaceData surfaceData)
{
    if (DEBUG_DISPLAY)
        ApplyDebugLightingMode(inputData, surfaceData);
    BRDFData brdf;
    InitializeBRDFData(surfaceData, brdf);
    BRDFData coat = CreateClearCoatBRDFData(surfaceData, brdf);
    AmbientOcclusionFactor aoFactor = CreateAmbientOcclusionFactor(inputData, surfaceData);
    half4 shadowMask = CalculateShadowMask(inputData);
    Light mainLight = GetMainLight(inputData, shadowMask, aoFactor);
    if (USE_SUBTRACTIVE_LIGHTING)
        MixRealtimeAndBakedGI(mainLight, inputData.normalWS, inputData.bakedGI);

    LightingData lighting = (LightingData)0;
    lighting.mainLightColor = ShadeLight(mainLight, brdf, coat, inputData, surfaceData.clearCoatMask);
    lighting.giColor = GlobalIllumination(brdf, coat, surfaceData.clearCoatMask, inputData.bakedGI, aoFactor.indirectAmbientOcclusion,
                                          inputData.positionWS, inputData.normalWS, inputData.viewDirectionWS, inputData.normalizedScreenSpaceUV);
    if (USE_PIXEL_LIGHTS)
    {
        AdditionalLightLoop lights = BeginAdditionalLights(inputData.normalizedScreenSpaceUV, inputData.positionWS);
        uint i;
        while (NextAdditionalLight(lights, i))
        {
            Light light = GetAdditionalLight(i, inputData, shadowMask, aoFactor);
            lighting.additionalLightsColor += ShadeLight(light, brdf, coat, inputData, surfaceData.clearCoatMask);
        }
    }
    if (USE_VERTEX_LIGHTS)
        lighting.vertexLightingColor = inputData.vertexLighting * brdf.diffuse;
    lighting.emissionColor = surfaceData.emission;
    return CalculateFinalColor(lighting, inputData, surfaceData, aoFactor);
}

#endif
