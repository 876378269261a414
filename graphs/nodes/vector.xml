<nodes category="Vectors">
  <node type="length" unity="LengthNode" doc="The length.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="float" slot="1">length($in)</output>
  </node>

  <node type="normalize" unity="NormalizeNode" doc="The unit vector; undefined for zero.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">normalize($in)</output>
  </node>

  <node type="cross_product" unity="CrossProductNode" doc="The cross product.">
    <input name="a" type="vector3" slot="0"/>
    <input name="b" type="vector3" value="0 1 0" slot="1"/>
    <output name="out" type="vector3" slot="2">cross($a, $b)</output>
  </node>

  <node type="distance" unity="DistanceNode" doc="The distance between two points.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" slot="1"/>
    <output name="out" type="float" slot="2">distance($a, $b)</output>
  </node>

  <node type="dot_product" unity="DotProductNode" doc="The dot product.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="0 1 0 0" slot="1"/>
    <output name="out" type="float" slot="2">dot($a, $b)</output>
  </node>

  <node type="fresnel_effect" unity="FresnelNode"
        doc="0 where the surface faces the viewer, 1 where it is seen edge on.">
    <input name="normal" type="vector3" value="@world_normal" slot="0"/>
    <input name="view_dir" type="vector3" value="@world_view_direction" slot="1"/>
    <input name="power" type="float" value="1" slot="2"/>
    <output name="out" type="float" slot="3">
      pow(1.0 - saturate(dot(normalize($normal), normalize($view_dir))), $power)
    </output>
  </node>

  <node type="projection" unity="ProjectionNode" doc="The part of a along b.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="0 1 0 0" slot="1"/>
    <output name="out" type="dynamic" slot="2">$b * (dot($a, $b) / dot($b, $b))</output>
  </node>

  <node type="rejection" unity="RejectionNode" doc="The part of a across b.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="0 1 0 0" slot="1"/>
    <output name="out" type="dynamic" slot="2">$a - $b * (dot($a, $b) / dot($b, $b))</output>
  </node>

  <node type="reflection" unity="ReflectionNode" doc="The input mirrored in the plane with that normal.">
    <input name="in" type="dynamic" slot="0"/>
    <input name="normal" type="dynamic" value="0 1 0 0" slot="1"/>
    <output name="out" type="dynamic" slot="2">$in - 2.0 * dot($in, $normal) * $normal</output>
  </node>

  <node type="refract" unity="RefractNode" include="nodes/vector.hlsl"
        doc="The ray after it passes into the medium, and its strength. Safe mode does not reflect it at the critical angle.">
    <input name="incident" type="vector3" value="0 0 1" slot="0"/>
    <input name="normal" type="vector3" value="0 0 -1" slot="1"/>
    <input name="ior_source" type="float" value="1" slot="2"/>
    <input name="ior_medium" type="float" value="1.5" slot="3"/>
    <option name="mode" field="m_RefractMode" default="safe">
      <choice name="critical_angle">true</choice>
      <choice name="safe">false</choice>
    </option>
    <local name="ray" type="vector4">NodeRefract($incident, $normal, $ior_source, $ior_medium, $mode)</local>
    <output name="refracted" type="vector3" slot="4">$ray.xyz</output>
    <output name="intensity" type="float" slot="5">$ray.w</output>
  </node>

  <node type="rotate_about_axis" unity="RotateAboutAxisNode" include="nodes/vector.hlsl"
        doc="Turns a vector about an axis.">
    <input name="in" type="vector3" slot="0"/>
    <input name="axis" type="vector3" slot="1"/>
    <input name="rotation" type="float" slot="2"/>
    <option name="unit" field="m_Unit">
      <choice name="radians">$rotation</choice>
      <choice name="degrees">radians($rotation)</choice>
    </option>
    <output name="out" type="vector3" slot="3">NodeRotateAboutAxis($in, $axis, $unit)</output>
  </node>

  <node type="sphere_mask" unity="SphereMaskNode" doc="1 inside a sphere, fading to 0 outside it.">
    <input name="coords" type="dynamic" slot="0"/>
    <input name="center" type="dynamic" value="0.5" slot="1"/>
    <input name="radius" type="float" value="0.1" slot="2"/>
    <input name="hardness" type="float" value="0.8" slot="3"/>
    <output name="out" type="float" slot="4">
      1.0 - saturate((distance($coords, $center) - $radius) / (1.0 - $hardness))
    </output>
  </node>

  <node type="transform" unity="TransformNode"
        doc="From one coordinate space to another. `legacy` is Unity's node before version 2, which ignores `normalize`.">
    <input name="in" type="vector3" slot="0"/>
    <option name="from" field="m_Conversion.from" choices="object view world tangent absolute_world screen"/>
    <option name="to" field="m_Conversion.to" default="world" choices="object view world tangent absolute_world screen"/>
    <option name="kind" field="m_ConversionType" choices="position direction normal"/>
    <flag name="normalize" field="m_Normalize" default="true"/>
    <flag name="legacy" since="2" before="true"/>
    <local name="world" type="vector3">
      <case when="from=object kind=position">TransformObjectToWorld($in)</case>
      <case when="from=object kind=direction">TransformObjectToWorldDir($in, false)</case>
      <case when="from=object">TransformObjectToWorldNormal($in, false)</case>
      <case when="from=view kind=position">TransformViewToWorld($in)</case>
      <case when="from=view legacy=true to=tangent|absolute_world">TransformViewToWorld($in)</case>
      <case when="from=view kind=direction">TransformViewToWorldDir($in, false)</case>
      <case when="from=view">TransformViewToWorldNormal($in, false)</case>
      <case when="from=tangent legacy=true">mul($in, @tangent_frame)</case>
      <case when="from=tangent kind=position">mul(@inverse_tangent_frame, $in) + @world_position</case>
      <case when="from=tangent kind=direction">mul(@inverse_tangent_frame, $in)</case>
      <case when="from=tangent">mul($in, @tangent_frame)</case>
      <case when="from=screen kind=position">ComputeWorldSpacePosition($in.xy, $in.z, UNITY_MATRIX_I_VP)</case>
      <case when="from=screen">mul((float3x3)UNITY_MATRIX_I_VP, $in)</case>
      $in
    </local>
    <local name="result" type="vector3">
      <case when="from=$to">$in</case>
      <case when="to=object kind=position">TransformWorldToObject($world)</case>
      <case when="to=object kind=direction">TransformWorldToObjectDir($world, false)</case>
      <case when="to=object">TransformWorldToObjectNormal($world, false)</case>
      <case when="to=view kind=position">TransformWorldToView($world)</case>
      <case when="to=view kind=direction">TransformWorldToViewDir($world, false)</case>
      <case when="to=view">TransformWorldToViewNormal($world, false)</case>
      <case when="to=tangent legacy=true">mul($world, @inverse_tangent_frame)</case>
      <case when="to=tangent kind=position">mul(@tangent_frame, $world - @world_position)</case>
      <case when="to=tangent kind=direction">mul(@tangent_frame, $world)</case>
      <case when="to=tangent">mul($world, @inverse_tangent_frame)</case>
      <case when="to=screen kind=position" include="nodes/vector.hlsl">NodeWorldToScreen($world)</case>
      <case when="to=screen">mul((float3x3)UNITY_MATRIX_VP, $world)</case>
      $world
    </local>
    <output name="out" type="vector3" slot="1">
      <case when="from=$to legacy=true">$in</case>
      <case when="legacy=true to=tangent">normalize($result)</case>
      <case when="legacy=true kind=direction from=object">normalize($result)</case>
      <case when="legacy=true kind=direction to=object">normalize($result)</case>
      <case when="legacy=true kind=direction from=tangent to=world">normalize($result)</case>
      <case when="legacy=false kind=direction|normal normalize=true">SafeNormalize($result)</case>
      $result
    </output>
  </node>
</nodes>
