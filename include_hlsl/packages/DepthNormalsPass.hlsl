#ifndef SHADETRIM_PACKAGES_DEPTHNORMALSPASS_HLSL
#define SHADETRIM_PACKAGES_DEPTHNORMALSPASS_HLSL
#include "../urp/depth_passes.hlsl"

Varyings DepthNormalsVertex(Attributes input)
{
    return DepthOnlyVertex(input);
}

half4 DepthNormalsFragment(Varyings input) : SV_Target
{
    DepthOnlyFragment(input);
    return half4(SafeNormalize(input.normalWS), 0);
}

#endif
