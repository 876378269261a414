#pragma fragment frag
#pragma multi_compile _ A
struct Lamp { float3 color; float range; float2x2 turn; };
cbuffer Lamps { Lamp lamps[3]; float weights[5]; row_major float3x4 bones[2]; float2 grid[2][2]; uint chosen; };
Texture2D layers[2]; Texture2DArray stack; Texture3D volume; TextureCube sky; SamplerState sampler_LinearRepeat;
float4 frag(float2 uv : TEXCOORD0) : SV_Target
{
    float3 c = lamps[chosen % 3].color * weights[chosen] + mul(bones[1], uv.xyxy);
    uv = mul(lamps[2].turn, uv) + grid[1][0];
    c += (A ? layers[1].Sample(sampler_LinearRepeat, uv) : layers[0].Sample(sampler_LinearRepeat, uv)).rgb;
    return float4(c, 1) + stack.Sample(sampler_LinearRepeat, float3(uv, 2)) + volume.Sample(sampler_LinearRepeat, c) +
           sky.Sample(sampler_LinearRepeat, c);
}
