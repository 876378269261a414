<nodes category="Patterns and noise">
  <node type="simple_noise" unity="NoiseNode" include="nodes/noise.hlsl"
        doc="Three octaves of value noise, from 0 to 0.875.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="scale" type="float" value="500" slot="1"/>
    <option name="hash" field="m_HashType" since="1" before="legacy_sine">
      <choice name="deterministic">false</choice>
      <choice name="legacy_sine">true</choice>
    </option>
    <output name="out" type="float" slot="2">NodeSimpleNoise($uv * $scale, $hash)</output>
  </node>

  <node type="gradient_noise" unity="GradientNoiseNode" include="nodes/noise.hlsl" doc="Perlin noise around 0.5.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="scale" type="float" value="10" slot="1"/>
    <option name="hash" field="m_HashType" since="1" before="legacy_mod">
      <choice name="deterministic">false</choice>
      <choice name="legacy_mod">true</choice>
    </option>
    <output name="out" type="float" slot="2">NodeGradientNoise($uv * $scale, $hash)</output>
  </node>

  <node type="voronoi" unity="VoronoiNode" include="nodes/noise.hlsl"
        doc="The distance to the nearest of scattered points, and a number for its cell.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="angle_offset" type="float" value="2" slot="1"/>
    <input name="cell_density" type="float" value="5" slot="2"/>
    <option name="hash" field="m_HashType" since="1" before="legacy_sine">
      <choice name="deterministic">false</choice>
      <choice name="legacy_sine">true</choice>
    </option>
    <local name="nearest" type="vector2">NodeVoronoi($uv * $cell_density, $angle_offset, $hash)</local>
    <output name="out" type="float" slot="3">$nearest.x</output>
    <output name="cells" type="float" slot="4">$nearest.y</output>
  </node>

  <node type="checkerboard" unity="CheckerboardNode" stage="fragment" include="nodes/shapes.hlsl"
        doc="Squares of two colours, with smooth edges.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="color_a" type="vector3" value="srgb 0.2" slot="1"/>
    <input name="color_b" type="vector3" value="srgb 0.7" slot="2"/>
    <input name="frequency" type="vector2" value="1" slot="3"/>
    <output name="out" type="vector3" slot="4">
      lerp($color_a, $color_b, NodeCheckerboard(($uv + 0.5) * $frequency))
    </output>
  </node>

  <node type="ellipse" unity="EllipseNode" stage="fragment" include="nodes/shapes.hlsl" doc="1 inside an ellipse.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="width" type="float" value="0.5" slot="2"/>
    <input name="height" type="float" value="0.5" slot="3"/>
    <output name="out" type="float" slot="4">NodeEllipse($uv * 2.0 - 1.0, float2($width, $height))</output>
  </node>

  <node type="polygon" unity="PolygonNode" stage="fragment" include="nodes/shapes.hlsl"
        doc="1 inside a regular polygon.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="sides" type="float" value="6" slot="1"/>
    <input name="width" type="float" value="0.5" slot="2"/>
    <input name="height" type="float" value="0.5" slot="3"/>
    <output name="out" type="dynamic" slot="4">NodePolygon($uv * 2.0 - 1.0, float2($width, $height), $sides)</output>
  </node>

  <node type="rectangle" unity="RectangleNode" stage="fragment" include="nodes/shapes.hlsl" doc="1 inside a rectangle.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="width" type="float" value="0.5" slot="1"/>
    <input name="height" type="float" value="0.5" slot="2"/>
    <option name="edges" field="m_ClampType">
      <choice name="fastest">NodeRectangle</choice>
      <choice name="nicest">NodeSmoothRectangle</choice>
    </option>
    <output name="out" type="float" slot="3">$edges($uv * 2.0 - 1.0, float2($width, $height))</output>
  </node>

  <node type="rounded_polygon" unity="RoundedPolygonNode" stage="fragment" include="nodes/shapes.hlsl"
        doc="1 inside a regular polygon with round corners.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="width" type="float" value="0.5" slot="1"/>
    <input name="height" type="float" value="0.5" slot="2"/>
    <input name="sides" type="float" value="5" slot="3"/>
    <input name="roundness" type="float" value="0.3" slot="4"/>
    <output name="out" type="float" slot="5">
      NodeRoundedPolygon($uv * 2.0 - 1.0, float2($width, $height), $sides, $roundness)
    </output>
  </node>

  <node type="rounded_rectangle" unity="RoundedRectangleNode" stage="fragment" include="nodes/shapes.hlsl"
        doc="1 inside a rectangle with round corners.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="width" type="float" value="0.5" slot="1"/>
    <input name="height" type="float" value="0.5" slot="2"/>
    <input name="radius" type="float" value="0.1" slot="3"/>
    <output name="out" type="float" slot="4">
      NodeRoundedRectangle($uv * 2.0 - 1.0, float2($width, $height), $radius)
    </output>
  </node>
</nodes>
