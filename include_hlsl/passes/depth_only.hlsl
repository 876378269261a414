// The depth prepass.

#pragma vertex MeshVertex
#pragma fragment DepthOnlyFragment

#include "../graph/fragment_stage.hlsl"
#include_with_pragmas "../graph/vertex_stage.hlsl"

void DepthOnlyFragment(Varyings input, bool isFrontFace : SV_IsFrontFace)
{
    ProcessFragment(DescribeVaryings(input, isFrontFace), input.positionCS);
}
