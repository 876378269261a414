#ifndef SHADETRIM_PACKAGES_DECLAREOPAQUETEXTURE_HLSL
#define SHADETRIM_PACKAGES_DECLAREOPAQUETEXTURE_HLSL
#include "../scene_color.hlsl"
#include "../urp/core.hlsl"

float3 LoadSceneColor(uint2 pixel)
{
    return LOAD_TEXTURE2D(_CameraOpaqueTexture, pixel).rgb;
}

#endif
