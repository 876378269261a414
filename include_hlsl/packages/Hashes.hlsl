#ifndef SHADETRIM_PACKAGES_HASHES_HLSL
#define SHADETRIM_PACKAGES_HASHES_HLSL
#include "../nodes/hash.hlsl"

void Hash_Tchou_2_1_float(float2 lattice, out float result) { result = NodeIntegerHash(round(lattice)).x; }
void Hash_Tchou_2_2_float(float2 lattice, out float2 result) { result = NodeIntegerHash(round(lattice)); }
void Hash_LegacySine_2_1_float(float2 lattice, out float result) { result = NodeSineHash(lattice); }
void Hash_LegacySine_2_2_float(float2 lattice, out float2 result) { result = NodeSinePairHash(lattice); }
void Hash_LegacyMod_2_1_float(float2 lattice, out float result) { result = NodePermutationHash(lattice); }

#endif
