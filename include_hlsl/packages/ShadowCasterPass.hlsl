#ifndef SHADETRIM_PACKAGES_SHADOWCASTERPASS_HLSL
#define SHADETRIM_PACKAGES_SHADOWCASTERPASS_HLSL
#include "../urp/depth_passes.hlsl"
#include "../urp/shadows.hlsl"

Varyings ShadowPassVertex(Attributes input)
{
    Varyings output = DepthOnlyVertex(input);
    output.positionCS = TransformWorldToShadowSlice(TransformObjectToWorld(input.positionOS.xyz), output.normalWS, 0);
    return output;
}

half4 ShadowPassFragment(Varyings input) : SV_Target
{
    return DepthOnlyFragment(input);
}

#endif
