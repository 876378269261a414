<nodes category="MaterialX channels and conditions">
  <node type="mx_combine2" doc="A vector from two numbers.">
    <input name="in1" type="float"/>
    <input name="in2" type="float"/>
    <output name="out" type="vector2">float2($in1, $in2)</output>
  </node>

  <node type="mx_combine2:alpha" doc="Three components and a fourth.">
    <input name="in1" type="vector3"/>
    <input name="in2" type="float"/>
    <output name="out" type="vector4">float4($in1, $in2)</output>
  </node>

  <node type="mx_combine2:pairs" doc="Two pairs.">
    <input name="in1" type="vector2"/>
    <input name="in2" type="vector2"/>
    <output name="out" type="vector4">float4($in1, $in2)</output>
  </node>

  <node type="mx_combine3" doc="A vector from three numbers.">
    <input name="in1" type="float"/>
    <input name="in2" type="float"/>
    <input name="in3" type="float"/>
    <output name="out" type="vector3">float3($in1, $in2, $in3)</output>
  </node>

  <node type="mx_combine4" doc="A vector from four numbers.">
    <input name="in1" type="float"/>
    <input name="in2" type="float"/>
    <input name="in3" type="float"/>
    <input name="in4" type="float"/>
    <output name="out" type="vector4">float4($in1, $in2, $in3, $in4)</output>
  </node>

  <node type="mx_extract" doc="One component.">
    <input name="in" type="dynamic"/>
    <input name="index" type="float"/>
    <output name="out" type="float">$index &lt; 1.0 ? $in.x : $index &lt; 2.0 ? $in.y : $index &lt; 3.0 ? $in.z : $in.w</output>
  </node>

  <node type="mx_extract:matrix" doc="One row.">
    <input name="in" type="dynamic_matrix" value="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"/>
    <input name="index" type="float"/>
    <output name="out" type="dynamic">
      $index &lt; 1.0 ? $in[0] : $index &lt; 2.0 ? $in[1] : $index &lt; 3.0 ? $in[2] : $in[3]
    </output>
  </node>

  <node type="mx_separate2" doc="The 2 components.">
    <input name="in" type="vector2"/>
    <output name="outx" type="float">$in.x</output>
    <output name="outy" type="float">$in.y</output>
  </node>

  <node type="mx_separate3" doc="The 3 components.">
    <input name="in" type="vector3"/>
    <output name="outx" type="float">$in.x</output>
    <output name="outy" type="float">$in.y</output>
    <output name="outz" type="float">$in.z</output>
    <output name="outr" type="float">$in.r</output>
    <output name="outg" type="float">$in.g</output>
    <output name="outb" type="float">$in.b</output>
  </node>

  <node type="mx_separate4" doc="The 4 components.">
    <input name="in" type="vector4"/>
    <output name="outx" type="float">$in.x</output>
    <output name="outy" type="float">$in.y</output>
    <output name="outz" type="float">$in.z</output>
    <output name="outw" type="float">$in.w</output>
    <output name="outr" type="float">$in.r</output>
    <output name="outg" type="float">$in.g</output>
    <output name="outb" type="float">$in.b</output>
    <output name="outa" type="float">$in.a</output>
  </node>

  <node type="mx_ifgreater" doc="in1 if value1 is greater than value2, else in2.">
    <input name="value1" type="float" value="1"/>
    <input name="value2" type="float"/>
    <input name="in1" type="any"/>
    <input name="in2" type="any"/>
    <output name="out" type="any">$value1 > $value2 ? $in1 : $in2</output>
  </node>

  <node type="mx_ifgreater:boolean" doc="Whether value1 is greater than value2.">
    <input name="value1" type="float" value="1"/>
    <input name="value2" type="float"/>
    <output name="out" type="float">$value1 > $value2 ? 1.0 : 0.0</output>
  </node>

  <node type="mx_ifgreatereq" doc="in1 if value1 is at least value2, else in2.">
    <input name="value1" type="float" value="1"/>
    <input name="value2" type="float"/>
    <input name="in1" type="any"/>
    <input name="in2" type="any"/>
    <output name="out" type="any">$value1 >= $value2 ? $in1 : $in2</output>
  </node>

  <node type="mx_ifgreatereq:boolean" doc="Whether value1 is at least value2.">
    <input name="value1" type="float" value="1"/>
    <input name="value2" type="float"/>
    <output name="out" type="float">$value1 >= $value2 ? 1.0 : 0.0</output>
  </node>

  <node type="mx_ifequal" doc="in1 if value1 equals value2, else in2.">
    <input name="value1" type="float"/>
    <input name="value2" type="float"/>
    <input name="in1" type="any"/>
    <input name="in2" type="any"/>
    <output name="out" type="any">$value1 == $value2 ? $in1 : $in2</output>
  </node>

  <node type="mx_ifequal:boolean" doc="Whether value1 equals value2.">
    <input name="value1" type="float"/>
    <input name="value2" type="float"/>
    <output name="out" type="float">$value1 == $value2 ? 1.0 : 0.0</output>
  </node>

  <node type="mx_switch" doc="The input that `which` counts from 0; outside them, the nearest.">
    <input name="in1" type="any"/>
    <input name="in2" type="any"/>
    <input name="in3" type="any"/>
    <input name="in4" type="any"/>
    <input name="in5" type="any"/>
    <input name="in6" type="any"/>
    <input name="in7" type="any"/>
    <input name="in8" type="any"/>
    <input name="in9" type="any"/>
    <input name="in10" type="any"/>
    <input name="which" type="float"/>
    <output name="out" type="any">
      $which >= 9.0 ? $in10 : $which >= 8.0 ? $in9 : $which >= 7.0 ? $in8 : $which >= 6.0 ? $in7 : $which >= 5.0 ? $in6 :
      $which >= 4.0 ? $in5 : $which >= 3.0 ? $in4 : $which >= 2.0 ? $in3 : $which >= 1.0 ? $in2 : $in1
    </output>
  </node>

  <node type="mx_and" doc="Whether both hold. MaterialX's Booleans are the numbers 0 and 1 here.">
    <input name="in1" type="float"/>
    <input name="in2" type="float"/>
    <output name="out" type="float">min($in1, $in2)</output>
  </node>

  <node type="mx_or" doc="Whether either holds.">
    <input name="in1" type="float"/>
    <input name="in2" type="float"/>
    <output name="out" type="float">max($in1, $in2)</output>
  </node>

  <node type="mx_xor" doc="Whether just one holds.">
    <input name="in1" type="float"/>
    <input name="in2" type="float"/>
    <output name="out" type="float">abs($in1 - $in2)</output>
  </node>

  <node type="mx_not" doc="The opposite.">
    <input name="in" type="float"/>
    <output name="out" type="float">$in == 0.0 ? 1.0 : 0.0</output>
  </node>
</nodes>
