<!-- Paint under varnish, with the coat's keywords and properties of URP's Complex Lit. -->
<graph format="1" name="clear_coat" surface="lit" lod_crossfade="true" planar_shadow="true">
  <property name="_BaseColor" label="Color" type="color" value="0.65 0.05 0.08 1"/>
  <property name="_Metallic" label="Metallic" type="float" value="0.7" range="0 1"/>
  <property name="_Smoothness" label="Smoothness" type="float" value="0.45" range="0 1"/>
  <property name="_ClearCoatMask" label="Coat" type="float" value="1" range="0 1"/>
  <property name="_ClearCoatSmoothness" label="Coat smoothness" type="float" value="0.9" range="0 1"/>
  <property name="_ClearCoatMap" label="Coat in red, its smoothness in green" type="texture2d" default="white" color_space="linear"/>

  <keyword name="varnish" entries="_ _CLEARCOAT _CLEARCOATMAP" default="_CLEARCOAT" stage="fragment"/>

  <node id="plain" type="vector2" x="_ClearCoatMask" y="_ClearCoatSmoothness"/>
  <node id="map" type="sample_texture_2d" texture="_ClearCoatMap"/>
  <node id="mapped" type="multiply" a="plain" b="map.rgba.rg"/>
  <node id="coat" type="keyword" keyword="_CLEARCOATMAP" on="mapped" off="plain"/>

  <output base_color="_BaseColor.rgb" metallic="_Metallic" smoothness="_Smoothness" coat_mask="coat.x" coat_smoothness="coat.y"/>
</graph>
