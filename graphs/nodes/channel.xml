<nodes category="Channels">
  <node type="append" unity="AppendVectorNode" rule="append"
        doc="Up to three components of a, then as many of b as fit in four.">
    <input name="a" type="dynamic" slot="0"/>
    <input name="b" type="dynamic" slot="1"/>
    <output name="out" type="dynamic" slot="2"/>
  </node>

  <node type="combine" unity="CombineNode" doc="Vectors from numbers.">
    <input name="r" type="float" slot="0"/>
    <input name="g" type="float" slot="1"/>
    <input name="b" type="float" slot="2"/>
    <input name="a" type="float" slot="3"/>
    <output name="rgba" type="vector4" slot="4">float4($r, $g, $b, $a)</output>
    <output name="rgb" type="vector3" slot="5">float3($r, $g, $b)</output>
    <output name="rg" type="vector2" slot="6">float2($r, $g)</output>
  </node>

  <node type="split" unity="SplitNode" doc="The components; 0 for those that the input lacks.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="r" type="float" slot="1">$in.x</output>
    <output name="g" type="float" slot="2">$in.y</output>
    <output name="b" type="float" slot="3">$in.z</output>
    <output name="a" type="float" slot="4">$in.w</output>
  </node>

  <node type="swizzle" unity="SwizzleNode" rule="swizzle"
        doc="The components that the mask names, by xyzw or rgba; 0 if it names one that the input lacks.">
    <input name="in" type="dynamic" slot="0"/>
    <option name="mask" field="_maskInput" default="xxxx"/>
    <output name="out" type="dynamic" slot="1"/>
  </node>

  <node type="flip" unity="FlipNode" doc="Negates the chosen components.">
    <input name="in" type="dynamic" slot="0"/>
    <flag name="red" field="m_RedChannel" true="-1.0" false="1.0"/>
    <flag name="green" field="m_GreenChannel" true="-1.0" false="1.0"/>
    <flag name="blue" field="m_BlueChannel" true="-1.0" false="1.0"/>
    <flag name="alpha" field="m_AlphaChannel" true="-1.0" false="1.0"/>
    <output name="out" type="dynamic" slot="1">$in * ($T)float4($red, $green, $blue, $alpha)</output>
  </node>

  <node type="channel_mask" unity="ChannelMaskNode" doc="Keeps the chosen components and zeroes the others.">
    <input name="in" type="dynamic" slot="0"/>
    <flag name="red" field="m_ChannelMask" bit="0" default="true"/>
    <flag name="green" field="m_ChannelMask" bit="1" default="true"/>
    <flag name="blue" field="m_ChannelMask" bit="2" default="true"/>
    <flag name="alpha" field="m_ChannelMask" bit="3" default="true"/>
    <output name="out" type="dynamic" slot="1">$in * ($T)float4($red, $green, $blue, $alpha)</output>
  </node>
</nodes>
