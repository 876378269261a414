// From the samples of each pixel to its colour.
#pragma fragment ResolveFragment

#include "scene_buffers.hlsl"

cbuffer UnityPerMaterial
{
    int _Samples;  // along each side
    float _Exposure;
    float _Soften;
};

// Leaves what is below the knee alone, and bends the rest toward 1.
float3 SoftenHighlights(float3 color)
{
    const float knee = 0.8;
    float3 above = max(color - knee, 0.0);
    return min(color, knee) + (1 - knee) * (1 - exp(-above / (1 - knee)));
}

float4 ResolveFragment(float4 pixel : SV_Position) : SV_Target
{
    float4 sum = 0;
    for (int i = 0; i < _Samples * _Samples; ++i)
    {
        float4 color = _BlitTexture.Load(int3(int2(pixel.xy) * _Samples + int2(i % _Samples, i / _Samples), 0));
        float3 exposed = color.rgb * _Exposure;
        float3 shown = _Soften != 0 ? SoftenHighlights(exposed) : exposed;
        sum += float4(any(isnan(exposed)) ? exposed : shown, color.a);
    }
    return sum / (_Samples * _Samples);
}
