// expect: 9 11 13 15
// Each sum skips the byte of the reference that is 0, and starts one byte further into the source.
#pragma fragment frag
float4 frag(float4 p : SV_Position) : SV_Target
{
    uint reference = 0x01000201 * uint(p.x * 2);
    return msad4(reference, uint2(0x04030201, 0x08070605), uint4(6, 5, 4, 3));
}
