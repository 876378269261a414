#include "../urp/texture_macros.hlsl"
#include "../urp/texture_structs.hlsl"
