#include "../urp/color.hlsl"
