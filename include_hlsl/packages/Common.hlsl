#include "../urp/math.hlsl"
#include "../urp/platform.hlsl"
#include "../urp/texture_macros.hlsl"
