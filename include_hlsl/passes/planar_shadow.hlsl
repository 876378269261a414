// A shadow without a map: the mesh itself, flattened onto a plane.

#pragma vertex PlanarShadowVertex
#pragma fragment PlanarShadowFragment

#include "../graph/fragment_stage.hlsl"
#include_with_pragmas "../graph/vertex_stage.hlsl"
#include "../shadow_casting.hlsl"

void PlanarShadowVertex(Attributes input, out Varyings output, out float height : HEIGHT_ABOVE_PLANE)
{
    float4 flattened = ProjectOntoShadowPlane(ProcessVertex(input, output).positionWS);
    output.positionCS = TransformWorldToHClip(flattened.xyz);
    height = flattened.w;
}

float4 PlanarShadowFragment(Varyings input, float height : HEIGHT_ABOVE_PLANE, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    ProcessFragment(DescribeVaryings(input, isFrontFace), input.positionCS);
    clip(height);
    return _PlanarShadowTint;
}
