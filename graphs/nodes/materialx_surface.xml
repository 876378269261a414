<nodes category="MaterialX geometry and surfaces">
  <node type="mx_position" doc="The position.">
    <option name="space">
      <choice name="object">@object_position</choice>
      <choice name="model">@object_position</choice>
      <choice name="world">@world_position</choice>
    </option>
    <output name="out" type="vector3">$space</output>
  </node>

  <node type="mx_normal" doc="The normal.">
    <option name="space">
      <choice name="object">@object_normal</choice>
      <choice name="model">@object_normal</choice>
      <choice name="world">@world_normal</choice>
    </option>
    <output name="out" type="vector3">$space</output>
  </node>

  <node type="mx_tangent" doc="The tangent.">
    <option name="space">
      <choice name="object">@object_tangent</choice>
      <choice name="model">@object_tangent</choice>
      <choice name="world">@world_tangent</choice>
    </option>
    <option name="index" choices="0"/>
    <output name="out" type="vector3">$space</output>
  </node>

  <node type="mx_bitangent" doc="The bitangent.">
    <option name="space">
      <choice name="object">@object_bitangent</choice>
      <choice name="model">@object_bitangent</choice>
      <choice name="world">@world_bitangent</choice>
    </option>
    <option name="index" choices="0"/>
    <output name="out" type="vector3">$space</output>
  </node>

  <node type="mx_texcoord" doc="A UV set.">
    <option name="index">
      <choice name="0">@uv0</choice>
      <choice name="1">@uv1</choice>
      <choice name="2">@uv2</choice>
      <choice name="3">@uv3</choice>
    </option>
    <output name="out" type="vector3">$index</output>
  </node>

  <node type="mx_geomcolor" doc="The mesh's colour.">
    <option name="index" choices="0"/>
    <output name="out" type="vector4">@vertex_color</output>
  </node>

  <node type="mx_viewdirection" doc="The unit vector away from the camera.">
    <option name="space">
      <choice name="world">@world_view_direction</choice>
      <choice name="object">@object_view_direction</choice>
      <choice name="model">@object_view_direction</choice>
    </option>
    <output name="out" type="vector3">-$space</output>
  </node>

  <node type="mx_facingratio" doc="1 where the surface faces the camera, 0 at its outline.">
    <input name="viewdirection" type="vector3" code="-@world_view_direction"/>
    <input name="normal" type="vector3" value="@world_normal"/>
    <input name="faceforward" type="bool" value="true"/>
    <input name="invert" type="bool" value="false"/>
    <local name="cosine" type="float">-dot($viewdirection, $normal)</local>
    <local name="facing" type="float">$faceforward ? abs($cosine) : $cosine</local>
    <output name="out" type="float">$invert ? 1.0 - $facing : $facing</output>
  </node>

  <node type="mx_time" doc="Seconds since the start; `fps` has no say.">
    <input name="fps" type="float" value="24"/>
    <output name="out" type="float">@time</output>
  </node>

  <node type="mx_frame" doc="Frames since the start, at 24 a second.">
    <output name="out" type="float">@time * 24.0</output>
  </node>

  <node type="mx_normalmap" include="nodes/materialx/normal.hlsl" doc="A normal from its encoding in 0 to 1.">
    <input name="in" type="vector3" value="0.5 0.5 1"/>
    <input name="scale" type="vector2" value="1"/>
    <input name="normal" type="vector3" value="@world_normal"/>
    <input name="tangent" type="vector3" value="@world_tangent"/>
    <input name="bitangent" type="vector3" value="@world_bitangent"/>
    <option name="space">
      <choice name="tangent">MxNormalMap($in, $scale, $tangent, $bitangent, $normal)</choice>
      <choice name="object">SafeNormalize($in * 2.0 - 1.0)</choice>
    </option>
    <output name="out" type="vector3">$space</output>
  </node>

  <node type="mx_heighttonormal" stage="fragment" include="nodes/materialx/normal.hlsl"
        doc="The texel that a normal map of these heights would have.">
    <input name="in" type="float"/>
    <input name="scale" type="float" value="1"/>
    <input name="texcoord" type="vector2" value="@uv0"/>
    <output name="out" type="vector3">MxHeightToNormal($in, $scale, $texcoord)</output>
  </node>

  <node type="mx_bump" stage="fragment" include="nodes/materialx/normal.hlsl" doc="The world normal of a raised surface.">
    <input name="height" type="float"/>
    <input name="scale" type="float" value="1"/>
    <input name="normal" type="vector3" value="@world_normal"/>
    <input name="tangent" type="vector3" value="@world_tangent"/>
    <input name="bitangent" type="vector3" value="@world_bitangent"/>
    <output name="out" type="vector3">
      MxNormalMap(MxHeightToNormal($height, 1.0, @uv0.xy), $scale.xx, $tangent, $bitangent, $normal)
    </output>
  </node>

  <node type="mx_tangent_normal" doc="A world normal from one in tangent space.">
    <input name="in" type="vector3" value="0 0 1"/>
    <output name="out" type="vector3">SafeNormalize(mul($in, @tangent_frame))</output>
  </node>

  <node type="mx_unlit_layers" doc="The outputs of the unlit surface.">
    <input name="emission" type="float" value="1"/>
    <input name="emission_color" type="vector3" value="1"/>
    <input name="transmission" type="float"/>
    <input name="transmission_color" type="vector3" value="1"/>
    <input name="opacity" type="float" value="1"/>
    <output name="base_color" type="vector3">$emission * $emission_color</output>
    <output name="alpha" type="float">$opacity * (1.0 - $transmission * dot($transmission_color, (float3)(1.0 / 3.0)))</output>
  </node>

  <node type="mx_layers" include="nodes/materialx/vector.hlsl"
        doc="The outputs of the lit surface, in the specular workflow, from the layers that MaterialX's surfaces share.">
    <input name="base" type="float" value="1"/>
    <input name="color" type="vector3" value="0.8"/>
    <input name="metalness" type="float"/>
    <input name="metal_weight" type="float" value="1"/>
    <input name="specular_weight" type="float" value="1"/>
    <input name="specular_color" type="vector3" value="1"/>
    <input name="roughness" type="float"/>
    <input name="ior" type="float" value="1.5"/>
    <input name="transmission" type="float"/>
    <input name="transmission_color" type="vector3" value="1"/>
    <input name="subsurface" type="float"/>
    <input name="subsurface_color" type="vector3" value="1"/>
    <input name="sheen" type="float"/>
    <input name="sheen_color" type="vector3" value="1"/>
    <input name="coat" type="float"/>
    <input name="coat_color" type="vector3" value="1"/>
    <input name="coat_roughness" type="float"/>
    <input name="emission_weight" type="float" value="1"/>
    <input name="emission_color" type="vector3"/>
    <input name="opacity" type="float" value="1"/>
    <input name="normal" type="vector3" value="@world_normal"/>
    <!-- A flag for each layer keeps the code of the others out of the shader. -->
    <flag name="scatters" true="lerp($base * $color, $subsurface_color, $subsurface)" false="$base * $color"/>
    <flag name="coated" true=" * lerp((float3)1.0, $coat_color, saturate($coat))" false=""/>
    <flag name="fuzzy" true="lerp($diffuse, $sheen_color, saturate($sheen) * $rim)" false="$diffuse"/>
    <!-- With transmission the library scales only the diffuse light by alpha, so opacity must fade the rest here. -->
    <flag name="transmits" true=" * saturate($opacity)" false=""/>
    <local name="amplitude" type="float">($ior - 1.0) / ($ior + 1.0)</local>
    <local name="head_on" type="vector3">saturate($specular_weight * $specular_color * ($amplitude * $amplitude))</local>
    <local name="entering" type="float">(1.0 - saturate($metalness)) * (1.0 + MxSmallest(-$head_on))</local>
    <local name="clear" type="float">dot(saturate($transmission_color), (float3)(1.0 / 3.0))</local>
    <local name="blocked" type="float">
      <case when="transmits=true">1.0 - $entering * saturate($transmission) * $clear</case>
      1.0
    </local>
    <local name="diffuse" type="vector3">
      <case when="transmits=true">$entering * lerp($scatters, max($transmission_color - $clear, 0.0), saturate($transmission))$coated</case>
      $entering * $scatters$coated
    </local>
    <local name="rim" type="float">pow(1.0 - saturate(dot(SafeNormalize($normal), @world_view_direction)), 2.0)</local>
    <!-- The library scales the base colour by what the specular colour leaves, which is done here already. -->
    <output name="base_color" type="vector3">$fuzzy / max((1.0 + MxSmallest(-$specular)) * $blocked, 0.001)</output>
    <output name="specular" type="vector3">
      lerp($head_on, saturate($base * $color * $metal_weight), saturate($metalness))$coated$transmits
    </output>
    <output name="smoothness" type="float">1.0 - $roughness</output>
    <output name="emission" type="vector3">$emission_weight * $emission_color$coated$transmits</output>
    <output name="alpha" type="float">$opacity * $blocked</output>
    <output name="coat_mask" type="float">$coat$transmits</output>
    <output name="coat_smoothness" type="float">1.0 - $coat_roughness</output>
  </node>
</nodes>
