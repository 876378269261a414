// Diffuse indirect light, from a light probe or a lightmap.
#ifndef SHADETRIM_BAKED_LIGHT_HLSL
#define SHADETRIM_BAKED_LIGHT_HLSL

#include "core.hlsl"

// A probe is nine spherical harmonics, packed for dot products (Sloan, "Stupid Spherical Harmonics Tricks", 2008).
half3 EvaluateLinearSH(half3 normalWS)
{
    half4 terms = half4(normalWS, 1);
    return half3(dot(unity_SHAr, terms), dot(unity_SHAg, terms), dot(unity_SHAb, terms));
}

half3 EvaluateQuadraticSH(half3 normalWS)
{
    half4 terms = normalWS.xyzz * normalWS.yzzx;
    half lastTerm = normalWS.x * normalWS.x - normalWS.y * normalWS.y;
    return half3(dot(unity_SHBr, terms), dot(unity_SHBg, terms), dot(unity_SHBb, terms)) + unity_SHC.rgb * lastTerm;
}

// So few harmonics can ring below zero opposite a bright light.
half3 SampleSH(half3 normalWS)
{
    return max(EvaluateLinearSH(normalWS) + EvaluateQuadraticSH(normalWS), 0.0);
}

// The vertex stage takes over all of SampleSH, its quadratic part, or nothing. SampleSHPixel does the rest.
half3 SampleSHVertex(half3 normalWS)
{
    half3 light = 0;
    if (EVALUATE_SH_VERTEX)
        light = SampleSH(normalWS);
    else if (EVALUATE_SH_MIXED)
        light = EvaluateQuadraticSH(normalWS);
    return light;
}

half3 SampleSHPixel(half3 fromVertex, half3 normalWS)
{
    half3 light = fromVertex;
    if (!EVALUATE_SH_VERTEX)
        light = max(EvaluateLinearSH(normalWS) + (EVALUATE_SH_MIXED ? fromVertex : EvaluateQuadraticSH(normalWS)), 0.0);
    return light;
}

// The 8-bit encodings reach 5 and 2 in gamma space, which is 5^2.2 and 2^2.2 here.
half3 DecodeLightmap(half4 texel)
{
    half3 light = texel.rgb;
    if (UNITY_LIGHTMAP_RGBM_ENCODING)
        light *= 34.493242 * pow(max(texel.a, 0.0), 2.2);
    else if (UNITY_LIGHTMAP_DLDR_ENCODING)
        light *= 4.594793;
    return light;
}

half3 SampleLightmap(float2 lightmapUV, half3 normalWS)
{
    half3 light = DecodeLightmap(unity_Lightmap.SampleLevel(sampler_LinearClamp, lightmapUV, 0));
    if (DIRLIGHTMAP_COMBINED)
    {
        // A half-Lambert term toward the dominant direction brings normal maps back.
        // Alpha holds that term for the normal that was baked, and divides it out.
        half4 dominant = unity_LightmapInd.SampleLevel(sampler_LinearClamp, lightmapUV, 0);
        light *= (dot(normalWS, dominant.xyz - 0.5) + 0.5) / max(dominant.w, 1e-4);
    }
    return light;
}

half3 SampleBakedGI(float2 lightmapUV, half3 normalWS)
{
    half3 light;
    if (LIGHTMAP_ON)
        light = SampleLightmap(lightmapUV, normalWS);
    else
        light = SampleSH(normalWS);
    return light;
}

half4 SampleShadowMask(float2 lightmapUV)
{
    half4 shadowMask = 1;
    if (!LIGHTMAP_ON)
        shadowMask = unity_ProbesOcclusion;
    else if (SHADOWS_SHADOWMASK)
        shadowMask = unity_ShadowMask.SampleLevel(sampler_LinearClamp, lightmapUV, 0);
    return shadowMask;
}

#endif
