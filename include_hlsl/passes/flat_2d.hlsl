// A 3D surface in a 2D renderer shows its base colour.

#pragma vertex MeshVertex
#pragma fragment FlatFragment

#include "../graph/fragment_stage.hlsl"
#include_with_pragmas "../graph/vertex_stage.hlsl"

float4 FlatFragment(Varyings input, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    SurfaceDescription surface = ProcessFragment(DescribeVaryings(input, isFrontFace), input.positionCS);
    float4 color = float4(surface.BaseColor, _SURFACE_TYPE_TRANSPARENT ? surface.Alpha : 1.0);
    if (_ALPHAPREMULTIPLY_ON)
        color.rgb *= color.a;
    return color;
}
