// A sprite's world normal, from 0 to 1, which the engine reads when it draws the 2D lights.

#pragma vertex MeshVertex
#pragma fragment SpriteNormalsFragment

#define PASS_NEEDS_NORMAL 1

#include_with_pragmas "../graph/sprite.hlsl"

float4 SpriteNormalsFragment(Varyings input, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    SurfaceDescription surface = ProcessFragment(IN, input.positionCS);
    return float4(SurfaceNormalWS(IN, surface) * 0.5 + 0.5, ToSurfaceData2D(IN, surface).alpha);
}
