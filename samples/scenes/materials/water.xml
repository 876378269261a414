<!-- Reads the opaque picture and its depth: ripples bend what lies below, depth tints it, and the shore has foam. -->
<graph format="1" name="water" surface="lit" blend="alpha" cast_shadows="false">
  <property name="_Deep" type="color" value="0.03 0.3 0.4 1"/>

  <node id="ripple_x" type="gradient_noise" uv="@world_position.xz" scale="2.5"/>
  <node id="ripple_y" type="gradient_noise" uv="@world_position.zx" scale="3.1"/>
  <node id="ripples" type="vector2" x="ripple_x" y="ripple_y"/>
  <node id="lean" type="subtract" a="ripples" b="0.5"/>
  <node id="normal" type="vector3" x="lean.x" y="lean.y" z="5"/>

  <node id="bottom" type="scene_depth" mode="eye"/>
  <node id="depth" type="subtract" a="bottom" b="@raw_screen_position.w"/>
  <node id="murk" type="smoothstep" edge1="-0.5" edge2="3" in="depth"/>
  <node id="foam" type="smoothstep" edge1="0.14" edge2="0.06" in="depth"/>

  <node id="bend" type="multiply" a="lean" b="0.015"/>
  <node id="bent" type="add" a="@screen_position.xy" b="bend"/>
  <node id="below" type="scene_color" uv="bent"/>
  <node id="tinted" type="multiply" a="below" b="0.55 0.9 0.9"/>
  <node id="seen" type="lerp" a="tinted" b="_Deep.rgb" t="murk"/>

  <output base_color="foam" emission="seen" normal="normal" smoothness="0.92" alpha="1"/>
</graph>
