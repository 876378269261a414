#ifndef SHADETRIM_PACKAGES_DECLARENORMALSTEXTURE_HLSL
#define SHADETRIM_PACKAGES_DECLARENORMALSTEXTURE_HLSL
#include "../scene_normals.hlsl"
#include "../urp/core.hlsl"

float3 LoadSceneNormals(uint2 pixel)
{
    return LOAD_TEXTURE2D(_CameraNormalsTexture, pixel).xyz;
}

#endif
