#include "../urp/shadows.hlsl"
