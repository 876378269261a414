// Ordered dithering.
#ifndef SHADETRIM_NODES_DITHER_HLSL
#define SHADETRIM_NODES_DITHER_HLSL

// Bayer's 4 by 4 matrix, by interleaving the bits of the coordinates.
float NodeDitherThreshold(float2 pixel)
{
    uint2 p = uint2(pixel);
    uint mixed = p.x ^ p.y;
    uint rank = (mixed & 1u) << 3 | (p.x & 1u) << 2 | (mixed & 2u) | (p.x & 2u) >> 1;
    return float(rank + 1u) / 17;
}

#endif
