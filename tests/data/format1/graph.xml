<!-- Format 1 as it was released. Later versions must read this file unchanged. -->
<graph format="1" name="banner" surface="unlit" blend="alpha" cull="off" depth_write="on" depth_test="less"
       alpha_clip="true" cast_shadows="false">
  <include file="graph_library.xml"/>
  <property name="_Map" label="Cloth" type="texture2d" default="red" tiling="true"/>
  <property name="_Tint" type="color" value="0.5 1 1 1"/>
  <property name="_Lift" type="float" value="0.25" range="0 1"/>
  <keyword name="_WET" kind="shader_feature" default="on"/>
  <keyword name="trim" kind="multi_compile" entries="_ _TRIM_GOLD _TRIM_SILVER" scope="global"/>

  <subgraph name="shift">
    <input name="place" type="vector3" value="@object_position"/>
    <input name="by" type="float" value="1"/>
    <input name="axis" choices="up ahead"/>
    <node id="direction" type="dropdown" dropdown="axis" up="0 1 0" ahead="0 0 1"/>
    <node id="step" type="multiply" a="direction" b="by"/>
    <node id="moved" type="add" a="place" b="step"/>
    <output name="out" type="vector3" from="moved"/>
  </subgraph>

  <node id="lifted" type="shift" by="_Lift" axis="ahead"/>
  <interpolator name="depth" type="float" from="lifted.z"/>
  <node id="cloth" type="sample_texture_2d" texture="_Map"/>
  <node id="tinted" type="multiply" a="cloth.rgba" b="_Tint" precision="half"/>
  <node id="dark" type="Darken" color="tinted"/>
  <node id="body" type="keyword" keyword="_WET" on="dark" off="tinted.rgb"/>
  <node id="edge" type="keyword" keyword="trim" _TRIM_GOLD="0 1 0" _TRIM_SILVER="0 0 1" off="0"/>
  <node id="color" type="add" a="body" b="edge"/>
  <output position="lifted" base_color="color" alpha="depth" alpha_clip_threshold="0.1"/>
</graph>
