// Tatarchuk, "Dynamic Parallax Occlusion Mapping with Approximate Soft Shadows", 2006.
#ifndef SHADETRIM_NODES_PARALLAX_HLSL
#define SHADETRIM_NODES_PARALLAX_HLSL

#include "../spaces.hlsl"

// The UV where the view ray meets the heights, and how much farther that is along the ray. The ray enters at
// height 1 and `uv`; `depth` is the thickness of the layer.
float3 NodeParallaxOcclusion(Texture2D map, SamplerState mapSampler, float4 channel, float lod, float2 uv,
                             float3 viewTS, float depth, float2 uvScale, float steps)
{
    float4x4 worldToObject = GetWorldToObjectMatrix();
    float3 view = viewTS * float3(length(worldToObject[0].xyz), length(worldToObject[2].xyz), 1);
    float2 shift = -view.xy * depth * uvScale / view.z;
    int count = int(clamp(steps, 1, 256));

    // Each holds a height of the ray and how far the map lies above it there.
    float2 above = float2(1, dot(map.SampleLevel(mapSampler, uv, lod), channel) - 1);
    float2 below = above;
    for (int i = 1; i <= count && below.y <= 0; i++)
    {
        above = below;
        below.x = 1 - float(i) / count;
        below.y = dot(map.SampleLevel(mapSampler, uv + (1 - below.x) * shift, lod), channel) - below.x;
    }

    float2 hit = below;
    for (int secant = 0; secant < 3 && below.y != above.y; secant++)
    {
        hit.x = (above.x * below.y - below.x * above.y) / (below.y - above.y);
        hit.y = dot(map.SampleLevel(mapSampler, uv + (1 - hit.x) * shift, lod), channel) - hit.x;
        if (abs(hit.y) <= 0.01)
            break;
        above = hit.y > 0 ? above : hit;
        below = hit.y > 0 ? hit : below;
    }
    return float3(uv + (1 - hit.x) * shift, depth * (1 - hit.x - hit.y) / max(view.z, 1e-4));
}

#endif
