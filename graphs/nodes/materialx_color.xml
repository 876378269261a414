<nodes category="MaterialX adjustment and compositing">
  <node type="mx_remap" doc="From one range to another, without clamping.">
    <input name="in" type="dynamic"/>
    <input name="inlow" type="dynamic"/>
    <input name="inhigh" type="dynamic" value="1"/>
    <input name="outlow" type="dynamic"/>
    <input name="outhigh" type="dynamic" value="1"/>
    <output name="out" type="dynamic">$outlow + ($in - $inlow) * ($outhigh - $outlow) / ($inhigh - $inlow)</output>
  </node>

  <node type="mx_range" doc="A remap with a gamma in the middle.">
    <input name="in" type="dynamic"/>
    <input name="inlow" type="dynamic"/>
    <input name="inhigh" type="dynamic" value="1"/>
    <input name="gamma" type="dynamic" value="1"/>
    <input name="outlow" type="dynamic"/>
    <input name="outhigh" type="dynamic" value="1"/>
    <input name="doclamp" type="bool" value="false"/>
    <local name="along" type="dynamic">($in - $inlow) / ($inhigh - $inlow)</local>
    <local name="curved" type="dynamic">($T)sign($along) * pow(abs($along), 1.0 / $gamma)</local>
    <output name="out" type="dynamic">lerp($outlow, $outhigh, $doclamp ? saturate($curved) : $curved)</output>
  </node>

  <node type="mx_smoothstep" doc="A smooth rise from 0 at low to 1 at high; a step if high is not above low.">
    <input name="in" type="dynamic"/>
    <input name="low" type="dynamic"/>
    <input name="high" type="dynamic" value="1"/>
    <local name="along" type="dynamic">max(saturate(($in - $low) / max($high - $low, 1e-20)), step($high, $in))</local>
    <output name="out" type="dynamic">$along * $along * (3.0 - 2.0 * $along)</output>
  </node>

  <node type="mx_contrast" doc="Scales the distance from the pivot.">
    <input name="in" type="dynamic"/>
    <input name="amount" type="dynamic" value="1"/>
    <input name="pivot" type="dynamic" value="0.5"/>
    <output name="out" type="dynamic">($in - $pivot) * $amount + $pivot</output>
  </node>

  <node type="mx_luminance" doc="The grey of a colour. Like the nodes below, it leaves alpha alone.">
    <input name="in" type="dynamic"/>
    <input name="lumacoeffs" type="vector3" value="0.2722287 0.6740818 0.0536895"/>
    <output name="out" type="dynamic">($T)float4((float3)dot($in.xyz, $lumacoeffs), $in.w)</output>
  </node>

  <node type="mx_saturate" doc="From grey at 0 to the colour at 1, and beyond.">
    <input name="in" type="dynamic"/>
    <input name="amount" type="float" value="1"/>
    <input name="lumacoeffs" type="vector3" value="0.2722287 0.6740818 0.0536895"/>
    <output name="out" type="dynamic">($T)float4(lerp((float3)dot($in.xyz, $lumacoeffs), $in.xyz, $amount), $in.w)</output>
  </node>

  <node type="mx_rgbtohsv" include="nodes/color.hlsl" doc="Hue, saturation and value, each from 0 to 1.">
    <input name="in" type="dynamic"/>
    <output name="out" type="dynamic">($T)float4(NodeRgbToHsv($in.xyz), $in.w)</output>
  </node>

  <node type="mx_hsvtorgb" include="nodes/color.hlsl" doc="The way back.">
    <input name="in" type="dynamic"/>
    <output name="out" type="dynamic">($T)float4(NodeHsvToRgb($in.xyz), $in.w)</output>
  </node>

  <node type="mx_hsvadjust" include="nodes/color.hlsl" doc="Adds to the hue, and scales saturation and value.">
    <input name="in" type="dynamic"/>
    <input name="amount" type="vector3" value="0 1 1"/>
    <local name="hsv" type="vector3">NodeRgbToHsv($in.xyz)</local>
    <output name="out" type="dynamic">($T)float4(NodeHsvToRgb(float3($hsv.x + $amount.x, $hsv.yz * $amount.yz)), $in.w)</output>
  </node>

  <node type="mx_colorcorrect" include="nodes/color.hlsl" doc="Its adjustments, in the order of its inputs.">
    <input name="in" type="dynamic" value="1 1 1 0"/>
    <input name="hue" type="float"/>
    <input name="saturation" type="float" value="1"/>
    <input name="gamma" type="float" value="1"/>
    <input name="lift" type="float"/>
    <input name="gain" type="float" value="1"/>
    <input name="contrast" type="float" value="1"/>
    <input name="contrastpivot" type="float" value="0.5"/>
    <input name="exposure" type="float"/>
    <local name="turned" type="vector3">NodeHsvToRgb(NodeRgbToHsv($in.xyz) + float3($hue, 0.0, 0.0))</local>
    <local name="faded" type="vector3">
      lerp((float3)dot($turned, float3(0.2722287, 0.6740818, 0.0536895)), $turned, $saturation)
    </local>
    <local name="curved" type="vector3">(float3)sign($faded) * pow(abs($faded), 1.0 / $gamma)</local>
    <local name="graded" type="vector3">($curved * (1.0 - $lift) + $lift) * $gain</local>
    <output name="out" type="dynamic">
      ($T)float4((($graded - $contrastpivot) * $contrast + $contrastpivot) * exp2($exposure), $in.w)
    </output>
  </node>

  <node type="mx_to_linear" include="nodes/color.hlsl" doc="From a colour space to linear Rec. 709.">
    <input name="in" type="dynamic"/>
    <input name="gamma" type="float" value="1"/>
    <input name="gamut" type="matrix3"/>
    <option name="curve">
      <choice name="none">$in.xyz</choice>
      <choice name="gamma">pow(max($in.xyz, 0.0), $gamma)</choice>
      <choice name="srgb">NodeSrgbToLinear($in.xyz)</choice>
    </option>
    <output name="out" type="dynamic">($T)float4(mul($gamut, $curve), $in.w)</output>
  </node>

  <node type="mx_blackbody" doc="The colour of a glowing body, at a luminance of 1. Krystek's fit of 1985 gives its chromaticity.">
    <input name="temperature" type="float" value="5000"/>
    <local name="kelvin" type="float">clamp($temperature, 1000.0, 15000.0)</local>
    <local name="powers" type="vector3">float3(1.0, $kelvin, $kelvin * $kelvin)</local>
    <local name="u" type="float">
      dot($powers, float3(0.860117757, 1.54118254e-4, 1.28641212e-7)) / dot($powers, float3(1.0, 8.42420235e-4, 7.08145163e-7))
    </local>
    <local name="v" type="float">
      dot($powers, float3(0.317398726, 4.22806245e-5, 4.20481691e-8)) / dot($powers, float3(1.0, -2.89741816e-5, 1.61456053e-7))
    </local>
    <local name="xyz" type="vector3">float3(3.0 * $u, 2.0 * $v, 4.0 - $u - 10.0 * $v) / (2.0 * $v)</local>
    <output name="out" type="vector3">
      max(mul(float3x3(3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570), $xyz), 0.0)
    </output>
  </node>

  <node type="mx_premult" doc="The colour times its alpha.">
    <input name="in" type="vector4" value="0 0 0 1"/>
    <output name="out" type="vector4">float4($in.rgb * $in.a, $in.a)</output>
  </node>

  <node type="mx_unpremult" doc="The colour over its alpha, unless that is 0.">
    <input name="in" type="vector4" value="0 0 0 1"/>
    <output name="out" type="vector4">float4($in.rgb / ($in.a == 0.0 ? 1.0 : $in.a), $in.a)</output>
  </node>

  <node type="mx_inside" doc="The input times the mask.">
    <input name="in" type="dynamic"/>
    <input name="mask" type="float" value="1"/>
    <output name="out" type="dynamic">$in * $mask</output>
  </node>

  <node type="mx_outside" doc="The input times what the mask leaves.">
    <input name="in" type="dynamic"/>
    <input name="mask" type="float"/>
    <output name="out" type="dynamic">$in * (1.0 - $mask)</output>
  </node>

  <node type="mx_mix" doc="From bg at 0 to fg at 1.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="dynamic"/>
    <output name="out" type="dynamic">lerp($bg, $fg, $mix)</output>
  </node>

  <node type="mx_plus" doc="The sum. `mix` fades this and the nodes below in from bg.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="dynamic">$bg + $fg * $mix</output>
  </node>

  <node type="mx_minus" doc="bg less fg.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="dynamic">$bg - $fg * $mix</output>
  </node>

  <node type="mx_difference" doc="How far apart they are.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="dynamic">lerp($bg, abs($bg - $fg), $mix)</output>
  </node>

  <node type="mx_screen" doc="Brightens bg by fg.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="dynamic">lerp($bg, $fg + $bg - $fg * $bg, $mix)</output>
  </node>

  <node type="mx_burn" doc="Darkens bg; 0 where fg is 0.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <local name="valid" type="dynamic">step(1e-8, abs($fg))</local>
    <output name="out" type="dynamic">$valid * lerp($bg, 1.0 - (1.0 - $bg) / ($fg + (1.0 - $valid)), $mix)</output>
  </node>

  <node type="mx_dodge" doc="Brightens bg; 0 where fg is 1.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <local name="valid" type="dynamic">step(1e-8, abs(1.0 - $fg))</local>
    <output name="out" type="dynamic">$valid * lerp($bg, $bg / (1.0 - $fg * $valid), $mix)</output>
  </node>

  <node type="mx_overlay" doc="Multiplies where bg is dark, and screens where it is light.">
    <input name="fg" type="dynamic"/>
    <input name="bg" type="dynamic"/>
    <input name="mix" type="float" value="1"/>
    <local name="light" type="dynamic">1.0 - 2.0 * (1.0 - $fg) * (1.0 - $bg)</local>
    <output name="out" type="dynamic">lerp($bg, lerp(2.0 * $fg * $bg, $light, step(0.5, $bg)), $mix)</output>
  </node>

  <node type="mx_over" doc="Premultiplied fg in front of bg.">
    <input name="fg" type="vector4"/>
    <input name="bg" type="vector4"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="vector4">lerp($bg, $fg + $bg * (1.0 - $fg.a), $mix)</output>
  </node>

  <node type="mx_disjointover" doc="The same for shapes that overlap as little as they can.">
    <input name="fg" type="vector4"/>
    <input name="bg" type="vector4"/>
    <input name="mix" type="float" value="1"/>
    <local name="room" type="float">$fg.a + $bg.a > 1.0 ? (1.0 - $fg.a) / max($bg.a, 1e-8) : 1.0</local>
    <output name="out" type="vector4">lerp($bg, float4($fg.rgb + $bg.rgb * $room, min($fg.a + $bg.a, 1.0)), $mix)</output>
  </node>

  <node type="mx_matte" doc="fg in front of bg, where fg is not premultiplied.">
    <input name="fg" type="vector4"/>
    <input name="bg" type="vector4"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="vector4">lerp($bg, float4($fg.rgb, 1.0) * $fg.a + $bg * (1.0 - $fg.a), $mix)</output>
  </node>

  <node type="mx_in" doc="fg where bg is.">
    <input name="fg" type="vector4"/>
    <input name="bg" type="vector4"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="vector4">lerp($bg, $fg * $bg.a, $mix)</output>
  </node>

  <node type="mx_out" doc="fg where bg is not.">
    <input name="fg" type="vector4"/>
    <input name="bg" type="vector4"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="vector4">lerp($bg, $fg * (1.0 - $bg.a), $mix)</output>
  </node>

  <node type="mx_mask" doc="bg where fg is.">
    <input name="fg" type="vector4"/>
    <input name="bg" type="vector4"/>
    <input name="mix" type="float" value="1"/>
    <output name="out" type="vector4">lerp($bg, $bg * $fg.a, $mix)</output>
  </node>
</nodes>
