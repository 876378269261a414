#include "../urp/core.hlsl"
