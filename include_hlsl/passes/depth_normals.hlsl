// The prepass that also writes world normals, to a signed target.

#pragma vertex MeshVertex
#pragma fragment DepthNormalsFragment

#define PASS_NEEDS_NORMAL 1

#include "../graph/fragment_stage.hlsl"
#include_with_pragmas "../graph/vertex_stage.hlsl"

float4 DepthNormalsFragment(Varyings input, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    return float4(SurfaceNormalWS(IN, ProcessFragment(IN, input.positionCS)), 0);
}
