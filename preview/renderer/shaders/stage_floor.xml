<!-- Faint squares, which show through a transparent material and fade with distance. -->
<graph format="1" name="stage_floor" surface="simple_lit">
  <node id="squares" type="checkerboard" uv="@world_position.xz" frequency="1.25" color_a="srgb 0.52" color_b="srgb 0.57"/>
  <node id="away" type="length" in="@world_position.xz"/>
  <node id="fade" type="smoothstep" edge1="1" edge2="9" in="away"/>
  <node id="color" type="lerp" a="squares" b="srgb 0.545" t="fade"/>
  <output base_color="color"/>
</graph>
