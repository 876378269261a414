<!-- The metallic-roughness material of a glTF model. -->
<graph format="1" name="gltf_material" surface="lit" planar_shadow="true">
  <property name="_BaseMap" type="texture2d" default="white"/>
  <property name="_MetallicRoughnessMap" type="texture2d" default="white"/>
  <property name="_NormalMap" type="texture2d" default="normal"/>
  <property name="_OcclusionMap" type="texture2d" default="white"/>
  <property name="_EmissionMap" type="texture2d" default="white"/>
  <property name="_Tiling" type="vector4" value="1 1 0 0"/>
  <property name="_BaseColor" type="vector4" value="1 1 1 1"/>
  <property name="_Emission" type="vector4" value="0 0 0 0"/>
  <property name="_Metallic" type="float" value="0"/>
  <property name="_Roughness" type="float" value="0.5"/>
  <property name="_NormalScale" type="float" value="1"/>
  <property name="_OcclusionStrength" type="float" value="1"/>
  <property name="_Cutoff" type="float" value="0"/>

  <keyword name="_SURFACE_TYPE_TRANSPARENT" stage="fragment"/>
  <keyword name="_ALPHATEST_ON" stage="fragment"/>

  <node id="uv" type="tiling_and_offset" uv="@uv0" tiling="_Tiling.xy" offset="_Tiling.zw"/>
  <node id="base_map" type="sample_texture_2d" texture="_BaseMap" uv="uv"/>
  <node id="tint" type="multiply" a="@vertex_color" b="_BaseColor"/>
  <node id="base" type="multiply" a="base_map.rgba" b="tint"/>

  <node id="finish_map" type="sample_texture_2d" texture="_MetallicRoughnessMap" uv="uv"/>
  <node id="metallic" type="multiply" a="finish_map.b" b="_Metallic"/>
  <node id="roughness" type="multiply" a="finish_map.g" b="_Roughness"/>
  <node id="smoothness" type="one_minus" in="roughness"/>

  <!-- The back of a two-sided surface faces the other way. -->
  <node id="normal_map" type="sample_texture_2d" texture="_NormalMap" uv="uv" texture_type="normal"/>
  <node id="normal_scale" type="vector3" x="_NormalScale" y="_NormalScale" z="1"/>
  <node id="front_normal" type="multiply" a="normal_map.rgba.rgb" b="normal_scale"/>
  <node id="front" type="is_front_face"/>
  <node id="side" type="branch" predicate="front" true="1" false="-1"/>
  <node id="normal" type="multiply" a="front_normal" b="side"/>

  <node id="occlusion_map" type="sample_texture_2d" texture="_OcclusionMap" uv="uv"/>
  <node id="occlusion" type="lerp" a="1" b="occlusion_map.r" t="_OcclusionStrength"/>
  <node id="emission_map" type="sample_texture_2d" texture="_EmissionMap" uv="uv"/>
  <node id="emission" type="multiply" a="emission_map.rgba.rgb" b="_Emission.xyz"/>

  <output base_color="base.rgb" alpha="base.a" alpha_clip_threshold="_Cutoff" metallic="metallic" smoothness="smoothness"
          normal="normal" occlusion="occlusion" emission="emission"/>
</graph>
