#ifndef SHADETRIM_PACKAGES_DECLAREDEPTHTEXTURE_HLSL
#define SHADETRIM_PACKAGES_DECLAREDEPTHTEXTURE_HLSL
#include "../scene_depth.hlsl"
#include "../urp/core.hlsl"

float LoadSceneDepth(uint2 pixel)
{
    return LOAD_TEXTURE2D(_CameraDepthTexture, pixel).r;
}

#endif
