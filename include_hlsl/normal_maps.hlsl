// From a normal map's texel to a tangent-space normal.
#ifndef SHADETRIM_NORMAL_MAPS_HLSL
#define SHADETRIM_NORMAL_MAPS_HLSL

#include "types.hlsl"

half3 UnpackNormalRGB(half4 packedNormal, half scale = 1.0)
{
    half3 normal = packedNormal.rgb * 2 - 1;
    return half3(normal.xy * scale, normal.z);
}

// For maps that store x in alpha and y in green. The scale leaves z alone, so the result is not a unit vector.
half3 UnpackNormalAG(half4 packedNormal, half scale = 1.0)
{
    half2 xy = packedNormal.ag * 2 - 1;
    half z = max(1e-16, sqrt(1 - saturate(dot(xy, xy))));
    return half3(xy * scale, z);
}

// DXT5nm has x in alpha and 1 in red. BC5 and plain RGB have x in red and 1 in alpha. The product serves all three.
half3 UnpackNormalmapRGorAG(half4 packedNormal, half scale = 1.0)
{
    packedNormal.a *= packedNormal.r;
    return UnpackNormalAG(packedNormal, scale);
}

half3 UnpackNormalScale(half4 packedNormal, half bumpScale)
{
    half3 normal;
    if (UNITY_ASTC_NORMALMAP_ENCODING)
        normal = UnpackNormalAG(packedNormal, bumpScale);
    else if (UNITY_NO_DXT5nm)
        normal = UnpackNormalRGB(packedNormal, bumpScale);
    else
        normal = UnpackNormalmapRGorAG(packedNormal, bumpScale);
    return normal;
}

half3 UnpackNormal(half4 packedNormal)
{
    return UnpackNormalScale(packedNormal, 1.0);
}

#endif
