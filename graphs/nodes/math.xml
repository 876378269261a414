<nodes category="Math">
  <node type="add" unity="AddNode" doc="a + b.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" slot="1"/>
    <output name="out" type="dynamic" slot="2">$a + $b</output>
  </node>

  <node type="subtract" unity="SubtractNode" doc="a - b.">
    <input name="a" type="dynamic" value="1" slot="0"/>
    <input name="b" type="dynamic" value="1" slot="1"/>
    <output name="out" type="dynamic" slot="2">$a - $b</output>
  </node>

  <node type="multiply" unity="MultiplyNode" rule="multiply"
        doc="a times b by component; with a matrix on either side, the linear-algebra product.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="2" slot="1"/>
    <output name="out" type="dynamic" slot="2">$a * $b</output>
  </node>

  <node type="divide" unity="DivideNode" doc="a / b.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="2" slot="1"/>
    <output name="out" type="dynamic" slot="2">$a / $b</output>
  </node>

  <node type="power" unity="PowerNode" doc="a to the power of b; undefined for a negative a.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="2" slot="1"/>
    <output name="out" type="dynamic" slot="2">pow($a, $b)</output>
  </node>

  <node type="square_root" unity="SquareRootNode" doc="The square root.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">sqrt($in)</output>
  </node>

  <node type="absolute" unity="AbsoluteNode" doc="The value without its sign.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">abs($in)</output>
  </node>

  <node type="exponential" unity="ExponentialNode" doc="The base to the power of the input.">
    <input name="in" type="dynamic" slot="0"/>
    <option name="base" field="m_ExponentialBase">
      <choice name="e">exp</choice>
      <choice name="2">exp2</choice>
    </option>
    <output name="out" type="dynamic" slot="1">$base($in)</output>
  </node>

  <node type="log" unity="LogNode" doc="The logarithm.">
    <input name="in" type="dynamic" value="1" slot="0"/>
    <option name="base" field="m_LogBase">
      <choice name="e">log</choice>
      <choice name="2">log2</choice>
      <choice name="10">log10</choice>
    </option>
    <output name="out" type="dynamic" slot="1">$base($in)</output>
  </node>

  <node type="modulo" unity="ModuloNode" doc="The remainder of a / b, with the sign of a.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="1" slot="1"/>
    <output name="out" type="dynamic" slot="2">fmod($a, $b)</output>
  </node>

  <node type="negate" unity="NegateNode" doc="The opposite.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">-$in</output>
  </node>

  <node type="posterize" unity="PosterizeNode" doc="Rounds down to a multiple of 1 / steps.">
    <input name="in" type="dynamic" slot="0"/>
    <input name="steps" type="dynamic" value="4" slot="1"/>
    <output name="out" type="dynamic" slot="2">floor($in * $steps) / $steps</output>
  </node>

  <node type="reciprocal" unity="ReciprocalNode" doc="1 / in.">
    <input name="in" type="dynamic" value="1" slot="0"/>
    <option name="method" field="m_ReciprocalMethod" choices="default fast"/>
    <output name="out" type="dynamic" slot="1">1.0 / $in</output>
  </node>

  <node type="reciprocal_square_root" unity="ReciprocalSquareRootNode" doc="1 over the square root.">
    <input name="in" type="dynamic" value="1" slot="0"/>
    <output name="out" type="dynamic" slot="1">rsqrt($in)</output>
  </node>

  <node type="ddx" unity="DDXNode" stage="fragment" doc="The change from one pixel to the next on its right.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">ddx($in)</output>
  </node>

  <node type="ddy" unity="DDYNode" stage="fragment" doc="The change from one row of pixels to the next.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">ddy($in)</output>
  </node>

  <node type="ddxy" unity="DDXYNode" stage="fragment" doc="The sum of the sizes of both changes.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">fwidth($in)</output>
  </node>

  <node type="inverse_lerp" unity="InverseLerpNode" doc="How far t is on the way from a to b, unclamped.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="1" slot="1"/>
    <input name="t" type="dynamic" slot="2"/>
    <output name="out" type="dynamic" slot="3">($t - $a) / ($b - $a)</output>
  </node>

  <node type="lerp" unity="LerpNode" doc="From a at t = 0 to b at t = 1, unclamped.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="1" slot="1"/>
    <input name="t" type="dynamic" slot="2"/>
    <output name="out" type="dynamic" slot="3">lerp($a, $b, $t)</output>
  </node>

  <node type="smoothstep" unity="SmoothstepNode" doc="An S-curve from 0 at edge1 to 1 at edge2, whichever is larger.">
    <input name="edge1" type="dynamic" slot="0"/>
    <input name="edge2" type="dynamic" value="1" slot="1"/>
    <input name="in" type="dynamic" slot="2"/>
    <local name="t" type="dynamic">saturate(($in - $edge1) / ($edge2 - $edge1))</local>
    <output name="out" type="dynamic" slot="3">$t * $t * (3.0 - 2.0 * $t)</output>
  </node>
</nodes>
