<!-- URP's Sprite-Lit-Default, and a choice of the blend styles that light it. -->
<graph format="1" name="sprite_lit" surface="sprite_lit">
  <property name="_MainTex" label="Sprite" type="texture2d" default="white" color_space="srgb" tiling="true"/>
  <property name="_MaskTex" label="Mask" type="texture2d" default="white" color_space="linear"/>
  <property name="_NormalMap" label="Normal map" type="texture2d" default="normal" color_space="linear"/>
  <property name="_Color" label="Tint" type="color" value="1 1 1 1"/>
  <property name="_LightStyles" label="Light from each blend style" type="vector4" value="1 1 1 1"/>

  <node id="sprite" type="sample_texture_2d" texture="_MainTex"/>
  <node id="color" type="multiply" a="sprite.rgba" b="_Color"/>
  <node id="mask" type="sample_texture_2d" texture="_MaskTex"/>
  <node id="normal" type="sample_texture_2d" texture="_NormalMap" texture_type="normal"/>

  <output base_color="color.rgb" alpha="color.a" sprite_mask="mask.rgba" normal="normal.rgba.rgb" light_styles="_LightStyles"/>
</graph>
