// Specular indirect light, from reflection probes and the sky.
// Box projection and blending: Lagarde and Zanuttini, "Local Image-based Lighting with Parallax-corrected Cubemaps", 2012.
#ifndef SHADETRIM_REFLECTIONS_HLSL
#define SHADETRIM_REFLECTIONS_HLSL

#include "clusters.hlsl"

#define UNITY_SPECCUBE_LOD_STEPS 6

// A probe that weighs less is not worth its sample.
#define NEGLIGIBLE_PROBE_WEIGHT 0.01

// A quadratic fit to the mip whose blur matches the GGX lobe.
half PerceptualRoughnessToMipmapLevel(half perceptualRoughness)
{
    return perceptualRoughness * (1.7 - 0.7 * perceptualRoughness) * UNITY_SPECCUBE_LOD_STEPS;
}

// Serves float textures, and those that keep a multiplier in alpha.
half3 DecodeHDREnvironment(half4 texel, half4 decode)
{
    half multiplier = max(1 + decode.w * (texel.a - 1), FLT_EPS);
    return texel.rgb * (decode.x * pow(multiplier, decode.y));
}

half3 SampleProbeCube(TextureCube cube, float4 decode, float3 direction, float mip)
{
    return DecodeHDREnvironment(cube.SampleLevel(sampler_TrilinearClamp, direction, mip), decode);
}

half3 SampleReflectionProbe(float3 direction, float mip)
{
    return SampleProbeCube(unity_SpecCube0, unity_SpecCube0_HDR, direction, mip);
}

// The direction from the probe to where the ray leaves the probe's box.
float3 BoxProjectedCubemapDirection(float3 reflectionWS, float3 positionWS, float4 probePosition, float4 boxMin, float4 boxMax)
{
    float3 direction = reflectionWS;
    if (probePosition.w > 0)
    {
        float3 ahead = float3(reflectionWS > 0);
        float3 toWalls = ahead * (boxMax.xyz - positionWS) + (1 - ahead) * (positionWS - boxMin.xyz);
        // A ray parallel to a wall never meets it.
        float3 travel = toWalls / max(abs(reflectionWS), 1e-20);
        direction = positionWS + reflectionWS * min(travel.x, min(travel.y, travel.z)) - probePosition.xyz;
    }
    return direction;
}

float3 ProbeDirection(float3 reflectionWS, float3 positionWS, float4 probePosition, float4 boxMin, float4 boxMax)
{
    if (_REFLECTION_PROBE_BOX_PROJECTION)
        reflectionWS = BoxProjectedCubemapDirection(reflectionWS, positionWS, probePosition, boxMin, boxMax);
    return reflectionWS;
}

// 0 at the walls of the box, 1 from the blend distance inward.
float CalculateProbeWeight(float3 positionWS, float4 boxMin, float4 boxMax)
{
    float3 toWalls = min(positionWS - boxMin.xyz, boxMax.xyz - positionWS);
    return saturate(min(toWalls.x, min(toWalls.y, toWalls.z)) / max(boxMax.w, 1e-6));
}

// The more important probe leads, or else the smaller, and the other takes no more than is left.
float2 BlendedProbeWeights(float3 positionWS)
{
    float2 weights = float2(CalculateProbeWeight(positionWS, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax),
                            CalculateProbeWeight(positionWS, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax));
    float3 size0 = unity_SpecCube0_BoxMax.xyz - unity_SpecCube0_BoxMin.xyz;
    float3 size1 = unity_SpecCube1_BoxMax.xyz - unity_SpecCube1_BoxMin.xyz;
    float importance = unity_SpecCube1_BoxMin.w;
    float lead = importance != 0 ? sign(importance) : dot(size1, size1) - dot(size0, size0);
    float2 left = 1 - weights.yx;
    weights = min(weights, float2(lead < -1e-4 ? left.x : 1.0, lead > 1e-4 ? left.y : 1.0));
    return weights / max(weights.x + weights.y, 1.0);
}

// These two return the weighted light of the probes in rgb, and the sum of their weights in alpha.
half4 SampleObjectProbes(float3 reflectionWS, float3 positionWS, float mip)
{
    float2 weights = _REFLECTION_PROBE_BLENDING ? BlendedProbeWeights(positionWS) : float2(1, 0);
    half3 light = 0;
    if (!_REFLECTION_PROBE_BLENDING || weights.x > NEGLIGIBLE_PROBE_WEIGHT)
    {
        float3 direction = ProbeDirection(reflectionWS, positionWS, unity_SpecCube0_ProbePosition, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
        light = SampleProbeCube(unity_SpecCube0, unity_SpecCube0_HDR, direction, mip);
    }
    if (_REFLECTION_PROBE_BLENDING)
    {
        light *= weights.x;
        if (weights.y > NEGLIGIBLE_PROBE_WEIGHT)
        {
            float3 direction = ProbeDirection(reflectionWS, positionWS, unity_SpecCube1_ProbePosition, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax);
            light += weights.y * SampleProbeCube(unity_SpecCube1, unity_SpecCube1_HDR, direction, mip);
        }
    }
    return half4(light, weights.x + weights.y);
}

half4 SampleClusterProbes(float3 reflectionWS, float3 positionWS, float mip, float2 screenUV)
{
    float4 sum = 0;
    ClusterIterator cluster = ClusterInit(screenUV, positionWS, CLUSTER_PROBES);
    uint item;
    while (ClusterNext(cluster, item) && sum.a < 1 - NEGLIGIBLE_PROBE_WEIGHT)
    {
        uint probe = min(item - URP_FP_PROBES_BEGIN, MAX_REFLECTION_PROBES - 1u);
        float4 boxMin = urp_ReflProbes_BoxMin[probe];
        float4 boxMax = urp_ReflProbes_BoxMax[probe];
        float2 uv = OctahedralUV(ProbeDirection(reflectionWS, positionWS, urp_ReflProbes_ProbePosition[probe], boxMin, boxMax));

        // Each mip is a rectangle of its own in the atlas, so the blend between two is done here.
        float lowerMip = clamp(floor(mip), 0.0, UNITY_SPECCUBE_LOD_STEPS - 1.0);
        uint first = probe * (UNITY_SPECCUBE_LOD_STEPS + 1) + uint(lowerMip);
        float4 sharp = urp_ReflProbes_MipScaleOffset[first];
        float4 blurred = urp_ReflProbes_MipScaleOffset[first + 1];
        float3 light = lerp(urp_ReflProbes_Atlas.SampleLevel(sampler_LinearClamp, uv * sharp.xy + sharp.zw, 0).rgb,
                            urp_ReflProbes_Atlas.SampleLevel(sampler_LinearClamp, uv * blurred.xy + blurred.zw, 0).rgb,
                            saturate(mip - lowerMip));
        sum += float4(light, 1) * min(CalculateProbeWeight(positionWS, boxMin, boxMax), 1 - sum.a);
    }
    return sum;
}

half3 SampleEnvironment(float3 reflectionWS, float3 positionWS, half perceptualRoughness, float2 screenUV)
{
    half3 light = _GlossyEnvironmentColor.rgb;
    if (!_ENVIRONMENTREFLECTIONS_OFF)
    {
        half mip = PerceptualRoughnessToMipmapLevel(perceptualRoughness);
        half4 probes;
        if (USE_FORWARD_PLUS)
            probes = SampleClusterProbes(reflectionWS, positionWS, mip, screenUV);
        else
            probes = SampleObjectProbes(reflectionWS, positionWS, mip);
        light = probes.rgb;
        // The sky fills in what the probes leave.
        if ((USE_FORWARD_PLUS || _REFLECTION_PROBE_BLENDING) && probes.a < 1 - NEGLIGIBLE_PROBE_WEIGHT)
            light += (1 - probes.a) * SampleProbeCube(_GlossyEnvironmentCubeMap, _GlossyEnvironmentCubeMap_HDR, reflectionWS, mip);
    }
    return light;
}

#endif
