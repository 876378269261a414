<!-- A sprite that is seen only inside a field of view. Blend style 1 holds the "sight" light, which both lights the
     sprite and gives its alpha, in one pass. -->
<graph format="1" name="sprite_sight" surface="sprite_lit">
  <property name="_MainTex" label="Sprite" type="texture2d" default="white" color_space="srgb" tiling="true"/>
  <property name="_Color" label="Tint" type="color" value="1 1 1 1"/>
  <property name="_Reveal" label="Alpha for each unit of sight" type="float" value="1" range="0 16"/>

  <node id="sprite" type="sample_texture_2d" texture="_MainTex"/>
  <node id="color" type="multiply" a="sprite.rgba" b="_Color"/>
  <node id="sight" type="sample_light_2d" style="1"/>
  <node id="scaled_sight" type="multiply" a="sight.rgba.r" b="_Reveal"/>
  <node id="seen" type="saturate" in="scaled_sight"/>
  <node id="alpha" type="multiply" a="color.a" b="seen"/>

  <output base_color="color.rgb" alpha="alpha" light_styles="0 1 0 0"/>
</graph>
