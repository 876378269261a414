// Users' code tests these with #ifdef, and URP defines each in more cases than the keyword itself.
#ifndef SHADETRIM_URP_KEYWORD_NAMES_HLSL
#define SHADETRIM_URP_KEYWORD_NAMES_HLSL

#include "../keywords.hlsl"

#pragma derived_keyword _ADDITIONAL_LIGHTS (_ADDITIONAL_LIGHTS || _FORWARD_PLUS || _CLUSTER_LIGHT_LOOP)
#pragma derived_keyword _ADDITIONAL_LIGHTS_VERTEX (_ADDITIONAL_LIGHTS_VERTEX && !_FORWARD_PLUS && !_CLUSTER_LIGHT_LOOP)
#pragma derived_keyword USE_CLUSTER_LIGHT_LOOP (_FORWARD_PLUS || _CLUSTER_LIGHT_LOOP)
#pragma derived_keyword REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR (!_RECEIVE_SHADOWS_OFF && (_MAIN_LIGHT_SHADOWS || USE_SCREEN_SPACE_SHADOWS))

#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR

#endif
