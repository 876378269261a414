// ForwardLit of a lit surface.

#pragma vertex LitVertex
#pragma fragment LitFragment
#pragma multi_compile_fragment _ _SPECULARHIGHLIGHTS_OFF
#pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
#pragma multi_compile_fragment _ _REFLECTION_PROBE_BOX_PROJECTION

#include_with_pragmas "../graph/forward_lit.hlsl"
#include "../lighting.hlsl"

half4 LitFragment(Varyings input, LightVaryings light, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    SurfaceDescription surface = ProcessFragment(IN, input.positionCS);
    half4 color = UniversalFragmentPBR(GatherLight(IN, surface, light), ToSurfaceData(surface));
    return ApplyFog(color, IN.WorldSpacePosition);
}
