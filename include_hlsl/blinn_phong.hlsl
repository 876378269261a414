// Simple Lit: the same lights and shadows as lighting.hlsl, with a cheaper highlight and no reflections.
#ifndef SHADETRIM_BLINN_PHONG_HLSL
#define SHADETRIM_BLINN_PHONG_HLSL

#include "global_illumination.hlsl"
#include "lighting_data.hlsl"

// Blinn, "Models of Light Reflection for Computer Synthesized Pictures", 1977.
// In 32 bits, since an exponent of up to 2048 magnifies every rounding of the cosine.
half3 LightingSpecular(half3 lightColor, float3 lightDirection, float3 normal, float3 viewDirection, half4 specular, float exponent)
{
    float NoH = saturate(dot(normal, SafeNormalize(lightDirection + viewDirection)));
    float highlight = pow(NoH, exponent);
    return lightColor * specular.rgb * highlight;
}

half3 CalculateBlinnPhong(Light light, InputData inputData, SurfaceData surfaceData)
{
    half3 color = 0;
    if (!_LIGHT_LAYERS || IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer()))
    {
        half3 radiance = light.color * (light.distanceAttenuation * light.shadowAttenuation);
        // A light that overflowed would give NaN on a surface that faces away.
        if (REAL_IS_HALF)
            radiance = min(radiance, HALF_MAX);
        color = LightingLambert(radiance, light.direction, inputData.normalWS) * surfaceData.albedo;
        if (_ALPHAPREMULTIPLY_ON)
            color *= surfaceData.alpha;
        if (_SPECGLOSSMAP || _SPECULAR_COLOR)
            color += LightingSpecular(radiance, light.direction, inputData.normalWS, inputData.viewDirectionWS,
                                      half4(surfaceData.specular, 1), exp2(10 * surfaceData.smoothness + 1));
    }
    return color;
}

half4 UniversalFragmentBlinnPhong(InputData inputData, SurfaceData surfaceData)
{
    if (DEBUG_DISPLAY)
        ApplyDebugLightingMode(inputData, surfaceData);
    AmbientOcclusionFactor aoFactor = CreateAmbientOcclusionFactor(inputData, surfaceData);
    half4 shadowMask = CalculateShadowMask(inputData);
    Light mainLight = GetMainLight(inputData, shadowMask, aoFactor);
    half3 bakedGI = inputData.bakedGI * aoFactor.indirectAmbientOcclusion;
    if (USE_SUBTRACTIVE_LIGHTING)
        MixRealtimeAndBakedGI(mainLight, inputData.normalWS, bakedGI);

    LightingData lighting = (LightingData)0;
    lighting.mainLightColor = CalculateBlinnPhong(mainLight, inputData, surfaceData);
    lighting.giColor = bakedGI * surfaceData.albedo;
    if (USE_PIXEL_LIGHTS)
    {
        AdditionalLightLoop lights = BeginAdditionalLights(inputData.normalizedScreenSpaceUV, inputData.positionWS);
        uint i;
        while (NextAdditionalLight(lights, i))
            lighting.additionalLightsColor += CalculateBlinnPhong(GetAdditionalLight(i, inputData, shadowMask, aoFactor), inputData, surfaceData);
    }
    if (USE_VERTEX_LIGHTS)
        lighting.vertexLightingColor = inputData.vertexLighting * surfaceData.albedo;
    lighting.emissionColor = surfaceData.emission;
    return CalculateFinalColor(lighting, inputData, surfaceData, aoFactor);
}

#endif
