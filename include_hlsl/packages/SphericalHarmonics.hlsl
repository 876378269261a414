#include "../urp/lighting.hlsl"
