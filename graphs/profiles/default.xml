<!-- What a graph keeps when no profile is named: the ways to light it, and its own multi_compile keywords. -->
<profile format="1" unnamed="hold">
  <vary keywords="_SPECULARHIGHLIGHTS_OFF _LIGHT_LAYERS REAL_IS_HALF"/>
  <vary keywords="_ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS _FORWARD_PLUS"/>
  <vary keywords="_MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _ADDITIONAL_LIGHT_SHADOWS _SHADOWS_SOFT"/>
  <vary keyword="_CASTING_PUNCTUAL_LIGHT_SHADOW"/>
  <vary keywords="USE_SHAPE_LIGHT_TYPE_0 USE_SHAPE_LIGHT_TYPE_1 USE_SHAPE_LIGHT_TYPE_2 USE_SHAPE_LIGHT_TYPE_3"/>
</profile>
