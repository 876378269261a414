<nodes category="UV">
  <node type="tiling_and_offset" unity="TilingAndOffsetNode" doc="uv times tiling, plus offset.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="tiling" type="vector2" value="1" slot="1"/>
    <input name="offset" type="vector2" slot="2"/>
    <output name="out" type="vector2" slot="3">$uv * $tiling + $offset</output>
  </node>

  <node type="rotate" unity="RotateNode" include="nodes/vector.hlsl" doc="Turns a UV clockwise about a centre.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="center" type="vector2" value="0.5" slot="1"/>
    <input name="rotation" type="float" slot="2"/>
    <option name="unit" field="m_Unit">
      <choice name="radians">$rotation</choice>
      <choice name="degrees">radians($rotation)</choice>
    </option>
    <output name="out" type="vector2" slot="3">$center + NodeTurn($uv - $center, -$unit)</output>
  </node>

  <node type="twirl" unity="TwirlNode" include="nodes/vector.hlsl"
        doc="Turns a UV the more, the farther it is from the centre.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="center" type="vector2" value="0.5" slot="1"/>
    <input name="strength" type="float" value="10" slot="2"/>
    <input name="offset" type="vector2" slot="3"/>
    <local name="delta" type="vector2">$uv - $center</local>
    <output name="out" type="vector2" slot="4">$center + $offset + NodeTurn($delta, $strength * length($delta))</output>
  </node>

  <node type="polar_coordinates" unity="PolarCoordinatesNode"
        doc="The distance from a centre, and the angle around it.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="center" type="vector2" value="0.5" slot="1"/>
    <input name="radial_scale" type="float" value="1" slot="2"/>
    <input name="length_scale" type="float" value="1" slot="3"/>
    <local name="delta" type="vector2">$uv - $center</local>
    <output name="out" type="vector2" slot="4">
      float2(2.0 * length($delta) * $radial_scale, atan2($delta.x, $delta.y) / 6.28 * $length_scale)
    </output>
  </node>

  <node type="radial_shear" unity="RadialShearNode" doc="Shears a UV around a centre.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="center" type="vector2" value="0.5" slot="1"/>
    <input name="strength" type="vector2" value="10" slot="2"/>
    <input name="offset" type="vector2" slot="3"/>
    <local name="delta" type="vector2">$uv - $center</local>
    <output name="out" type="vector2" slot="4">
      $uv + float2($delta.y, -$delta.x) * dot($delta, $delta) * $strength + $offset
    </output>
  </node>

  <node type="spherize" unity="SpherizeNode" doc="Bulges like a fisheye lens.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="center" type="vector2" value="0.5" slot="1"/>
    <input name="strength" type="vector2" value="10" slot="2"/>
    <input name="offset" type="vector2" slot="3"/>
    <local name="delta" type="vector2">$uv - $center</local>
    <local name="square" type="float">dot($delta, $delta)</local>
    <output name="out" type="vector2" slot="4">$uv + $delta * ($square * $square) * $strength + $offset</output>
  </node>

  <node type="flipbook" unity="FlipbookNode" doc="The UV within one tile of a sheet.">
    <input name="uv" type="vector2" value="@uv0" slot="0"/>
    <input name="width" type="float" value="1" slot="1"/>
    <input name="height" type="float" value="1" slot="2"/>
    <input name="tile" type="float" slot="3"/>
    <flag name="invert_x" field="m_InvertX" true="$width - 1.0 - $column" false="$column"/>
    <flag name="invert_y" field="m_InvertY" default="true" true="$height - 1.0 - $row" false="$row"/>
    <local name="index" type="float">floor(fmod($tile + 1e-5, $width * $height))</local>
    <local name="row" type="float">floor(($index + 0.5) / $width)</local>
    <local name="column" type="float">$index - $width * $row</local>
    <output name="out" type="vector2" slot="4">($uv + float2($invert_x, $invert_y)) / float2($width, $height)</output>
  </node>

  <node type="parallax_mapping" unity="ParallaxMappingNode" stage="fragment"
        doc="Shifts a UV along the view by the height there, for a look of depth.">
    <input name="heightmap" type="texture2d" value="@black" slot="1"/>
    <input name="heightmap_sampler" type="sampler" code="$heightmap.sampler" slot="2"/>
    <input name="amplitude" type="float" value="1" slot="3"/>
    <input name="uvs" type="vector2" value="@uv0" slot="4"/>
    <option name="channel" field="m_Channel" default="green">
      <choice name="red">r</choice>
      <choice name="green">g</choice>
      <choice name="blue">b</choice>
      <choice name="alpha">a</choice>
    </option>
    <local name="start" type="vector2">$uvs$heightmap.tiled</local>
    <local name="height" type="float">$heightmap.Sample($heightmap_sampler, $start).$channel</local>
    <local name="view" type="vector3">normalize(@tangent_view_direction)</local>
    <output name="parallax_uvs" type="vector2" slot="0">
      $start + 0.01 * $amplitude * ($height - 0.5) * $view.xy / ($view.z + 0.42)
    </output>
  </node>

  <node type="parallax_occlusion_mapping" unity="ParallaxOcclusionMappingNode" stage="fragment" include="nodes/parallax.hlsl"
        doc="Follows the view ray through a height map, to the UV that it hits and how much deeper that is.">
    <input name="heightmap" type="texture2d" value="@black" slot="2"/>
    <input name="heightmap_sampler" type="sampler" slot="3"/>
    <input name="amplitude" type="float" value="1" slot="4"/>
    <input name="steps" type="float" value="5" slot="5"/>
    <input name="uvs" type="vector2" value="@uv0" slot="6"/>
    <input name="tiling" type="vector2" value="1" slot="10"/>
    <input name="offset" type="vector2" slot="11"/>
    <input name="primitive_size" type="vector2" value="1" slot="12"/>
    <input name="lod" type="float" slot="7"/>
    <input name="lod_threshold" type="float" slot="8"/>
    <option name="channel" field="m_Channel">
      <choice name="red">float4(1, 0, 0, 0)</choice>
      <choice name="green">float4(0, 1, 0, 0)</choice>
      <choice name="blue">float4(0, 0, 1, 0)</choice>
      <choice name="alpha">float4(0, 0, 0, 1)</choice>
    </option>
    <local name="start" type="vector2">($uvs * $tiling + $offset)$heightmap.tiled</local>
    <local name="hit" type="vector3">
      NodeParallaxOcclusion($heightmap, $heightmap_sampler, $channel, $lod, $start, @tangent_view_direction, 0.02 *
      $amplitude / (abs($tiling.x) + abs($tiling.y)), $tiling / $primitive_size, $steps)
    </local>
    <output name="pixel_depth_offset" type="float" slot="0">$hit.z</output>
    <output name="parallax_uvs" type="vector2" slot="1">lerp($hit.xy, $start, saturate($lod - $lod_threshold))</output>
  </node>
</nodes>
