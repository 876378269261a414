// The frame's lights, shadows and environment.
#ifndef SHADETRIM_UNIFORMS_LIGHTING_HLSL
#define SHADETRIM_UNIFORMS_LIGHTING_HLSL

#include "../keywords.hlsl"

[[vk::binding(1, 0)]] cbuffer UnityLighting
{
    float4 _MainLightPosition;         // the unit direction toward the light, 0
    float4 _MainLightColor;            // w is 0 for a subtractive light, else 1
    float4 _MainLightOcclusionProbes;  // 1 in its channel of the shadow mask
    uint _MainLightLayerMask;
    float4x4 _MainLightWorldToLight;   // its cookie spans -1 to 1 in x and y

    float4 _AdditionalLightsCount;     // x: the most lights on one object
    float4 _FPParams0;                 // Forward+: bin scale, bin offset, first probe item, directional lights
    float4 _FPParams1;                 // tiles across, tiles up, tiles in a row, words in a mask
    float4 _FPParams2;                 // bins, tiles, 0, 0

    float4 unity_AmbientSky;
    float4 unity_AmbientEquator;
    float4 unity_AmbientGround;
    float4 _GlossyEnvironmentColor;
    float4 _GlossyEnvironmentCubeMap_HDR;
    float4 _SubtractiveShadowColor;
    float4 _AmbientOcclusionParam;     // w: how much screen-space occlusion dims direct light
    float4 unity_FogColor;
    float4 unity_FogParams;            // density / sqrt(ln 2), density / ln 2, -1 / (end - start), end / (end - start)
    float4 _PlanarShadowPlane;         // unit normal, and the plane's height along it
    float4 _PlanarShadowTint;

    float4x4 _MainLightWorldToShadow[5];    // the last serves points in no cascade
    float4 _CascadeShadowSplitSpheres0;     // centre, radius
    float4 _CascadeShadowSplitSpheres1;
    float4 _CascadeShadowSplitSpheres2;
    float4 _CascadeShadowSplitSpheres3;
    float4 _CascadeShadowSplitSphereRadii;  // squared
    float4 _MainLightShadowParams;          // strength, quality, fade scale, fade bias
    float4 _MainLightShadowmapSize;         // 1 / width, 1 / height, width, height
    float4 _MainLightShadowOffset0;         // the four taps of low quality, in UV units
    float4 _MainLightShadowOffset1;
    float4x4 _StaticWorldToShadow;          // into the map of static casters that serves beyond the shadow distance
};

[[vk::binding(2, 0)]] cbuffer AdditionalLights
{
    float4 _AdditionalLightsPosition[MAX_VISIBLE_LIGHTS];     // position, 1; or the direction toward the light, 0
    float4 _AdditionalLightsColor[MAX_VISIBLE_LIGHTS];        // w is 1 for a subtractive light
    float4 _AdditionalLightsAttenuation[MAX_VISIBLE_LIGHTS];  // 1 / range^2, unused, cone scale, cone offset
    float4 _AdditionalLightsSpotDir[MAX_VISIBLE_LIGHTS];      // against the way the light travels
    float4 _AdditionalLightsOcclusionProbes[MAX_VISIBLE_LIGHTS];
    uint _AdditionalLightsLayerMasks[MAX_VISIBLE_LIGHTS];
};

[[vk::binding(3, 0)]] cbuffer AdditionalLightShadows
{
    float4 _AdditionalShadowFadeParams;  // fade scale, fade bias, 0, 0
    float4 _AdditionalShadowmapSize;
    float4 _AdditionalShadowOffset0;
    float4 _AdditionalShadowOffset1;
    float4 _AdditionalShadowParams[MAX_VISIBLE_LIGHTS];           // strength, quality, 1 if a point light, first slice or -1
    float4x4 _AdditionalLightsWorldToShadow[MAX_VISIBLE_LIGHTS];  // by slice
};

[[vk::binding(4, 0)]] cbuffer LightCookies
{
    float4 _AdditionalLightsCookieAtlasUVRects[MAX_VISIBLE_LIGHTS];  // scale, offset; a scale of 0: no cookie
    float4x4 _AdditionalLightsWorldToLights[MAX_VISIBLE_LIGHTS];
};

// Few lights mean a phone, whose uniform blocks end at 16 KB.
#if MAX_VISIBLE_LIGHTS <= 32
#define MAX_TILE_VEC4S 1024
#else
#define MAX_TILE_VEC4S 4096
#endif
#define MAX_ZBIN_VEC4S 1024
#define MAX_REFLECTION_PROBES 32

[[vk::binding(5, 0)]] cbuffer ForwardPlusBins
{
    uint4 URP_ZBins[MAX_ZBIN_VEC4S];
};

[[vk::binding(6, 0)]] cbuffer ForwardPlusTiles
{
    uint4 urp_Tiles[MAX_TILE_VEC4S];
};

[[vk::binding(7, 0)]] cbuffer ForwardPlusProbes
{
    float4 urp_ReflProbes_BoxMax[MAX_REFLECTION_PROBES];              // w: blend distance
    float4 urp_ReflProbes_BoxMin[MAX_REFLECTION_PROBES];
    float4 urp_ReflProbes_ProbePosition[MAX_REFLECTION_PROBES];       // w > 0: box projection
    float4 urp_ReflProbes_MipScaleOffset[MAX_REFLECTION_PROBES * 7];  // where each mip lies in the atlas
};

[[vk::binding(8, 0)]] cbuffer ShadowCasterSlices
{
    float4 _ShadowBias;         // of slice 0: along the light, along the normal, in world units
    float4 _ShadowCasterLight;  // the direction toward the light, or its position
    uint _ShadowSliceCount;
    float4x4 _ShadowSliceWorldToClip[6];
    float4 _ShadowSliceTile[6];  // scale and offset from the slice's clip space to the whole map's
    float4 _ShadowSliceBias[6];
};

[[vk::binding(21, 0)]] SamplerComparisonState sampler_LinearClampCompare;

[[vk::binding(24, 0)]] Texture2D _MainLightShadowmapTexture;
[[vk::binding(25, 0)]] Texture2D _AdditionalLightsShadowmapTexture;
[[vk::binding(26, 0)]] Texture2D _ScreenSpaceShadowmapTexture;
[[vk::binding(27, 0)]] Texture2D _ScreenSpaceOcclusionTexture;
[[vk::binding(28, 0)]] Texture2D _MainLightCookieTexture;
[[vk::binding(29, 0)]] Texture2D _AdditionalLightsCookieAtlasTexture;
[[vk::binding(30, 0)]] TextureCube _GlossyEnvironmentCubeMap;
[[vk::binding(31, 0)]] Texture2D urp_ReflProbes_Atlas;
[[vk::binding(41, 0)]] Texture2D _StaticShadowmapTexture;

#endif
