// The main light and the additional lights, as they arrive at a point.
#ifndef SHADETRIM_LIGHTS_HLSL
#define SHADETRIM_LIGHTS_HLSL

#include "ambient_occlusion.hlsl"
#include "clusters.hlsl"
#include "cookies.hlsl"
#include "shadows.hlsl"

struct Light
{
    half3 direction;  // toward the light
    half3 color;
    float distanceAttenuation;
    half shadowAttenuation;
    uint layerMask;
};

uint GetMeshRenderingLayer()
{
    return unity_RenderingLayer.x;
}

bool IsMatchingLightLayer(uint lightLayers, uint renderingLayers)
{
    return (lightLayers & renderingLayers) != 0;
}

Light GetMainLight()
{
    Light light;
    light.direction = _MainLightPosition.xyz;
    light.color = _MainLightColor.rgb;
    light.distanceAttenuation = 1;
    // Forward+ culls no light for single objects, so a lightmapped one must drop a subtractive light itself.
    if (!USE_FORWARD_PLUS)
        light.distanceAttenuation = unity_LightData.z;
    else if (LIGHTMAP_ON && LIGHTMAP_SHADOW_MIXING)
        light.distanceAttenuation = _MainLightColor.a;
    light.shadowAttenuation = 1;
    light.layerMask = _MainLightLayerMask;
    return light;
}

Light GetMainLight(float4 shadowCoord)
{
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return light;
}

Light GetMainLight(float4 shadowCoord, float3 positionWS, half4 shadowMask)
{
    Light light = GetMainLight();
    if (MAIN_LIGHT_CALCULATE_SHADOWS || CALCULATE_BAKED_SHADOWS)
        light.shadowAttenuation = MainLightShadow(shadowCoord, positionWS, shadowMask, _MainLightOcclusionProbes);
    if (_LIGHT_COOKIES)
        light.color *= SampleMainLightCookie(positionWS);
    return light;
}

Light GetMainLight(InputData inputData, half4 shadowMask, AmbientOcclusionFactor aoFactor)
{
    Light light = GetMainLight(inputData.shadowCoord, inputData.positionWS, shadowMask);
    if (_SCREEN_SPACE_OCCLUSION && !_SURFACE_TYPE_TRANSPARENT)
        light.color *= aoFactor.directAmbientOcclusion;
    return light;
}

// The inverse square law, in a window that reaches zero at the light's range.
// Karis, "Real Shading in Unreal Engine 4", 2013.
float DistanceAttenuation(float distanceSquared, float2 attenuation)
{
    float ratio = distanceSquared * attenuation.x;
    float window = saturate(1 - ratio * ratio);
    return window * window / distanceSquared;
}

// From 1 inside the inner cone to 0 at the outer. Lagarde and de Rousiers, "Moving Frostbite to PBR", 2014.
float AngleAttenuation(float3 spotDirection, float3 lightDirection, float2 attenuation)
{
    float ramp = saturate(dot(spotDirection, lightDirection) * attenuation.x + attenuation.y);
    return ramp * ramp;
}

// One formula serves the three types of light: the packing makes the terms that do not apply equal 1.
Light GetAdditionalPerObjectLight(int slot, float3 positionWS)
{
    float4 lightPosition = _AdditionalLightsPosition[slot];
    float4 attenuation = _AdditionalLightsAttenuation[slot];
    float3 toLight = lightPosition.xyz - positionWS * lightPosition.w;
    float distanceSquared = max(dot(toLight, toLight), HALF_MIN);
    float3 direction = toLight * rsqrt(distanceSquared);

    Light light;
    light.direction = direction;
    light.color = _AdditionalLightsColor[slot].rgb;
    light.distanceAttenuation = DistanceAttenuation(distanceSquared, attenuation.xy) *
                                AngleAttenuation(_AdditionalLightsSpotDir[slot].xyz, direction, attenuation.zw);
    // A subtractive light is in the lightmap already.
    if (USE_FORWARD_PLUS && LIGHTMAP_ON && LIGHTMAP_SHADOW_MIXING)
        light.distanceAttenuation *= 1 - _AdditionalLightsColor[slot].a;
    light.shadowAttenuation = 1;
    light.layerMask = _AdditionalLightsLayerMasks[slot];
    return light;
}

// 0 under Forward+, where the count differs from pixel to pixel.
int GetAdditionalLightsCount()
{
    return USE_FORWARD_PLUS ? 0 : int(min(_AdditionalLightsCount.x, unity_LightData.y));
}

int GetPerObjectLightIndex(uint i)
{
    return int(unity_LightIndices[i / 4][i % 4]);
}

// `i` counts the object's lights. Under Forward+ it is the slot itself.
int AdditionalLightSlot(uint i)
{
    return USE_FORWARD_PLUS ? int(i) : GetPerObjectLightIndex(i);
}

Light GetAdditionalLight(uint i, float3 positionWS)
{
    return GetAdditionalPerObjectLight(AdditionalLightSlot(i), positionWS);
}

Light GetAdditionalLight(uint i, float3 positionWS, half4 shadowMask)
{
    int slot = AdditionalLightSlot(i);
    Light light = GetAdditionalPerObjectLight(slot, positionWS);
    if (ADDITIONAL_LIGHT_CALCULATE_SHADOWS || CALCULATE_BAKED_SHADOWS)
        light.shadowAttenuation = AdditionalLightShadow(slot, positionWS, light.direction, shadowMask, _AdditionalLightsOcclusionProbes[slot]);
    if (_LIGHT_COOKIES)
        light.color *= SampleAdditionalLightCookie(slot, positionWS);
    return light;
}

Light GetAdditionalLight(uint i, InputData inputData, half4 shadowMask, AmbientOcclusionFactor aoFactor)
{
    Light light = GetAdditionalLight(i, inputData.positionWS, shadowMask);
    if (_SCREEN_SPACE_OCCLUSION && !_SURFACE_TYPE_TRANSPARENT)
        light.color *= aoFactor.directAmbientOcclusion;
    return light;
}

// Walks the additional lights of a pixel: the object's own or, under Forward+, the directional ones and then the
// cluster's. So one loop body serves both.
struct AdditionalLightLoop
{
    uint next;
    uint count;
    ClusterIterator cluster;
};

AdditionalLightLoop BeginAdditionalLights(float2 screenUV, float3 positionWS)
{
    AdditionalLightLoop lights = (AdditionalLightLoop)0;
    lights.count = USE_FORWARD_PLUS ? URP_FP_DIRECTIONAL_LIGHTS_COUNT : uint(GetAdditionalLightsCount());
    if (USE_FORWARD_PLUS)
        lights.cluster = ClusterInit(screenUV, positionWS, CLUSTER_LIGHTS);
    return lights;
}

bool NextAdditionalLight(inout AdditionalLightLoop lights, out uint i)
{
    i = lights.next++;
    bool found = i < lights.count;
    if (USE_FORWARD_PLUS && !found)
    {
        found = ClusterNext(lights.cluster, i);
        i += URP_FP_DIRECTIONAL_LIGHTS_COUNT;
    }
    return found;
}

// What a light gives a white diffuse surface.
half3 LightingLambert(half3 lightColor, half3 lightDirection, half3 normal)
{
    return lightColor * saturate(dot(normal, lightDirection));
}

// The additional lights at a vertex: diffuse only, with no shadows, cookies or layers.
half3 VertexLighting(float3 positionWS, half3 normalWS)
{
    half3 sum = 0;
    if (USE_VERTEX_LIGHTS)
    {
        uint count = GetAdditionalLightsCount();
        for (uint i = 0; i < count; ++i)
        {
            Light light = GetAdditionalLight(i, positionWS);
            sum += LightingLambert(light.color, light.direction, normalWS) * light.distanceAttenuation;
        }
    }
    if (REAL_IS_HALF)
        sum = min(sum, HALF_MAX);
    return sum;
}

#endif
