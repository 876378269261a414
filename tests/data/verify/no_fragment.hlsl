#pragma vertex vert
#pragma multi_compile _ A
float4x4 toClip;
void vert(float3 p : POSITION, float4 c : COLOR, uint4 bones : BLENDINDICES, uint instance : SV_InstanceID,
          out float4 clip : SV_Position, out float4 tint : COLOR, out uint bone : TEXCOORD0)
{
    clip = mul(toClip, float4(p, 1));
    tint = A ? c.bgra : c;
    bone = bones.z + instance;
}
