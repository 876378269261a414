#include "../urp/shader_passes.hlsl"
