#ifndef SHADETRIM_PACKAGES_RANDOM_HLSL
#define SHADETRIM_PACKAGES_RANDOM_HLSL
#include "../urp/math.hlsl"

// One round of Jenkins's one-at-a-time hash, "Hash functions", Dr. Dobb's Journal, 1997.
uint JenkinsHash(uint key)
{
    uint h = key * 1025u;
    h = (h ^ (h >> 6)) * 9u;
    return (h ^ (h >> 11)) * 32769u;
}

uint JenkinsHash(uint2 key) { return JenkinsHash(key.x ^ JenkinsHash(key.y)); }
uint JenkinsHash(uint3 key) { return JenkinsHash(key.x ^ JenkinsHash(key.yz)); }
uint JenkinsHash(uint4 key) { return JenkinsHash(key.x ^ JenkinsHash(key.yzw)); }

// From 0 up to 1, by the low 23 bits.
float ConstructFloat(uint bits) { return float(bits & 0x7FFFFFu) / 8388608.0; }

float GenerateHashedRandomFloat(uint key) { return ConstructFloat(JenkinsHash(key)); }
float GenerateHashedRandomFloat(uint2 key) { return ConstructFloat(JenkinsHash(key)); }
float GenerateHashedRandomFloat(uint3 key) { return ConstructFloat(JenkinsHash(key)); }
float GenerateHashedRandomFloat(uint4 key) { return ConstructFloat(JenkinsHash(key)); }

#endif
