// Adds a 2D point light, or a sector of one, to its blend style's texture. The light lies in the plane z = 0.
#pragma vertex LightVertex
#pragma fragment LightFragment

#include "core.hlsl"

cbuffer UnityPerMaterial
{
    float3 _Color;
    float _Direction;  // degrees, as are the angles
    float2 _Center;
    float2 _Radii;   // full light within x, none beyond y
    float2 _Angles;  // likewise, of the whole sector
};

// The least triangle around the circle.
float4 LightVertex(uint vertexID : SV_VertexID, out float2 offset : TEXCOORD0) : SV_Position
{
    float angle = radians(120.0) * vertexID;
    offset = 2 * _Radii.y * float2(cos(angle), sin(angle));
    float4 positionCS = TransformWorldToHClip(float3(_Center + offset, 0));
    return float4(positionCS.xy, positionCS.w / 2, positionCS.w);
}

float Falloff(float2 limits, float value)
{
    return smoothstep(0, 1, (limits.y - value) / max(limits.y - limits.x, 1e-4));
}

float4 LightFragment(float2 offset : TEXCOORD0) : SV_Target
{
    float away = length(offset);
    float light = Falloff(_Radii, away);
    if (_Angles.x < 360)
    {
        float2 facing = float2(cos(radians(_Direction)), sin(radians(_Direction)));
        light *= Falloff(_Angles, 2 * degrees(acos(clamp(dot(offset, facing) / max(away, 1e-6), -1.0, 1.0))));
    }
    return float4(_Color * light, 1);
}
