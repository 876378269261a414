// Hashes of a lattice point. Their constants are Unity's, so that the patterns are the same.
#ifndef SHADETRIM_NODES_HASH_HLSL
#define SHADETRIM_NODES_HASH_HLSL

// Two numbers from 0 to 1, the same on every GPU.
float2 NodeIntegerHash(float2 lattice)
{
    uint2 p = asuint(int2(lattice));
    uint b = p.y ^ 1103515245u;
    uint a = (p.x + b) * b;
    a = (a ^ (a >> 5)) * 0x27D4EB2Du;
    return float2(uint2(a, b ^ (a << 3))) / 4294967295.0;
}

// It magnifies the last bits of the sine, so GPUs disagree.
float NodeSineHash(float2 p)
{
    return frac(43758.5453 * sin(dot(p, float2(12.9898, 78.233))));
}

float2 NodeSinePairHash(float2 lattice)
{
    return frac(sin(float2(dot(lattice, float2(15.27, 99.41)), dot(lattice, float2(47.63, 89.98)))));
}

// With the sign of x.
int NodeRemainder(int x, int divisor)
{
    return x - x / divisor * divisor;
}

// From -1 to 1, by the permutation polynomial of McEwan et al., "Efficient computational noise in GLSL", 2012.
// Integers keep the remainders exact.
float NodePermutationHash(float2 lattice)
{
    int x = NodeRemainder(int(lattice.x), 289);
    int q = NodeRemainder((34 * x + 1) * x, 289) + NodeRemainder(int(lattice.y), 289);
    int slot = NodeRemainder(NodeRemainder((34 * q + 1) * q, 289), 41);
    return float(slot < 0 ? slot + 41 : slot) * (2.0 / 41) - 1;
}

#endif
