#include "../lod_fade.hlsl"
