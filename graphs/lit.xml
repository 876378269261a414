<!-- URP's Lit: the same keywords and properties, so its materials work unchanged. -->
<graph format="1" name="lit" surface="lit" lod_crossfade="true" planar_shadow="true">
  <property name="_BaseMap" label="Albedo" type="texture2d" default="white" color_space="srgb"/>
  <property name="_BaseMap_ST" label="Tiling and offset" type="vector4" value="1 1 0 0"/>
  <property name="_BaseColor" label="Color" type="color" value="1 1 1 1"/>
  <property name="_Cutoff" label="Alpha cutoff" type="float" value="0.5" range="0 1"/>
  <property name="_Smoothness" label="Smoothness" type="float" value="0.5" range="0 1"/>
  <property name="_Metallic" label="Metallic" type="float" value="0" range="0 1"/>
  <property name="_MetallicGlossMap" label="Metallic map" type="texture2d" default="white" color_space="linear"/>
  <property name="_SpecColor" label="Specular" type="color" value="0.2 0.2 0.2 1"/>
  <property name="_SpecGlossMap" label="Specular map" type="texture2d" default="white" color_space="srgb"/>
  <property name="_BumpMap" label="Normal map" type="texture2d" default="normal" color_space="linear"/>
  <property name="_BumpScale" label="Normal scale" type="float" value="1"/>
  <property name="_ParallaxMap" label="Height map" type="texture2d" default="black" color_space="linear"/>
  <property name="_Parallax" label="Height scale" type="float" value="0.005" range="0.005 0.08"/>
  <property name="_OcclusionMap" label="Occlusion map" type="texture2d" default="white" color_space="linear"/>
  <property name="_OcclusionStrength" label="Occlusion strength" type="float" value="1" range="0 1"/>
  <property name="_EmissionMap" label="Emission map" type="texture2d" default="white" color_space="srgb"/>
  <property name="_EmissionColor" label="Emission" type="color" value="0 0 0 1" hdr="true"/>
  <property name="_DetailMask" label="Detail mask" type="texture2d" default="white"/>
  <property name="_DetailAlbedoMap" label="Detail albedo" type="texture2d" default="linear_grey" color_space="linear"/>
  <property name="_DetailAlbedoMap_ST" label="Detail tiling and offset" type="vector4" value="1 1 0 0"/>
  <property name="_DetailAlbedoMapScale" label="Detail albedo scale" type="float" value="1" range="0 2"/>
  <property name="_DetailNormalMap" label="Detail normal map" type="texture2d" default="normal" color_space="linear"/>
  <property name="_DetailNormalMapScale" label="Detail normal scale" type="float" value="1" range="0 2"/>

  <keyword name="_NORMALMAP"/>
  <keyword name="_PARALLAXMAP"/>
  <keyword name="detail" entries="_ _DETAIL_MULX2 _DETAIL_SCALED"/>
  <keyword name="_EMISSION" stage="fragment"/>
  <keyword name="_METALLICSPECGLOSSMAP" stage="fragment"/>
  <keyword name="_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A" stage="fragment"/>
  <keyword name="_OCCLUSIONMAP" stage="fragment"/>

  <!-- The library acts on these. -->
  <keyword name="_SURFACE_TYPE_TRANSPARENT" stage="fragment"/>
  <keyword name="_ALPHATEST_ON" stage="fragment"/>
  <keyword name="blend" entries="_ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON" stage="fragment"/>
  <keyword name="_SPECULAR_SETUP" stage="fragment"/>
  <keyword name="_SPECULARHIGHLIGHTS_OFF" stage="fragment"/>
  <keyword name="_ENVIRONMENTREFLECTIONS_OFF" stage="fragment"/>
  <keyword name="_RECEIVE_SHADOWS_OFF" stage="fragment"/>

  <!-- All maps share the base map's tiling. The parallax node counts in hundredths. -->
  <node id="tiled_uv" type="tiling_and_offset" uv="@uv0" tiling="_BaseMap_ST.xy" offset="_BaseMap_ST.zw"/>
  <node id="amplitude" type="multiply" a="_Parallax" b="100"/>
  <node id="shifted_uv" type="parallax_mapping" heightmap="_ParallaxMap" amplitude="amplitude" uvs="tiled_uv"/>
  <node id="uv" type="keyword" keyword="_PARALLAXMAP" on="shifted_uv" off="tiled_uv"/>

  <!-- Colour and alpha -->
  <node id="base_map" type="sample_texture_2d" texture="_BaseMap" uv="uv"/>
  <node id="base" type="multiply" a="base_map.rgba" b="_BaseColor"/>
  <node id="alpha" type="keyword" keyword="_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A" on="_BaseColor.a" off="base.a"/>

  <!-- Metallic or specular, and smoothness -->
  <node id="metallic_map" type="sample_texture_2d" texture="_MetallicGlossMap" uv="uv"/>
  <node id="specular_map" type="sample_texture_2d" texture="_SpecGlossMap" uv="uv"/>
  <node id="gloss_map" type="keyword" keyword="_SPECULAR_SETUP" on="specular_map.rgba" off="metallic_map.rgba"/>
  <node id="metallic" type="keyword" keyword="_METALLICSPECGLOSSMAP" on="gloss_map.r" off="_Metallic"/>
  <node id="specular" type="keyword" keyword="_METALLICSPECGLOSSMAP" on="gloss_map.rgb" off="_SpecColor.rgb"/>
  <node id="by_gloss_map" type="multiply" a="_Smoothness" b="gloss_map.a"/>
  <node id="by_base_map" type="multiply" a="_Smoothness" b="base_map.a"/>
  <node id="by_workflow" type="keyword" keyword="_METALLICSPECGLOSSMAP" on="by_gloss_map" off="_Smoothness"/>
  <node id="smoothness" type="keyword" keyword="_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A" on="by_base_map" off="by_workflow"/>

  <!-- Normal -->
  <node id="normal_map" type="sample_texture_2d" texture="_BumpMap" uv="uv" texture_type="normal"/>
  <node id="normal_scale" type="vector3" x="_BumpScale" y="_BumpScale" z="1"/>
  <node id="scaled_normal" type="multiply" a="normal_map.rgba.rgb" b="normal_scale"/>
  <node id="base_normal" type="keyword" keyword="_NORMALMAP" on="scaled_normal" off="0 0 1"/>

  <!-- Detail: a texel of one half changes nothing. -->
  <node id="detail_uv" type="tiling_and_offset" uv="uv" tiling="_DetailAlbedoMap_ST.xy" offset="_DetailAlbedoMap_ST.zw"/>
  <node id="detail_mask" type="sample_texture_2d" texture="_DetailMask" uv="uv"/>
  <node id="detail_map" type="sample_texture_2d" texture="_DetailAlbedoMap" uv="detail_uv"/>
  <node id="doubled" type="multiply" a="detail_map.rgba.rgb" b="2"/>
  <node id="scaled" type="lerp" a="1" b="doubled" t="_DetailAlbedoMapScale"/>
  <node id="detail_tint" type="keyword" keyword="_DETAIL_SCALED" on="scaled" off="doubled"/>
  <node id="masked_tint" type="lerp" a="1" b="detail_tint" t="detail_mask.a"/>
  <node id="detailed_color" type="multiply" a="base.rgb" b="masked_tint"/>
  <node id="albedo" type="keyword" keyword="detail" _DETAIL_MULX2="detailed_color" _DETAIL_SCALED="detailed_color" off="base.rgb"/>

  <node id="detail_normal_map" type="sample_texture_2d" texture="_DetailNormalMap" uv="detail_uv" texture_type="normal"/>
  <node id="detail_normal_scale" type="vector3" x="_DetailNormalMapScale" y="_DetailNormalMapScale" z="1"/>
  <node id="scaled_detail_normal" type="multiply" a="detail_normal_map.rgba.rgb" b="detail_normal_scale"/>
  <node id="detail_normal" type="normalize" in="scaled_detail_normal"/>
  <node id="blended_normal" type="normal_blend" a="base_normal" b="detail_normal" mode="reoriented"/>
  <node id="detailed_normal" type="lerp" a="base_normal" b="blended_normal" t="detail_mask.a"/>
  <node id="normal" type="keyword" keyword="detail" _DETAIL_MULX2="detailed_normal" _DETAIL_SCALED="detailed_normal" off="base_normal"/>

  <!-- Occlusion and emission -->
  <node id="occlusion_map" type="sample_texture_2d" texture="_OcclusionMap" uv="uv"/>
  <node id="mapped_occlusion" type="lerp" a="1" b="occlusion_map.g" t="_OcclusionStrength"/>
  <node id="occlusion" type="keyword" keyword="_OCCLUSIONMAP" on="mapped_occlusion" off="1"/>
  <node id="emission_map" type="sample_texture_2d" texture="_EmissionMap" uv="uv"/>
  <node id="glow" type="multiply" a="emission_map.rgba.rgb" b="_EmissionColor.rgb"/>
  <node id="emission" type="keyword" keyword="_EMISSION" on="glow" off="0"/>

  <output base_color="albedo" alpha="alpha" alpha_clip_threshold="_Cutoff" metallic="metallic" specular="specular"
          smoothness="smoothness" normal="normal" occlusion="occlusion" emission="emission"/>
</graph>
