<!-- Phones and GLES 3.1: half precision, main-light shadows only, and lights that fit 16 KB of uniforms. -->
<profile format="1" unnamed="hold">
  <code reversed_z="false" gl_clip_range="true" max_visible_lights="32"/>

  <fix keyword="REAL_IS_HALF" value="on"/>
  <vary keywords="_ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS _SPECULARHIGHLIGHTS_OFF"/>
  <vary keywords="_MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _SHADOWS_SOFT"/>
  <vary keywords="LIGHTMAP_ON FOG_LINEAR INSTANCING_ON"/>
  <vary keywords="USE_SHAPE_LIGHT_TYPE_0 USE_SHAPE_LIGHT_TYPE_1 USE_SHAPE_LIGHT_TYPE_2 USE_SHAPE_LIGHT_TYPE_3"/>
  <forbid keywords="_FORWARD_PLUS _CLUSTER_LIGHT_LOOP _ADDITIONAL_LIGHT_SHADOWS _CASTING_PUNCTUAL_LIGHT_SHADOW"/>
  <forbid keywords="_MAIN_LIGHT_SHADOWS_SCREEN _SCREEN_SPACE_OCCLUSION DEBUG_DISPLAY"/>
  <forbid keywords="_DBUFFER_MRT1 _DBUFFER_MRT2 _DBUFFER_MRT3 _WRITE_RENDERING_LAYERS"/>
</profile>
