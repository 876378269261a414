// A sprite under 2D lights.

#pragma vertex MeshVertex
#pragma fragment SpriteLitFragment
#pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_0
#pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_1
#pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_2
#pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_3
#pragma multi_compile_fragment _ DEBUG_DISPLAY
#pragma multi_compile_fragment _ REAL_IS_HALF

#include_with_pragmas "../graph/sprite.hlsl"

half4 SpriteLitFragment(Varyings input, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    SurfaceDescription surface = ProcessFragment(IN, input.positionCS);
    InputData2D inputData;
    inputData.uv = IN.uv0.xy;
    inputData.lightingUV = IN.NDCPosition;
    return CombinedShapeLightShared(ToSurfaceData2D(IN, surface), inputData, surface.LightStyles);
}
