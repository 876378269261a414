#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ A
struct Particle { float4 color; float3 offset; uint kind; };
StructuredBuffer<Particle> particles; StructuredBuffer<float> gains; ByteAddressBuffer raw;
float4 vert(float3 p : POSITION, uint i : SV_InstanceID) : SV_Position { return float4(p + 0.1 * particles[i].offset, 1); }
float4 frag(float4 p : SV_Position) : SV_Target
{
    uint count, stride;
    particles.GetDimensions(count, stride);
    Particle one = particles[uint(p.x) % count];
    return one.color * (A ? gains[one.kind] : 1) + raw.Load(4);
}
