<nodes category="Normals">
  <node type="normal_blend" unity="NormalBlendNode" doc="Lays one tangent-space normal over another.">
    <input name="a" type="vector3" value="0 0 1" slot="0"/>
    <input name="b" type="vector3" value="0 0 1" slot="1"/>
    <option name="mode" field="m_BlendMode">
      <choice name="default">SafeNormalize(float3($a.xy + $b.xy, $a.z * $b.z))</choice>
      <choice name="reoriented" include="nodes/normal.hlsl">NodeReorientNormal($a, $b)</choice>
    </option>
    <output name="out" type="vector3" slot="2">$mode</output>
  </node>

  <node type="normal_from_height" unity="NormalFromHeightNode" stage="fragment" include="nodes/normal.hlsl"
        doc="The normal of a surface that is raised by the input.">
    <input name="in" type="float" slot="0"/>
    <input name="strength" type="float" value="0.01" slot="2"/>
    <option name="space" field="m_OutputSpace">
      <choice name="tangent">normalize(mul($world, @inverse_tangent_frame))</choice>
      <choice name="world">$world</choice>
    </option>
    <local name="world" type="vector3">NodeNormalFromHeight($in, $strength, @world_position, @world_normal)</local>
    <output name="out" type="vector3" slot="1">$space</output>
  </node>

  <node type="normal_from_texture" unity="NormalFromTextureNode" stage="fragment" include="nodes/normal.hlsl"
        doc="A tangent-space normal from the heights in a texture's red.">
    <input name="texture" type="texture2d" slot="0"/>
    <input name="uv" type="vector2" value="@uv0" slot="1"/>
    <input name="sampler" type="sampler" code="$texture.sampler" slot="2"/>
    <input name="offset" type="float" value="0.5" slot="3"/>
    <input name="strength" type="float" value="8" slot="4"/>
    <output name="out" type="vector3" slot="5">
      NodeNormalFromTexture($texture, $sampler, $uv$texture.tiled, $offset, $strength)
    </output>
  </node>

  <node type="normal_reconstruct_z" unity="NormalReconstructZNode" doc="The unit normal with this x and y.">
    <input name="in" type="vector2" slot="0"/>
    <output name="out" type="vector3" slot="2">normalize(float3($in, sqrt(1.0 - saturate(dot($in, $in)))))</output>
  </node>

  <node type="normal_strength" unity="NormalStrengthNode" doc="Flattens or steepens a tangent-space normal.">
    <input name="in" type="vector3" value="0 0 1" slot="0"/>
    <input name="strength" type="float" value="1" slot="1"/>
    <output name="out" type="vector3" slot="2">
      float3($in.xy * $strength, lerp(1.0, $in.z, saturate($strength)))
    </output>
  </node>

  <node type="normal_unpack" unity="NormalUnpackNode" doc="The normal in a normal map's texel.">
    <input name="in" type="vector4" slot="0"/>
    <option name="space" field="m_NormalMapSpace">
      <choice name="tangent">UnpackNormal</choice>
      <choice name="object">UnpackNormalRGB</choice>
    </option>
    <output name="out" type="vector3" slot="1">$space($in)</output>
  </node>
</nodes>
