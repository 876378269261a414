// ForwardLit of an unlit surface.

#pragma vertex MeshVertex
#pragma fragment UnlitFragment
#pragma multi_compile_fog
#pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
#pragma multi_compile _ DEBUG_DISPLAY
#pragma multi_compile_fragment _ REAL_IS_HALF

#define PASS_NEEDS_POSITION (USE_FOG || DEBUG_DISPLAY)
#define PASS_NEEDS_NORMAL DEBUG_DISPLAY

#include "../graph/forward.hlsl"
#include_with_pragmas "../graph/vertex_stage.hlsl"
#include "../unlit.hlsl"

half4 UnlitFragment(Varyings input, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    SurfaceDescription surface = ProcessFragment(IN, input.positionCS);
    half alpha = _SURFACE_TYPE_TRANSPARENT ? surface.Alpha : 1.0;
    half4 color = UniversalFragmentUnlit(ToInputData(IN, surface), surface.BaseColor, alpha);
    if (_SCREEN_SPACE_OCCLUSION && !_SURFACE_TYPE_TRANSPARENT)
        color.rgb *= GetScreenSpaceAmbientOcclusion(IN.NDCPosition).directAmbientOcclusion;
    return ApplyFog(color, IN.WorldSpacePosition);
}
