#include "../urp/depth_passes.hlsl"
