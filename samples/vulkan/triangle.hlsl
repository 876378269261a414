#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_fragment _ _INVERTED

#include "uniforms/camera.hlsl"

struct Varyings
{
    float4 position : SV_Position;
    float3 color : COLOR;
};

// Red at the top, green at the bottom right, blue at the bottom left: clockwise.
Varyings vert(uint index : SV_VertexID)
{
    const float2 corners[3] = {float2(0, 1), float2(1, -1), float2(-1, -1)};
    Varyings output;
    output.position = mul(unity_MatrixVP, float4(corners[index], 0, 1));
    output.color = float3(index == uint3(0, 1, 2));
    return output;
}

float4 frag(Varyings input) : SV_Target
{
    return float4(_INVERTED ? 1 - input.color : input.color, 1);
}
