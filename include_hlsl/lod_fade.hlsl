// Two levels of detail share the pixels between them by an ordered dither, so neither needs blending.
#ifndef SHADETRIM_LOD_FADE_HLSL
#define SHADETRIM_LOD_FADE_HLSL

#include "uniforms/draw.hlsl"

// The 4 x 4 matrix of Bayer ("An Optimum Method for Two-Level Rendition of Continuous-Tone Pictures", 1973),
// made by interleaving bits in reverse.
float BayerThreshold(uint2 pixel)
{
    uint mixed = pixel.x ^ pixel.y;
    uint rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (rank + 0.5) / 16;
}

// A fade of f keeps the share f of the pixels, and -f keeps all the others.
void LODFadeCrossFade(float4 positionCS)
{
    float threshold = BayerThreshold(uint2(positionCS.xy));
    clip(unity_LODFade.x - (unity_LODFade.x < 0 ? -threshold : threshold));
}

#endif
