// A sprite that takes no light, or lights itself in its graph.

#pragma vertex MeshVertex
#pragma fragment SpriteUnlitFragment
#pragma multi_compile_fragment _ DEBUG_DISPLAY
#pragma multi_compile_fragment _ REAL_IS_HALF

#include_with_pragmas "../graph/sprite.hlsl"

half4 SpriteUnlitFragment(Varyings input, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    SurfaceData2D surfaceData = ToSurfaceData2D(IN, ProcessFragment(IN, input.positionCS));
    half4 color = half4(surfaceData.albedo, surfaceData.alpha);
    if (DEBUG_DISPLAY)
        color = ApplySpriteDebugOverride(color, surfaceData);
    return color;
}
