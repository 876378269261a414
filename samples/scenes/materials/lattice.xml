<!-- A sheet with round holes, which its shadow has too. -->
<graph format="1" name="lattice" surface="lit" alpha_clip="true" cull="off" planar_shadow="true">
  <property name="_Color" type="color" value="0.85 0.62 0.25 1"/>
  <property name="_Holes" label="Holes across and up" type="vector2" value="4 4"/>
  <node id="grid" type="multiply" a="@uv0.xy" b="_Holes"/>
  <node id="within" type="fraction" in="grid"/>
  <node id="away" type="distance" a="within" b="0.5 0.5"/>
  <output base_color="_Color.rgb" smoothness="0.4" alpha="away" alpha_clip_threshold="0.38"/>
</graph>
