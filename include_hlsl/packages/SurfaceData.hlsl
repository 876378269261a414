#include "../surface_data.hlsl"
