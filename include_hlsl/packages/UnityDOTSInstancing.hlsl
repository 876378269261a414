#include "../urp/platform.hlsl"
