<nodes category="MaterialX vectors and matrices">
  <node type="mx_normalize" doc="The vector at length 1.">
    <input name="in" type="dynamic"/>
    <output name="out" type="dynamic">normalize($in)</output>
  </node>

  <node type="mx_magnitude" doc="The length.">
    <input name="in" type="dynamic"/>
    <output name="out" type="float">length($in)</output>
  </node>

  <node type="mx_distance" doc="The distance between two points.">
    <input name="in1" type="dynamic"/>
    <input name="in2" type="dynamic"/>
    <output name="out" type="float">length($in1 - $in2)</output>
  </node>

  <node type="mx_dotproduct" doc="The dot product.">
    <input name="in1" type="dynamic"/>
    <input name="in2" type="dynamic"/>
    <output name="out" type="float">dot($in1, $in2)</output>
  </node>

  <node type="mx_crossproduct" doc="The cross product.">
    <input name="in1" type="vector3"/>
    <input name="in2" type="vector3"/>
    <output name="out" type="vector3">cross($in1, $in2)</output>
  </node>

  <node type="mx_mincomponent" include="nodes/materialx/vector.hlsl" doc="The smallest component.">
    <input name="in" type="dynamic"/>
    <output name="out" type="float">MxSmallest($in)</output>
  </node>

  <node type="mx_maxcomponent" include="nodes/materialx/vector.hlsl" doc="The largest component.">
    <input name="in" type="dynamic"/>
    <output name="out" type="float">-MxSmallest(-$in)</output>
  </node>

  <node type="mx_reflect" doc="The ray after a mirror.">
    <input name="in" type="vector3" value="1 0 0"/>
    <input name="normal" type="vector3" value="@world_normal"/>
    <output name="out" type="vector3">reflect($in, $normal)</output>
  </node>

  <node type="mx_refract" doc="The bent ray. `ior` is the index before the surface over that behind it.">
    <input name="in" type="vector3" value="1 0 0"/>
    <input name="normal" type="vector3" value="@world_normal"/>
    <input name="ior" type="float" value="1"/>
    <output name="out" type="vector3">refract($in, $normal, $ior)</output>
  </node>

  <node type="mx_rotate2d" include="nodes/vector.hlsl" doc="Turns a vector clockwise by degrees.">
    <input name="in" type="vector2"/>
    <input name="amount" type="float"/>
    <output name="out" type="vector2">NodeTurn($in, -radians($amount))</output>
  </node>

  <node type="mx_rotate3d" include="nodes/vector.hlsl" doc="The same about an axis: about z, x turns to -y.">
    <input name="in" type="vector3"/>
    <input name="amount" type="float"/>
    <input name="axis" type="vector3" value="0 1 0"/>
    <output name="out" type="vector3">NodeRotateAboutAxis($in, $axis, -radians($amount))</output>
  </node>

  <node type="mx_place2d" include="nodes/materialx/vector.hlsl" doc="The UV at which to read a placed pattern.">
    <input name="texcoord" type="vector2"/>
    <input name="pivot" type="vector2"/>
    <input name="scale" type="vector2" value="1"/>
    <input name="rotate" type="float"/>
    <input name="offset" type="vector2"/>
    <input name="operationorder" type="float"/>
    <output name="out" type="vector2">MxPlace($texcoord, $pivot, 1.0 / $scale, $rotate, $offset, $operationorder)</output>
  </node>

  <node type="mx_UsdTransform2d" include="nodes/vector.hlsl" doc="Scales, turns counter-clockwise, then moves.">
    <input name="in" type="vector2"/>
    <input name="rotation" type="float"/>
    <input name="scale" type="vector2" value="1"/>
    <input name="translation" type="vector2"/>
    <output name="out" type="vector2">NodeTurn($in * $scale, radians($rotation)) + $translation</output>
  </node>

  <node type="mx_transformpoint" doc="A point in another space.">
    <input name="in" type="vector3"/>
    <option name="fromspace" choices="same model object world"/>
    <option name="tospace" choices="same model object world"/>
    <output name="out" type="vector3">
      <case when="fromspace=model|object tospace=world">TransformObjectToWorld($in)</case>
      <case when="fromspace=world tospace=model|object">TransformWorldToObject($in)</case>
      $in
    </output>
  </node>

  <node type="mx_transformvector" doc="A vector in another space, scaled with it.">
    <input name="in" type="vector3"/>
    <option name="fromspace" choices="same model object world"/>
    <option name="tospace" choices="same model object world"/>
    <output name="out" type="vector3">
      <case when="fromspace=model|object tospace=world">TransformObjectToWorldDir($in, false)</case>
      <case when="fromspace=world tospace=model|object">TransformWorldToObjectDir($in, false)</case>
      $in
    </output>
  </node>

  <node type="mx_transformnormal" doc="A unit normal in another space.">
    <input name="in" type="vector3" value="0 0 1"/>
    <option name="fromspace" choices="same model object world"/>
    <option name="tospace" choices="same model object world"/>
    <output name="out" type="vector3">
      <case when="fromspace=model|object tospace=world">TransformObjectToWorldNormal($in)</case>
      <case when="fromspace=world tospace=model|object">TransformWorldToObjectNormal($in)</case>
      SafeNormalize($in)
    </output>
  </node>

  <node type="mx_transformmatrix" doc="A row vector times a matrix.">
    <input name="in" type="vector3"/>
    <input name="mat" type="matrix3"/>
    <output name="out" type="vector3">mul($in, $mat)</output>
  </node>

  <node type="mx_transformmatrix:point" doc="A point times a matrix whose last row moves it.">
    <input name="in" type="vector3"/>
    <input name="mat" type="matrix4"/>
    <output name="out" type="vector3">mul(float4($in, 1.0), $mat).xyz</output>
  </node>

  <node type="mx_transformmatrix:vector2" doc="The same in the plane.">
    <input name="in" type="vector2"/>
    <input name="mat" type="matrix3"/>
    <output name="out" type="vector2">mul(float3($in, 1.0), $mat).xy</output>
  </node>

  <node type="mx_transformmatrix:vector4" doc="A row vector times a matrix.">
    <input name="in" type="vector4"/>
    <input name="mat" type="matrix4"/>
    <output name="out" type="vector4">mul($in, $mat)</output>
  </node>

  <node type="mx_add:matrix" doc="The sum of two matrices.">
    <input name="in1" type="dynamic_matrix"/>
    <input name="in2" type="dynamic_matrix" value="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"/>
    <output name="out" type="dynamic_matrix">$in1 + $in2</output>
  </node>

  <node type="mx_add:matrix_number" doc="Adds a number to every element.">
    <input name="in1" type="dynamic_matrix"/>
    <input name="in2" type="float"/>
    <output name="out" type="dynamic_matrix">$in1 + $in2</output>
  </node>

  <node type="mx_subtract:matrix" doc="The difference of two matrices.">
    <input name="in1" type="dynamic_matrix"/>
    <input name="in2" type="dynamic_matrix" value="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"/>
    <output name="out" type="dynamic_matrix">$in1 - $in2</output>
  </node>

  <node type="mx_subtract:matrix_number" doc="Takes a number from every element.">
    <input name="in1" type="dynamic_matrix"/>
    <input name="in2" type="float"/>
    <output name="out" type="dynamic_matrix">$in1 - $in2</output>
  </node>

  <node type="mx_multiply:matrix" doc="The matrix that does in1, then in2.">
    <input name="in1" type="dynamic_matrix"/>
    <input name="in2" type="dynamic_matrix"/>
    <output name="out" type="dynamic_matrix">mul($in1, $in2)</output>
  </node>

  <node type="mx_divide:matrix" include="nodes/materialx/vector.hlsl" doc="in1 times the inverse of in2.">
    <input name="in1" type="dynamic_matrix"/>
    <input name="in2" type="dynamic_matrix"/>
    <output name="out" type="dynamic_matrix">mul($in1, MxInverse($in2))</output>
  </node>

  <node type="mx_invertmatrix" include="nodes/materialx/vector.hlsl" doc="The inverse.">
    <input name="in" type="dynamic_matrix"/>
    <output name="out" type="dynamic_matrix">MxInverse($in)</output>
  </node>

  <node type="mx_transpose" doc="Rows become columns.">
    <input name="in" type="dynamic_matrix"/>
    <output name="out" type="dynamic_matrix">transpose($in)</output>
  </node>

  <node type="mx_determinant" doc="The determinant.">
    <input name="in" type="dynamic_matrix"/>
    <output name="out" type="float">determinant($in)</output>
  </node>

  <node type="mx_creatematrix" doc="A 3 by 3 matrix from its rows.">
    <input name="in1" type="vector3" value="1 0 0"/>
    <input name="in2" type="vector3" value="0 1 0"/>
    <input name="in3" type="vector3" value="0 0 1"/>
    <output name="out" type="matrix3">float3x3($in1, $in2, $in3)</output>
  </node>

  <node type="mx_creatematrix:axes" doc="A 4 by 4 matrix from three axes and an origin.">
    <input name="in1" type="vector3" value="1 0 0"/>
    <input name="in2" type="vector3" value="0 1 0"/>
    <input name="in3" type="vector3" value="0 0 1"/>
    <input name="in4" type="vector3"/>
    <output name="out" type="matrix4">
      float4x4(float4($in1, 0.0), float4($in2, 0.0), float4($in3, 0.0), float4($in4, 1.0))
    </output>
  </node>

  <node type="mx_creatematrix:rows" doc="A 4 by 4 matrix from its rows.">
    <input name="in1" type="vector4" value="1 0 0 0"/>
    <input name="in2" type="vector4" value="0 1 0 0"/>
    <input name="in3" type="vector4" value="0 0 1 0"/>
    <input name="in4" type="vector4" value="0 0 0 1"/>
    <output name="out" type="matrix4">float4x4($in1, $in2, $in3, $in4)</output>
  </node>
</nodes>
