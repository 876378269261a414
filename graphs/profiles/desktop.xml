<!-- Desktop GPUs: full precision, per-pixel or Forward+ lights, all shadows, and baked light. -->
<profile format="1" unnamed="hold">
  <code reversed_z="true" max_visible_lights="256"/>

  <vary keywords="_ADDITIONAL_LIGHTS _FORWARD_PLUS _LIGHT_LAYERS _LIGHT_COOKIES _SPECULARHIGHLIGHTS_OFF"/>
  <vary keywords="_MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _ADDITIONAL_LIGHT_SHADOWS _SHADOWS_SOFT"/>
  <vary keywords="_CASTING_PUNCTUAL_LIGHT_SHADOW _SCREEN_SPACE_OCCLUSION"/>
  <vary keywords="LIGHTMAP_ON FOG_EXP2 INSTANCING_ON LOD_FADE_CROSSFADE"/>
  <vary keywords="USE_SHAPE_LIGHT_TYPE_0 USE_SHAPE_LIGHT_TYPE_1 USE_SHAPE_LIGHT_TYPE_2 USE_SHAPE_LIGHT_TYPE_3"/>
  <fix keywords="_REFLECTION_PROBE_BLENDING _REFLECTION_PROBE_BOX_PROJECTION" value="on"/>
  <forbid keywords="REAL_IS_HALF _ADDITIONAL_LIGHTS_VERTEX DEBUG_DISPLAY"/>
</profile>
