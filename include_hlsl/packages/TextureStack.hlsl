#include "../urp/texture_macros.hlsl"
