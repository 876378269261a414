// The sky, wherever nothing nearer was drawn.
#pragma vertex SkyVertex
#pragma fragment SkyFragment

#include "core.hlsl"

float4 SkyVertex(uint vertexID : SV_VertexID, out float3 direction : TEXCOORD0) : SV_Position
{
    float2 corner = float2(vertexID & 2, (vertexID << 1) & 2) * 2 - 1;
    float2 sideways = IsPerspectiveProjection() ? corner / float2(UNITY_MATRIX_P[0][0], UNITY_MATRIX_P[1][1]) : corner * 0.3;
    direction = mul(UNITY_MATRIX_I_V, float4(sideways, -1, 0)).xyz;
    return float4(corner, UNITY_RAW_FAR_CLIP_VALUE, 1);
}

float4 SkyFragment(float3 direction : TEXCOORD0) : SV_Target
{
    return _GlossyEnvironmentCubeMap.SampleLevel(sampler_LinearClamp, direction, 0);
}
