// DEBUG_DISPLAY on lit and unlit surfaces.
#ifndef SHADETRIM_DEBUG_DISPLAY_HLSL
#define SHADETRIM_DEBUG_DISPLAY_HLSL

#include "lights.hlsl"

half3 CascadeDebugColor(float3 positionWS)
{
    float cascade = ComputeCascadeIndex(positionWS);
    return cascade < 1 ? half3(0.4, 0.4, 0.9)
         : cascade < 2 ? half3(0.4, 0.9, 0.4)
         : cascade < 3 ? half3(0.9, 0.9, 0.4)
         : cascade < 4 ? half3(0.9, 0.4, 0.4)
                       : half3(0, 0, 0);
}

// Swaps the material for one that shows the cascades, the lighting or the reflections alone.
void ApplyDebugLightingMode(inout InputData inputData, inout SurfaceData surface)
{
    int mode = _DebugLightingMode;
    if (mode == DEBUGLIGHTINGMODE_SHADOW_CASCADES)
    {
        surface.albedo = CascadeDebugColor(inputData.positionWS);
    }
    else if (mode >= DEBUGLIGHTINGMODE_LIGHTING_WITHOUT_NORMAL_MAPS)
    {
        bool reflections = mode >= DEBUGLIGHTINGMODE_REFLECTIONS;
        surface.albedo = reflections ? 0.0 : 1.0;
        surface.specular = reflections ? 1.0 : 0.0;
        surface.metallic = 0;
        surface.emission = 0;
        surface.occlusion = 1;
        surface.clearCoatMask = 0;
        if (mode != DEBUGLIGHTINGMODE_REFLECTIONS_WITH_SMOOTHNESS)
            surface.smoothness = reflections ? 1.0 : 0.0;
    }
    // A caller that has no normal map may leave the tangent frame zero.
    float3 meshNormal = inputData.tangentToWorld[2];
    if ((mode == DEBUGLIGHTINGMODE_LIGHTING_WITHOUT_NORMAL_MAPS || mode == DEBUGLIGHTINGMODE_REFLECTIONS) && any(meshNormal != 0))
        inputData.normalWS = normalize(meshNormal);
}

// From blue for one light, over green, to red for nine or more.
half3 LightCountDebugColor(InputData inputData)
{
    float count = 1;
    if (USE_PIXEL_LIGHTS || USE_VERTEX_LIGHTS)
    {
        AdditionalLightLoop lights = BeginAdditionalLights(inputData.normalizedScreenSpaceUV, inputData.positionWS);
        uint i;
        while (NextAdditionalLight(lights, i))
            ++count;
    }
    return saturate(1 - abs(min(count, 9.0) - float3(9, 5, 1)) / 4);
}

half4 MaterialDebugColor(InputData inputData, SurfaceData surface)
{
    half4 color = half4(0, 0, 0, 1);
    switch (_DebugMaterialMode)
    {
        case DEBUGMATERIALMODE_ALBEDO: color.rgb = surface.albedo; break;
        case DEBUGMATERIALMODE_SPECULAR: color.rgb = surface.specular; break;
        case DEBUGMATERIALMODE_ALPHA: color.rgb = surface.alpha; break;
        case DEBUGMATERIALMODE_SMOOTHNESS: color.rgb = surface.smoothness; break;
        case DEBUGMATERIALMODE_AMBIENT_OCCLUSION: color.rgb = surface.occlusion; break;
        case DEBUGMATERIALMODE_EMISSION: color.rgb = surface.emission; break;
        case DEBUGMATERIALMODE_NORMAL_WORLD_SPACE: color.rgb = inputData.normalWS * 0.5 + 0.5; break;
        case DEBUGMATERIALMODE_NORMAL_TANGENT_SPACE: color.rgb = surface.normalTS * 0.5 + 0.5; break;
        case DEBUGMATERIALMODE_LIGHTING_COMPLEXITY: color.rgb = LightCountDebugColor(inputData); break;
        case DEBUGMATERIALMODE_METALLIC: color.rgb = surface.metallic; break;
        default: color = _DebugColorInvalidMode; break;
    }
    return color;
}

// Red below the range, blue above it, and grey inside.
half4 ValidationDebugColor(SurfaceData surface)
{
    bool albedo = _DebugMaterialValidationMode == DEBUGMATERIALVALIDATIONMODE_ALBEDO;
    half luminance = Luminance(surface.albedo);
    half value = albedo ? luminance : surface.metallic;
    float least = albedo ? _DebugValidateAlbedoMinLuminance : _DebugValidateMetallicMinValue;
    float most = albedo ? _DebugValidateAlbedoMaxLuminance : _DebugValidateMetallicMaxValue;
    half3 color = value < least ? half3(1, 0, 0) : value > most ? half3(0, 0, 1) : (half3)luminance;
    bool known = albedo || _DebugMaterialValidationMode == DEBUGMATERIALVALIDATIONMODE_METALLIC;
    return known ? half4(color, 1) : _DebugColorInvalidMode;
}

// Replaces the shaded colour, if a mode asks for that.
half4 ApplyDebugOverride(half4 color, InputData inputData, SurfaceData surface)
{
    if (_DebugSceneOverrideMode != 0 && _DebugMaterialMode != DEBUGMATERIALMODE_LIGHTING_COMPLEXITY)
        color = _DebugColor;
    else if (_DebugMaterialMode != 0)
        color = MaterialDebugColor(inputData, surface);
    else if (_DebugMaterialValidationMode != 0)
        color = ValidationDebugColor(surface);
    return color;
}

#endif
