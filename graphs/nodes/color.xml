<nodes category="Colour">
  <node type="channel_mixer" unity="ChannelMixerNode" doc="Each channel becomes a weighted sum of all three.">
    <input name="in" type="vector3" slot="0"/>
    <input name="red" type="vector3" value="1 0 0" field="m_ChannelMixer.outRed"/>
    <input name="green" type="vector3" value="0 1 0" field="m_ChannelMixer.outGreen"/>
    <input name="blue" type="vector3" value="0 0 1" field="m_ChannelMixer.outBlue"/>
    <output name="out" type="vector3" slot="1">float3(dot($in, $red), dot($in, $green), dot($in, $blue))</output>
  </node>

  <node type="contrast" unity="ContrastNode" doc="Scales the distance from middle grey.">
    <input name="in" type="vector3" slot="0"/>
    <input name="contrast" type="float" value="1" slot="1"/>
    <output name="out" type="vector3" slot="2">0.2176376 + ($in - 0.2176376) * $contrast</output>
  </node>

  <node type="hue" unity="HueNode" include="nodes/color.hlsl" doc="Turns the hue.">
    <input name="in" type="vector3" slot="0"/>
    <input name="offset" type="float" slot="1"/>
    <option name="range" field="m_HueMode">
      <choice name="degrees">$offset / 360.0</choice>
      <choice name="normalized">$offset</choice>
    </option>
    <output name="out" type="vector3" slot="2">NodeHsvToRgb(NodeRgbToHsv($in) + float3($range, 0.0, 0.0))</output>
  </node>

  <node type="invert_colors" unity="InvertColorsNode" doc="1 - in for the chosen channels, and the size of all.">
    <input name="in" type="dynamic" slot="0"/>
    <flag name="red" field="m_RedChannel"/>
    <flag name="green" field="m_GreenChannel"/>
    <flag name="blue" field="m_BlueChannel"/>
    <flag name="alpha"/>
    <output name="out" type="dynamic" slot="1">abs(($T)float4($red, $green, $blue, $alpha) - $in)</output>
  </node>

  <node type="replace_color" unity="ReplaceColorNode" doc="Swaps the colours near `from` for `to`.">
    <input name="in" type="vector3" slot="0"/>
    <input name="from" type="vector3" slot="1"/>
    <input name="to" type="vector3" slot="2"/>
    <input name="range" type="float" slot="3"/>
    <input name="fuzziness" type="float" slot="5"/>
    <output name="out" type="vector3" slot="4">
      lerp($to, $in, saturate((distance($in, $from) - $range) / max($fuzziness, 1e-5)))
    </output>
  </node>

  <node type="color_mask" unity="ColorMaskNode" doc="1 for the colours near mask_color.">
    <input name="in" type="vector3" slot="0"/>
    <input name="mask_color" type="vector3" slot="1"/>
    <input name="range" type="float" slot="2"/>
    <input name="fuzziness" type="float" slot="4"/>
    <output name="out" type="float" slot="3">
      saturate(1.0 - (distance($in, $mask_color) - $range) / max($fuzziness, 1e-5))
    </output>
  </node>

  <node type="saturation" unity="SaturationNode" doc="From grey at 0 to the input at 1, and beyond.">
    <input name="in" type="vector3" slot="0"/>
    <input name="saturation" type="float" value="1" slot="1"/>
    <local name="luminance" type="float">dot($in, float3(0.2126729, 0.7151522, 0.0721750))</local>
    <output name="out" type="vector3" slot="2">$luminance + ($in - $luminance) * $saturation</output>
  </node>

  <node type="white_balance" unity="WhiteBalanceNode" include="nodes/color.hlsl"
        doc="Shifts toward yellow or blue, and pink or green.">
    <input name="in" type="vector3" slot="0"/>
    <input name="temperature" type="float" slot="1"/>
    <input name="tint" type="float" slot="2"/>
    <output name="out" type="vector3" slot="3">NodeWhiteBalance($in, $temperature, $tint)</output>
  </node>

  <node type="colorspace_conversion" unity="ColorspaceConversionNode" include="nodes/color.hlsl"
        doc="Between sRGB-encoded (`rgb`), linear, and the HSV of the encoded colour.">
    <input name="in" type="vector3" slot="0"/>
    <option name="from" field="m_Conversion.from">
      <choice name="rgb">$in</choice>
      <choice name="linear">NodeLinearToSrgb($in)</choice>
      <choice name="hsv">NodeHsvToRgb($in)</choice>
    </option>
    <option name="to" field="m_Conversion.to">
      <choice name="rgb">$from</choice>
      <choice name="linear">NodeSrgbToLinear($from)</choice>
      <choice name="hsv">NodeRgbToHsv($from)</choice>
    </option>
    <output name="out" type="vector3" slot="1">
      <case when="from=$to">$in</case>
      $to
    </output>
  </node>

  <node type="blend" unity="BlendNode" doc="Lays one colour over another, as in a paint program. Nothing is clamped.">
    <input name="base" type="dynamic" slot="0"/>
    <input name="blend" type="dynamic" slot="1"/>
    <input name="opacity" type="float" value="1" slot="3"/>
    <option name="mode" field="m_BlendMode" default="overlay">
      <choice name="burn">1.0 - (1.0 - $blend) / ($base + 1e-12)</choice>
      <choice name="darken">min($base, $blend)</choice>
      <choice name="difference">abs($base - $blend)</choice>
      <choice name="dodge">$base / (1.0 - clamp($blend, 1e-6, 0.999999))</choice>
      <choice name="divide">$base / ($blend + 1e-12)</choice>
      <choice name="exclusion">$base + $blend - 2.0 * $base * $blend</choice>
      <choice name="hard_light">
        $dark_blend * (2.0 * $base * $blend) + (1.0 - $dark_blend) * (1.0 - 2.0 * (1.0 - $base) * (1.0 - $blend))
      </choice>
      <choice name="hard_mix">step(1.0 - $base, $blend)</choice>
      <choice name="lighten">max($base, $blend)</choice>
      <choice name="linear_burn">$base + $blend - 1.0</choice>
      <choice name="linear_dodge">$base + $blend</choice>
      <choice name="linear_light">
        $light_blend * (min($base + 2.0 * $blend - 1.0, 1.0)) + (1.0 - $light_blend) * (max($base + 2.0 * $blend -
        1.0, 0.0))
      </choice>
      <choice name="linear_light_add_sub">2.0 * $base + $blend - 1.0</choice>
      <choice name="multiply">$base * $blend</choice>
      <choice name="negation">1.0 - abs(1.0 - $base - $blend)</choice>
      <choice name="overlay">
        $dark_base * (2.0 * $base * $blend) + (1.0 - $dark_base) * (1.0 - 2.0 * (1.0 - $base) * (1.0 - $blend))
      </choice>
      <choice name="pin_light">
        $light_blend * (max(2.0 * $base - 1.0, $blend)) + (1.0 - $light_blend) * (min(2.0 * $base, $blend))
      </choice>
      <choice name="screen">1.0 - (1.0 - $base) * (1.0 - $blend)</choice>
      <choice name="soft_light">
        $light_blend * (sqrt($base) * (2.0 * $blend - 1.0) + 2.0 * $base * (1.0 - $blend)) + (1.0 - $light_blend) *
        (2.0 * $base * $blend + $base * $base * (1.0 - 2.0 * $blend))
      </choice>
      <choice name="subtract">$base - $blend</choice>
      <choice name="vivid_light">
        $light_base * ($blend / (2.0 * (1.0 - $inner_base))) + (1.0 - $light_base) * (1.0 - (1.0 - $blend) / (2.0 *
        $inner_base))
      </choice>
      <choice name="overwrite">$blend</choice>
    </option>
    <local name="dark_base" type="dynamic">step($base, 0.5)</local>
    <local name="light_base" type="dynamic">step(0.5, $base)</local>
    <local name="dark_blend" type="dynamic">step($blend, 0.5)</local>
    <local name="light_blend" type="dynamic">step(0.5, $blend)</local>
    <local name="inner_base" type="dynamic">clamp($base, 1e-6, 0.999999)</local>
    <output name="out" type="dynamic" slot="2">
      <case when="mode=vivid_light">lerp($inner_base, $mode, $opacity)</case>
      lerp($base, $mode, $opacity)
    </output>
  </node>

  <node type="dither" unity="DitherNode" include="nodes/dither.hlsl"
        doc="Subtracts a 4 by 4 pattern of thresholds that is fixed to the screen.">
    <input name="in" type="dynamic" slot="0"/>
    <input name="screen_position" type="vector2" value="@screen_position" slot="1"/>
    <output name="out" type="dynamic" slot="2">$in - NodeDitherThreshold($screen_position * _ScreenParams.xy)</output>
  </node>

  <node type="fade_transition" unity="FadeTransitionNode" stage="fragment"
        doc="From 0 at fade_value 0 to 1 at 1, in the order of the noise.">
    <input name="noise_value" type="float" value="0.5" slot="1"/>
    <input name="fade_value" type="float" value="0.5" slot="2"/>
    <input name="fade_contrast" type="float" value="1" slot="3"/>
    <output name="fade" type="float" slot="0">
      saturate($fade_value * ($fade_contrast + 1.0) + ($noise_value - 1.0) * $fade_contrast)
    </output>
  </node>

  <node type="blackbody" unity="BlackbodyNode" include="nodes/color.hlsl"
        doc="The colour of a glowing body, from its temperature in kelvin.">
    <input name="temperature" type="float" value="512" slot="0"/>
    <output name="out" type="vector3" slot="1">NodeBlackbody($temperature)</output>
  </node>

  <node type="gradient" unity="GradientNode" rule="gradient" include="nodes/gradient.hlsl"
        doc="Up to 8 keys of `r g b time` in `colors`, and of `alpha time` in `alphas`, with commas between keys.">
    <option name="colors" default="0 0 0 0, 1 1 1 1"/>
    <option name="alphas" default="1 0, 1 1"/>
    <option name="mode" field="m_SerializableMode">
      <choice name="blend">0</choice>
      <choice name="fixed">1</choice>
      <choice name="perceptual">2</choice>
    </option>
    <output name="out" type="gradient" slot="0"/>
  </node>

  <node type="sample_gradient" unity="SampleGradient" include="nodes/gradient.hlsl"
        doc="A gradient's colour at a time. `keys` says how its colours are encoded.">
    <input name="gradient" type="gradient" slot="0"/>
    <input name="time" type="float" slot="1"/>
    <option name="keys" since="1" before="srgb">
      <choice name="linear">NodeFromLinear</choice>
      <choice name="srgb">NodeFromSrgb</choice>
    </option>
    <local name="mixed" type="vector4">NodeSampleGradient($gradient, $time)</local>
    <output name="out" type="vector4" slot="2">float4($keys($mixed.rgb), $mixed.a)</output>
  </node>
</nodes>
