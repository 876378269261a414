#pragma fragment frag
#pragma multi_compile _ A
Texture2D<uint4> ids; int bias; bool flag;
void frag(float4 p : SV_Position, out uint4 id : SV_Target0, out int2 cell : SV_Target1)
{
    id = ids.Load(int3(p.xy / 8, 0)) | 0xF0000000;
    if (A) id.x += 1;
    cell = int2(p.xy) * (flag ? -1 : 1) + bias;
}
