#include "../urp/core.hlsl"
#include "../urp/packing.hlsl"
