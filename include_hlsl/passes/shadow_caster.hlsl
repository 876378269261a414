// Draws depth into a shadow map. Under _SHADOW_SLICES_INSTANCED one draw fills all cascades or cube faces: each
// instance is squeezed into its slice's square. Discarding what sticks out, in place of clip distances, needs no
// extension on any target.

#pragma vertex ShadowCasterVertex
#pragma fragment ShadowCasterFragment
#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
#pragma multi_compile _ _SHADOW_SLICES_INSTANCED

#include "../graph/fragment_stage.hlsl"
#include_with_pragmas "../graph/vertex_stage.hlsl"
#include "../shadow_casting.hlsl"

// sliceClip is x, y and w in the slice's own clip space.
void ShadowCasterVertex(Attributes input, out Varyings output, out float3 sliceClip : SLICE_CLIP)
{
    uint slice = 0;
    if (_SHADOW_SLICES_INSTANCED)
    {
        uint slices = clamp(_ShadowSliceCount, 1u, 6u);
        slice = input.instanceID % slices;
        input.instanceID /= slices;
    }
    WorldVertex vertex = ProcessVertex(input, output);
    float4 positionCS = TransformWorldToShadowSlice(vertex.positionWS, vertex.normalWS, slice);
    if (_SHADOW_SLICES_INSTANCED)
    {
        sliceClip = positionCS.xyw;
        positionCS.xy = positionCS.xy * _ShadowSliceTile[slice].xy + positionCS.w * _ShadowSliceTile[slice].zw;
    }
    output.positionCS = positionCS;
}

void ShadowCasterFragment(Varyings input, float3 sliceClip : SLICE_CLIP, bool isFrontFace : SV_IsFrontFace)
{
    ProcessFragment(DescribeVaryings(input, isFrontFace), input.positionCS);
    if (_SHADOW_SLICES_INSTANCED)
        clip(sliceClip.z - max(abs(sliceClip.x), abs(sliceClip.y)));
}
