// Under Forward+, LIGHT_LOOP_BEGIN reads a variable named inputData. Custom functions from before Forward+ have none,
// and get this one, which the pass fills. One of their own hides it.
#ifndef SHADETRIM_URP_LIGHT_LOOP_HLSL
#define SHADETRIM_URP_LIGHT_LOOP_HLSL

struct LightLoopPixel
{
    float2 normalizedScreenSpaceUV;
    float3 positionWS;
};

static LightLoopPixel inputData = (LightLoopPixel)0;

void SetLightLoopPixel(float2 screenUV, float3 positionWS)
{
    inputData.normalizedScreenSpaceUV = screenUV;
    inputData.positionWS = positionWS;
}

#endif
