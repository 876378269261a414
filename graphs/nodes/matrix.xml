<nodes category="Matrices">
  <node type="matrix2" unity="Matrix2Node" doc="A 2 by 2 matrix from its rows.">
    <input name="row0" type="vector2" value="1 0" field="m_Row0"/>
    <input name="row1" type="vector2" value="0 1" field="m_Row1"/>
    <output name="out" type="matrix2" slot="0">float2x2($row0, $row1)</output>
  </node>

  <node type="matrix3" unity="Matrix3Node" doc="A 3 by 3 matrix from its rows.">
    <input name="row0" type="vector3" value="1 0 0" field="m_Row0"/>
    <input name="row1" type="vector3" value="0 1 0" field="m_Row1"/>
    <input name="row2" type="vector3" value="0 0 1" field="m_Row2"/>
    <output name="out" type="matrix3" slot="0">float3x3($row0, $row1, $row2)</output>
  </node>

  <node type="matrix4" unity="Matrix4Node" doc="A 4 by 4 matrix from its rows.">
    <input name="row0" type="vector4" value="1 0 0 0" field="m_Row0"/>
    <input name="row1" type="vector4" value="0 1 0 0" field="m_Row1"/>
    <input name="row2" type="vector4" value="0 0 1 0" field="m_Row2"/>
    <input name="row3" type="vector4" value="0 0 0 1" field="m_Row3"/>
    <output name="out" type="matrix4" slot="0">float4x4($row0, $row1, $row2, $row3)</output>
  </node>

  <node type="matrix_construction" unity="MatrixConstructionNode"
        doc="A matrix from its rows or columns, and its upper left parts.">
    <input name="m0" type="vector4" slot="0"/>
    <input name="m1" type="vector4" slot="1"/>
    <input name="m2" type="vector4" slot="2"/>
    <input name="m3" type="vector4" slot="3"/>
    <option name="axis" field="m_Axis">
      <choice name="row">float4x4($m0, $m1, $m2, $m3)</choice>
      <choice name="column">transpose(float4x4($m0, $m1, $m2, $m3))</choice>
    </option>
    <output name="matrix4x4" type="matrix4" slot="4">$axis</output>
    <output name="matrix3x3" type="matrix3" slot="5">$matrix4x4</output>
    <output name="matrix2x2" type="matrix2" slot="6">$matrix4x4</output>
  </node>

  <node type="matrix_determinant" unity="MatrixDeterminantNode" doc="The determinant.">
    <input name="in" type="dynamic_matrix" slot="0"/>
    <output name="out" type="float" slot="1">determinant($in)</output>
  </node>

  <node type="matrix_transpose" unity="MatrixTransposeNode" doc="Rows become columns.">
    <input name="in" type="dynamic_matrix" slot="0"/>
    <output name="out" type="dynamic_matrix" slot="1">transpose($in)</output>
  </node>

  <node type="matrix_split" unity="MatrixSplitNode" doc="The rows or columns; 0 for those that the matrix lacks.">
    <input name="in" type="dynamic_matrix" slot="0"/>
    <option name="axis" field="m_Axis">
      <choice name="row">$in</choice>
      <choice name="column">transpose($in)</choice>
    </option>
    <local name="lines" type="dynamic_matrix">$axis</local>
    <output name="m0" type="dynamic" slot="1">$lines[0]</output>
    <output name="m1" type="dynamic" slot="2">$lines[1]</output>
    <output name="m2" type="dynamic" slot="3">$lines[2]</output>
    <output name="m3" type="dynamic" slot="4">$lines[3]</output>
  </node>

  <node type="transformation_matrix" unity="TransformationMatrixNode" doc="A matrix of the object or the camera.">
    <option name="matrix" field="m_MatrixType">
      <choice name="model">GetObjectToWorldMatrix()</choice>
      <choice name="inverse_model">GetWorldToObjectMatrix()</choice>
      <choice name="view">UNITY_MATRIX_V</choice>
      <choice name="inverse_view">UNITY_MATRIX_I_V</choice>
      <choice name="projection">UNITY_MATRIX_P</choice>
      <choice name="inverse_projection">UNITY_MATRIX_I_P</choice>
      <choice name="view_projection">UNITY_MATRIX_VP</choice>
      <choice name="inverse_view_projection">UNITY_MATRIX_I_VP</choice>
    </option>
    <output name="out" type="matrix4" slot="0">$matrix</output>
  </node>
</nodes>
