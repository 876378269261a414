#include "../urp/sprites.hlsl"
