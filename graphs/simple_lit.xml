<!-- URP's Simple Lit: Blinn-Phong, with the same keywords and properties. -->
<graph format="1" name="simple_lit" surface="simple_lit" lod_crossfade="true" planar_shadow="true">
  <property name="_BaseMap" label="Albedo" type="texture2d" default="white" color_space="srgb"/>
  <property name="_BaseMap_ST" label="Tiling and offset" type="vector4" value="1 1 0 0"/>
  <property name="_BaseColor" label="Color" type="color" value="1 1 1 1"/>
  <property name="_Cutoff" label="Alpha cutoff" type="float" value="0.5" range="0 1"/>
  <property name="_SpecColor" label="Specular, with smoothness in alpha" type="color" value="0.5 0.5 0.5 0.5"/>
  <property name="_SpecGlossMap" label="Specular map" type="texture2d" default="white" color_space="srgb"/>
  <property name="_BumpMap" label="Normal map" type="texture2d" default="normal" color_space="linear"/>
  <property name="_EmissionMap" label="Emission map" type="texture2d" default="white" color_space="srgb"/>
  <property name="_EmissionColor" label="Emission" type="color" value="0 0 0 1" hdr="true"/>

  <keyword name="_NORMALMAP"/>
  <keyword name="_EMISSION" stage="fragment"/>
  <keyword name="highlights" entries="_ _SPECGLOSSMAP _SPECULAR_COLOR" default="_SPECULAR_COLOR" stage="fragment"/>
  <keyword name="_GLOSSINESS_FROM_BASE_ALPHA" stage="fragment"/>

  <!-- The library acts on these. -->
  <keyword name="_SURFACE_TYPE_TRANSPARENT" stage="fragment"/>
  <keyword name="_ALPHATEST_ON" stage="fragment"/>
  <keyword name="blend" entries="_ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON" stage="fragment"/>
  <keyword name="_RECEIVE_SHADOWS_OFF" stage="fragment"/>

  <node id="uv" type="tiling_and_offset" uv="@uv0" tiling="_BaseMap_ST.xy" offset="_BaseMap_ST.zw"/>
  <node id="base_map" type="sample_texture_2d" texture="_BaseMap" uv="uv"/>
  <node id="base" type="multiply" a="base_map.rgba" b="_BaseColor"/>
  <node id="alpha" type="keyword" keyword="_GLOSSINESS_FROM_BASE_ALPHA" on="_BaseColor.a" off="base.a"/>

  <node id="specular_map" type="sample_texture_2d" texture="_SpecGlossMap" uv="uv"/>
  <node id="mapped_specular" type="multiply" a="specular_map.rgba" b="_SpecColor"/>
  <node id="specular" type="keyword" keyword="_SPECGLOSSMAP" on="mapped_specular" off="_SpecColor"/>
  <node id="smoothness" type="keyword" keyword="_GLOSSINESS_FROM_BASE_ALPHA" on="base.a" off="specular.a"/>

  <node id="normal_map" type="sample_texture_2d" texture="_BumpMap" uv="uv" texture_type="normal"/>
  <node id="normal" type="keyword" keyword="_NORMALMAP" on="normal_map.rgba.rgb" off="0 0 1"/>

  <node id="emission_map" type="sample_texture_2d" texture="_EmissionMap" uv="uv"/>
  <node id="glow" type="multiply" a="emission_map.rgba.rgb" b="_EmissionColor.rgb"/>
  <node id="emission" type="keyword" keyword="_EMISSION" on="glow" off="0"/>

  <output base_color="base.rgb" alpha="alpha" alpha_clip_threshold="_Cutoff" specular="specular.rgb" smoothness="smoothness"
          normal="normal" emission="emission"/>
</graph>
