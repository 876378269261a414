#include "../unity_shader_graph.hlsl"
