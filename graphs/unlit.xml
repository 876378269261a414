<!-- URP's Unlit: a tinted texture. -->
<graph format="1" name="unlit" surface="unlit" lod_crossfade="true" planar_shadow="true">
  <property name="_BaseMap" label="Texture" type="texture2d" default="white" color_space="srgb" tiling="true"/>
  <property name="_BaseColor" label="Color" type="color" value="1 1 1 1"/>
  <property name="_Cutoff" label="Alpha cutoff" type="float" value="0.5" range="0 1"/>

  <keyword name="_SURFACE_TYPE_TRANSPARENT" stage="fragment"/>
  <keyword name="_ALPHATEST_ON" stage="fragment"/>
  <keyword name="_ALPHAMODULATE_ON" stage="fragment"/>

  <node id="map" type="sample_texture_2d" texture="_BaseMap"/>
  <node id="color" type="multiply" a="map.rgba" b="_BaseColor"/>

  <output base_color="color.rgb" alpha="color.a" alpha_clip_threshold="_Cutoff"/>
</graph>
