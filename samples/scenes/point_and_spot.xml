<!-- A point light, whose six faces take one draw of each caster, and a spot light. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0.3 4.2 -6" look_at="0 0 -0.1" fov="40"/>
  <sky color="0.2 0.22 0.3"/>
  <shadows light_resolution="1024" filter="medium" one_draw="true"/>
  <light type="point" position="-1.6 1.35 0.4" color="1 0.78 0.52" intensity="5" range="10" shadows="true" depth_bias="0.5"/>
  <light type="spot" position="5 4 -1.5" look_at="2.3 0 -0.2" angle="42" color="0.55 0.75 1" intensity="40" range="14"
         shadows="true"/>

  <material name="clay" _BaseColor="#c9c4ba" _Smoothness="0.35"/>
  <material name="lattice" source="materials/lattice.xml" _Holes="9 5" _Color="#8a7a66"/>
  <material name="bulb" source="unlit" _BaseColor="linear 4 3 1.8"/>

  <object shape="plane" material="clay" scale="60" cast="off"/>
  <object shape="sphere" material="bulb" position="-1.6 1.35 0.4" scale="0.16" cast="off"/>
  <object shape="quad" material="lattice" position="-0.5 0.4 0.1" rotation="0 125 0" scale="1.44 0.8 1"/>
  <object shape="cylinder" material="clay" position="-2.7 0.45 -0.5" scale="0.25 0.9 0.25" repeat="1 1 3" step="0.9"/>
  <object shape="box" material="clay" position="-1.5 0.25 1.9" rotation="0 20 0" scale="0.5"/>
  <object shape="sphere" material="clay" position="-1.4 0.3 -1" scale="0.6"/>
  <object shape="torus" material="clay" position="2.8 0.7 -0.4" rotation="90 -50 0" scale="1.4"/>
</scene>
