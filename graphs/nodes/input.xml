<nodes category="Values and geometry">
  <node type="float" unity="Vector1Node" doc="A number.">
    <input name="x" type="float" slot="1"/>
    <output name="out" type="float" slot="0">$x</output>
  </node>

  <node type="vector2" unity="Vector2Node" doc="A vector from its components.">
    <input name="x" type="float" slot="1"/>
    <input name="y" type="float" slot="2"/>
    <output name="out" type="vector2" slot="0">float2($x, $y)</output>
  </node>

  <node type="vector3" unity="Vector3Node" doc="A vector from its components.">
    <input name="x" type="float" slot="1"/>
    <input name="y" type="float" slot="2"/>
    <input name="z" type="float" slot="3"/>
    <output name="out" type="vector3" slot="0">float3($x, $y, $z)</output>
  </node>

  <node type="vector4" unity="Vector4Node" doc="A vector from its components.">
    <input name="x" type="float" slot="1"/>
    <input name="y" type="float" slot="2"/>
    <input name="z" type="float" slot="3"/>
    <input name="w" type="float" slot="4"/>
    <output name="out" type="vector4" slot="0">float4($x, $y, $z, $w)</output>
  </node>

  <node type="boolean" unity="BooleanNode" doc="True or false.">
    <input name="value" type="bool" field="m_Value"/>
    <output name="out" type="bool" slot="0">$value</output>
  </node>

  <node type="integer" unity="IntegerNode" doc="A whole number, as a float.">
    <input name="value" type="float" field="m_Value"/>
    <output name="out" type="float" slot="0">$value</output>
  </node>

  <node type="slider" unity="SliderNode" doc="A number.">
    <input name="value" type="float" field="m_Value.x"/>
    <output name="out" type="float" slot="0">$value</output>
  </node>

  <node type="color" unity="ColorNode" doc="A colour, such as `srgb 1 0.5 0 1`.">
    <input name="value" type="vector4"/>
    <output name="out" type="vector4" slot="0">$value</output>
  </node>

  <node type="constant" unity="ConstantNode" doc="A constant of mathematics.">
    <option name="constant" field="m_constant">
      <choice name="pi">3.1415926</choice>
      <choice name="tau">6.2831853</choice>
      <choice name="phi">1.618034</choice>
      <choice name="e">2.718282</choice>
      <choice name="sqrt2">1.414214</choice>
    </option>
    <output name="out" type="float" slot="0">$constant</output>
  </node>

  <node type="time" unity="TimeNode" doc="Seconds since the start, their sine and cosine, and the length of a frame.">
    <output name="time" type="float" slot="0">_TimeParameters.x</output>
    <output name="sine_time" type="float" slot="1">_TimeParameters.y</output>
    <output name="cosine_time" type="float" slot="2">_TimeParameters.z</output>
    <output name="delta_time" type="float" slot="3">unity_DeltaTime.x</output>
    <output name="smooth_delta" type="float" slot="4">unity_DeltaTime.z</output>
  </node>

  <node type="dielectric_specular" unity="DielectricSpecularNode" doc="How much a non-metal reflects head on.">
    <input name="range" type="float" value="0.5" field="m_Material.range"/>
    <input name="ior" type="float" value="1" field="m_Material.indexOfRefraction"/>
    <option name="material" field="m_Material.type">
      <choice name="common">lerp(0.034, 0.048, $range)</choice>
      <choice name="rusted_metal">0.030</choice>
      <choice name="water">0.020</choice>
      <choice name="ice">0.018</choice>
      <choice name="glass">0.040</choice>
      <choice name="custom">($ior - 1.0) * ($ior - 1.0) / (($ior + 1.0) * ($ior + 1.0))</choice>
    </option>
    <output name="out" type="float" slot="0">$material</output>
  </node>

  <node type="metal_reflectance" unity="MetalReflectanceNode" doc="The colour of a metal, seen head on.">
    <option name="material" field="m_Material">
      <choice name="iron">float3(0.560, 0.570, 0.580)</choice>
      <choice name="silver">float3(0.972, 0.960, 0.915)</choice>
      <choice name="aluminium">float3(0.913, 0.921, 0.925)</choice>
      <choice name="gold">float3(1.000, 0.766, 0.336)</choice>
      <choice name="copper">float3(0.955, 0.637, 0.538)</choice>
      <choice name="chromium">float3(0.550, 0.556, 0.554)</choice>
      <choice name="nickel">float3(0.660, 0.609, 0.526)</choice>
      <choice name="titanium">float3(0.542, 0.497, 0.449)</choice>
      <choice name="cobalt">float3(0.662, 0.655, 0.634)</choice>
      <choice name="platinum">float3(0.672, 0.637, 0.585)</choice>
    </option>
    <output name="out" type="vector3" slot="0">$material</output>
  </node>

  <node type="position" unity="PositionNode" doc="Where the vertex or pixel is.">
    <option name="space" field="m_Space" default="world">
      <choice name="object">@object_position</choice>
      <choice name="view">@view_position</choice>
      <choice name="world">@world_position</choice>
      <choice name="tangent">@tangent_position</choice>
      <choice name="absolute_world">@world_position</choice>
    </option>
    <output name="out" type="vector3" slot="0">$space</output>
  </node>

  <node type="normal_vector" unity="NormalVectorNode" doc="The unit normal.">
    <option name="space" field="m_Space" default="world">
      <choice name="object">@object_normal</choice>
      <choice name="view">@view_normal</choice>
      <choice name="world">@world_normal</choice>
      <choice name="tangent">@tangent_normal</choice>
    </option>
    <output name="out" type="vector3" slot="0">$space</output>
  </node>

  <node type="tangent_vector" unity="TangentVectorNode" doc="The tangent.">
    <option name="space" field="m_Space" default="world">
      <choice name="object">@object_tangent</choice>
      <choice name="view">@view_tangent</choice>
      <choice name="world">@world_tangent</choice>
      <choice name="tangent">@tangent_tangent</choice>
    </option>
    <output name="out" type="vector3" slot="0">$space</output>
  </node>

  <node type="bitangent_vector" unity="BitangentVectorNode" doc="The bitangent.">
    <option name="space" field="m_Space" default="world">
      <choice name="object">@object_bitangent</choice>
      <choice name="view">@view_bitangent</choice>
      <choice name="world">@world_bitangent</choice>
      <choice name="tangent">@tangent_bitangent</choice>
    </option>
    <output name="out" type="vector3" slot="0">$space</output>
  </node>

  <node type="view_direction" unity="ViewDirectionNode"
        doc="The unit vector toward the camera. Unity's node of version 0 has `normalize` off, and so the distance as its length.">
    <option name="space" field="m_Space" default="world">
      <choice name="object">@object_view_direction</choice>
      <choice name="view">@view_view_direction</choice>
      <choice name="world">@world_view_direction</choice>
      <choice name="tangent">@tangent_view_direction</choice>
    </option>
    <flag name="normalize" default="true" since="1" before="false"/>
    <output name="out" type="vector3" slot="0">
      <case when="normalize=false space=view">IN.ViewSpaceViewVector</case>
      <case when="normalize=false space=world">IN.WorldSpaceViewVector</case>
      <case when="normalize=false space=tangent">IN.TangentSpaceViewVector</case>
      $space
    </output>
  </node>

  <node type="view_vector" unity="ViewVectorNode" doc="The way from the surface to the camera.">
    <option name="space" field="m_Space" default="world">
      <choice name="object">IN.ObjectSpaceViewVector</choice>
      <choice name="view">IN.ViewSpaceViewVector</choice>
      <choice name="world">IN.WorldSpaceViewVector</choice>
      <choice name="tangent">IN.TangentSpaceViewVector</choice>
    </option>
    <output name="out" type="vector3" slot="0">$space</output>
  </node>

  <node type="screen_position" unity="ScreenPositionNode"
        doc="Where the point is on the screen; see the built-in values.">
    <option name="mode" field="m_ScreenSpaceType">
      <choice name="default">@screen_position</choice>
      <choice name="raw">@raw_screen_position</choice>
      <choice name="center">@center_screen_position</choice>
      <choice name="tiled">@tiled_screen_position</choice>
      <choice name="pixel">@pixel_screen_position</choice>
    </option>
    <output name="out" type="vector4" slot="0">$mode</output>
  </node>

  <node type="uv" unity="UVNode" doc="A UV set of the mesh.">
    <option name="channel" field="m_OutputChannel">
      <choice name="0">@uv0</choice>
      <choice name="1">@uv1</choice>
      <choice name="2">@uv2</choice>
      <choice name="3">@uv3</choice>
      <choice name="4">@uv4</choice>
      <choice name="5">@uv5</choice>
      <choice name="6">@uv6</choice>
      <choice name="7">@uv7</choice>
    </option>
    <output name="out" type="vector4" slot="0">$channel</output>
  </node>

  <node type="vertex_color" unity="VertexColorNode" doc="The mesh's colour.">
    <output name="out" type="vector4" slot="0">@vertex_color</output>
  </node>

  <node type="vertex_id" unity="VertexIDNode" stage="vertex" doc="The vertex's index.">
    <output name="out" type="float" slot="0">float(IN.VertexID)</output>
  </node>

  <node type="instance_id" unity="InstanceIDNode" doc="The instance's index; 0 without instancing.">
    <output name="out" type="float" slot="0">float(IN.InstanceID)</output>
  </node>

  <node type="is_front_face" unity="IsFrontFaceNode" stage="fragment" doc="True on the front of a triangle.">
    <output name="out" type="bool" slot="0">IN.FaceSign > 0.5</output>
  </node>

  <node type="compute_deformation" unity="ComputeDeformNode" stage="vertex"
        doc="The vertex in object space, which the pass has already skinned.">
    <output name="deformed_position" type="vector3" slot="0">@object_position</output>
    <output name="deformed_normal" type="vector3" slot="1">@object_normal</output>
    <output name="deformed_tangent" type="vector3" slot="2">@object_tangent</output>
  </node>

  <node type="linear_blend_skinning" unity="LinearBlendSkinningNode" stage="vertex"
        doc="Passes its inputs on, since the pass has already skinned the vertex.">
    <input name="vertex_position" type="vector3" value="@object_position" slot="0"/>
    <input name="vertex_normal" type="vector3" value="@object_normal" slot="1"/>
    <input name="vertex_tangent" type="vector3" value="@object_tangent" slot="2"/>
    <output name="skinned_position" type="vector3" slot="3">$vertex_position</output>
    <output name="skinned_normal" type="vector3" slot="4">$vertex_normal</output>
    <output name="skinned_tangent" type="vector3" slot="5">$vertex_tangent</output>
  </node>
</nodes>
