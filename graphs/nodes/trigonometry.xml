<nodes category="Trigonometry and waves">
  <node type="sine" unity="SineNode" doc="The sine of an angle in radians.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">sin($in)</output>
  </node>

  <node type="cosine" unity="CosineNode" doc="The cosine.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">cos($in)</output>
  </node>

  <node type="tangent" unity="TangentNode" doc="The tangent.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">tan($in)</output>
  </node>

  <node type="arcsine" unity="ArcsineNode" doc="The angle with this sine.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">asin($in)</output>
  </node>

  <node type="arccosine" unity="ArccosineNode" doc="The angle with this cosine.">
    <input name="in" type="dynamic" value="1" slot="0"/>
    <output name="out" type="dynamic" slot="1">acos($in)</output>
  </node>

  <node type="arctangent" unity="ArctangentNode" doc="The angle with this tangent.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">atan($in)</output>
  </node>

  <node type="hyperbolic_sine" unity="HyperbolicSineNode" doc="sinh.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">sinh($in)</output>
  </node>

  <node type="hyperbolic_cosine" unity="HyperbolicCosineNode" doc="cosh.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">cosh($in)</output>
  </node>

  <node type="hyperbolic_tangent" unity="HyperbolicTangentNode" doc="tanh.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">tanh($in)</output>
  </node>

  <node type="degrees_to_radians" unity="DegreesToRadiansNode" doc="180 becomes pi.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">radians($in)</output>
  </node>

  <node type="radians_to_degrees" unity="RadiansToDegreesNode" doc="Pi becomes 180.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">degrees($in)</output>
  </node>

  <node type="arctangent2" unity="Arctangent2Node" doc="The angle of the point (x = b, y = a).">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" slot="1"/>
    <output name="out" type="dynamic" slot="2">atan2($a, $b)</output>
  </node>

  <node type="noise_sine_wave" unity="NoiseSineWaveNode" doc="A sine with noise between min_max.x and min_max.y added.">
    <input name="in" type="dynamic" slot="0"/>
    <input name="min_max" type="vector2" value="-0.5 0.5" slot="1"/>
    <flag name="per_component" default="true" true="$in" false="$in.x" since="1" before="false"/>
    <local name="angle" type="dynamic">$per_component</local>
    <local name="wave" type="dynamic">sin($angle)</local>
    <output name="out" type="dynamic" slot="2">
      $wave + $min_max.x + ($min_max.y - $min_max.x) * frac(43758.5453 * sin(91.2228 * ($wave - sin($angle + 1.0))))
    </output>
  </node>

  <node type="sawtooth_wave" unity="SawtoothWaveNode"
        doc="Rises from -1 to 1 once in each unit, through 0 at the integers.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">2.0 * ($in - floor($in + 0.5))</output>
  </node>

  <node type="square_wave" unity="SquareWaveNode" doc="1 in the first half of each unit, -1 in the second.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">1.0 - 2.0 * round(frac($in))</output>
  </node>

  <node type="triangle_wave" unity="TriangleWaveNode" doc="-1 at the integers, 1 halfway between.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">4.0 * abs($in - floor($in + 0.5)) - 1.0</output>
  </node>
</nodes>
