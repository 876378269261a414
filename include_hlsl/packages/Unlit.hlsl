#include "../unlit.hlsl"
#include "../urp/core.hlsl"
