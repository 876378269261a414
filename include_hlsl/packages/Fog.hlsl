#pragma multi_compile_fog
#include "../urp/core.hlsl"
