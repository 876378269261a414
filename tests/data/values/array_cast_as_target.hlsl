// expect: 1 2 -3 -4
// A cast to a shorter array stands for the first elements of the longer one.
#pragma fragment frag
float4 frag() : SV_Target
{
    float all[4] = {-1, -2, -3, -4};
    float first[2] = {1, 2};
    (float[2])all = first;
    return (float4)all;
}
