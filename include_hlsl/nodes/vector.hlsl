// Geometry for the vector and UV nodes.
#ifndef SHADETRIM_NODES_VECTOR_HLSL
#define SHADETRIM_NODES_VECTOR_HLSL

#include "../view.hlsl"

// By the adjugate: each of its columns is at right angles to two of the rows.
float3x3 NodeInverse(float3x3 m)
{
    float3 across = cross(m[1], m[2]);
    return transpose(float3x3(across, cross(m[2], m[0]), cross(m[0], m[1]))) / dot(m[0], across);
}

// Counter-clockwise.
float2 NodeTurn(float2 v, float angle)
{
    return v * cos(angle) + float2(-v.y, v.x) * sin(angle);
}

// Rodrigues' formula.
float3 NodeRotateAboutAxis(float3 v, float3 axis, float angle)
{
    float3 k = normalize(axis);
    return v * cos(angle) + cross(k, v) * sin(angle) + k * (dot(k, v) * (1 - cos(angle)));
}

// The screen UV and the stored depth.
float3 NodeWorldToScreen(float3 positionWS)
{
    float4 position = ComputeScreenPos(TransformWorldToHClip(positionWS));
    return position.xyz / position.w;
}

// The refracted ray, and its intensity in w. Into a denser medium that is what Schlick's approximation lets
// through; into a thinner one it is, as in Unity, what Fresnel's equations reflect.
float4 NodeRefract(float3 incident, float3 normal, float iorSource, float iorMedium, bool reflectsWhenTrapped)
{
    float n1 = max(iorSource, 1);
    float n2 = max(iorMedium, 1);
    float eta = n1 / n2;
    float cosIn = -dot(incident, normal);
    float squareCosOut = 1 - eta * eta * (1 - cosIn * cosIn);
    float cosOut = sqrt(max(squareCosOut, 0));
    float3 ray = eta * incident + (eta * cosIn - cosOut) * normal;

    float headOn = (n2 - n1) / (n2 + n1);
    float grazing = 1 - cosIn;
    float intensity = saturate((1 - headOn * headOn) * (1 - grazing * grazing * grazing * grazing * grazing));
    if (n1 > n2)
    {
        float2 amplitudes = float2(eta * cosIn - cosOut, cosIn - eta * cosOut) / float2(eta * cosIn + cosOut, cosIn + eta * cosOut);
        intensity = squareCosOut >= 0 ? dot(amplitudes, amplitudes) / 2 : 0.0;
    }
    return squareCosOut < 0 && reflectsWhenTrapped ? float4(incident + 2 * cosIn * normal, 1) : float4(ray, intensity);
}

#endif
