// The modes of DEBUG_DISPLAY are uniforms, so that one variant serves them all.
#ifndef SHADETRIM_UNIFORMS_DEBUG_HLSL
#define SHADETRIM_UNIFORMS_DEBUG_HLSL

[[vk::binding(10, 0)]] cbuffer DebugDisplay
{
    float4 _DebugColor;
    float4 _DebugColorInvalidMode;
    int _DebugMaterialMode;
    int _DebugLightingMode;
    int _DebugLightingFeatureFlags;
    int _DebugMaterialValidationMode;
    int _DebugSceneOverrideMode;
    float _DebugValidateAlbedoMinLuminance;
    float _DebugValidateAlbedoMaxLuminance;
    float _DebugValidateMetallicMinValue;
    float _DebugValidateMetallicMaxValue;
};

#endif
