// A texture projected along three axes.
#ifndef SHADETRIM_NODES_TRIPLANAR_HLSL
#define SHADETRIM_NODES_TRIPLANAR_HLSL

#include "../normal_maps.hlsl"

// The limits keep the largest weight of a unit normal above the smallest float.
float3 NodeTriplanarWeights(float3 normal, float blend)
{
    float3 weights = pow(max(abs(normal), FLT_EPS), min(blend, 158.0));
    return weights / (weights.x + weights.y + weights.z);
}

float4 NodeTriplanar(Texture2D map, SamplerState mapSampler, float3 p, float3 normal, float blend)
{
    float3 weights = NodeTriplanarWeights(normal, blend);
    return map.Sample(mapSampler, p.zy) * weights.x + map.Sample(mapSampler, p.xz) * weights.y + map.Sample(mapSampler, p.xy) * weights.z;
}

// The whiteout blend of Golus, "Normal Mapping for a Triplanar Shader", 2017. The result is not a unit vector.
float3 NodeTriplanarNormal(Texture2D map, SamplerState mapSampler, float3 p, float3 normal, float blend)
{
    float3 weights = NodeTriplanarWeights(normal, blend);
    float3 x = UnpackNormal(map.Sample(mapSampler, p.zy));
    float3 y = UnpackNormal(map.Sample(mapSampler, p.xz));
    float3 z = UnpackNormal(map.Sample(mapSampler, p.xy));
    return float3(abs(x.z) * normal.x, x.yx + normal.yz) * weights.x +
           float3(y.x + normal.x, abs(y.z) * normal.y, y.y + normal.z) * weights.y +
           float3(z.xy + normal.xy, abs(z.z) * normal.z) * weights.z;
}

#endif
