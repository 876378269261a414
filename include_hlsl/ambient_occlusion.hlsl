// Joins the screen's occlusion with the surface's own.
#ifndef SHADETRIM_AMBIENT_OCCLUSION_HLSL
#define SHADETRIM_AMBIENT_OCCLUSION_HLSL

#include "debug_modes.hlsl"
#include "input_data.hlsl"
#include "surface_data.hlsl"
#include "uniforms/camera.hlsl"
#include "uniforms/lighting.hlsl"

struct AmbientOcclusionFactor
{
    half indirectAmbientOcclusion;
    half directAmbientOcclusion;
};

AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 screenUV)
{
    AmbientOcclusionFactor factor;
    factor.indirectAmbientOcclusion = 1;
    factor.directAmbientOcclusion = 1;
    // A transparent surface is not in the depth buffer that the texture was made from.
    if (_SCREEN_SPACE_OCCLUSION && !_SURFACE_TYPE_TRANSPARENT)
    {
        float open = _ScreenSpaceOcclusionTexture.SampleLevel(sampler_LinearClamp, screenUV, 0).r;
        factor.indirectAmbientOcclusion = open;
        factor.directAmbientOcclusion = lerp(1.0, open, _AmbientOcclusionParam.w);
    }
    if (DEBUG_DISPLAY)
    {
        if (_DebugLightingMode == DEBUGLIGHTINGMODE_LIGHTING_WITHOUT_NORMAL_MAPS)
        {
            factor.indirectAmbientOcclusion = 0.5;
            factor.directAmbientOcclusion = 0.5;
        }
        else if (_DebugLightingMode == DEBUGLIGHTINGMODE_LIGHTING_WITH_NORMAL_MAPS)
        {
            factor.indirectAmbientOcclusion *= 0.5;
            factor.directAmbientOcclusion *= 0.5;
        }
        if (!IsLightingFeatureEnabled(DEBUGLIGHTINGFEATUREFLAGS_AMBIENT_OCCLUSION))
            factor.directAmbientOcclusion = 1;
    }
    return factor;
}

// Both darken the same creases, so the darker one counts, not their product.
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screenUV, half occlusion)
{
    AmbientOcclusionFactor factor = GetScreenSpaceAmbientOcclusion(screenUV);
    factor.indirectAmbientOcclusion = min(factor.indirectAmbientOcclusion, occlusion);
    return factor;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData inputData, SurfaceData surfaceData)
{
    return CreateAmbientOcclusionFactor(inputData.normalizedScreenSpaceUV, surfaceData.occlusion);
}

#endif
