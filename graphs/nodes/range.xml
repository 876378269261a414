<nodes category="Range and rounding">
  <node type="clamp" unity="ClampNode" doc="Keeps the input between min and max.">
    <input name="in" type="dynamic" slot="0"/>
    <input name="min" type="dynamic" slot="1"/>
    <input name="max" type="dynamic" value="1" slot="2"/>
    <output name="out" type="dynamic" slot="3">min(max($in, $min), $max)</output>
  </node>

  <node type="fraction" unity="FractionNode" doc="What is left above the floor.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">frac($in)</output>
  </node>

  <node type="maximum" unity="MaximumNode" doc="The larger.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" slot="1"/>
    <output name="out" type="dynamic" slot="2">max($a, $b)</output>
  </node>

  <node type="minimum" unity="MinimumNode" doc="The smaller.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" value="1" slot="1"/>
    <output name="out" type="dynamic" slot="2">min($a, $b)</output>
  </node>

  <node type="one_minus" unity="OneMinusNode" doc="1 - in.">
    <input name="in" type="dynamic" value="1" slot="0"/>
    <output name="out" type="dynamic" slot="1">1.0 - $in</output>
  </node>

  <node type="random_range" unity="RandomRangeNode" include="nodes/hash.hlsl"
        doc="A sine hash of the seed, between min and max. GPUs disagree on it.">
    <input name="seed" type="vector2" slot="0"/>
    <input name="min" type="float" slot="1"/>
    <input name="max" type="float" value="1" slot="2"/>
    <output name="out" type="float" slot="3">lerp($min, $max, NodeSineHash($seed))</output>
  </node>

  <node type="remap" unity="RemapNode" doc="Maps one range onto another, unclamped.">
    <input name="in" type="dynamic" value="-1" slot="0"/>
    <input name="in_min_max" type="vector2" value="-1 1" slot="1"/>
    <input name="out_min_max" type="vector2" value="0 1" slot="2"/>
    <output name="out" type="dynamic" slot="3">
      $out_min_max.x + ($in - $in_min_max.x) * ($out_min_max.y - $out_min_max.x) / ($in_min_max.y - $in_min_max.x)
    </output>
  </node>

  <node type="saturate" unity="SaturateNode" doc="Clamps to 0..1.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">saturate($in)</output>
  </node>

  <node type="ceiling" unity="CeilingNode" doc="Rounds up.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">ceil($in)</output>
  </node>

  <node type="floor" unity="FloorNode" doc="Rounds down.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">floor($in)</output>
  </node>

  <node type="round" unity="RoundNode" doc="The nearest integer; a tie goes to the even one.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">round($in)</output>
  </node>

  <node type="sign" unity="SignNode" doc="-1, 0 or 1.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">($T)sign($in)</output>
  </node>

  <node type="step" unity="StepNode" doc="1 where the input is at least the edge, else 0.">
    <input name="edge" type="dynamic" value="1" slot="0"/>
    <input name="in" type="dynamic" slot="1"/>
    <output name="out" type="dynamic" slot="2">step($edge, $in)</output>
  </node>

  <node type="truncate" unity="TruncateNode" doc="Rounds toward zero.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">trunc($in)</output>
  </node>
</nodes>
