// ForwardLit of a simple lit surface.

#pragma vertex LitVertex
#pragma fragment SimpleLitFragment

#include_with_pragmas "../graph/forward_lit.hlsl"
#include "../blinn_phong.hlsl"

half4 SimpleLitFragment(Varyings input, LightVaryings light, bool isFrontFace : SV_IsFrontFace) : SV_Target
{
    GeometryInputs IN = DescribeVaryings(input, isFrontFace);
    SurfaceDescription surface = ProcessFragment(IN, input.positionCS);
    half4 color = UniversalFragmentBlinnPhong(GatherLight(IN, surface, light), ToSurfaceData(surface));
    return ApplyFog(color, IN.WorldSpacePosition);
}
