<!-- URP's Sprite-Unlit-Default. -->
<graph format="1" name="sprite_unlit" surface="sprite_unlit">
  <property name="_MainTex" label="Sprite" type="texture2d" default="white" color_space="srgb" tiling="true"/>
  <property name="_Color" label="Tint" type="color" value="1 1 1 1"/>

  <node id="sprite" type="sample_texture_2d" texture="_MainTex"/>
  <node id="color" type="multiply" a="sprite.rgba" b="_Color"/>

  <output base_color="color.rgb" alpha="color.a"/>
</graph>
