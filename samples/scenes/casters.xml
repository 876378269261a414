<!-- From the left: casts nothing; casts; one-sided from behind; two-sided; shadow only; clipped. The slab receives none. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 4 -8" look_at="0 0.3 -0.3" fov="36"/>
  <shadows resolution="2048" distance="16"/>
  <light direction="0.15 -0.6 -0.75" intensity="1.3" shadows="true"/>
  <light direction="0.2 -0.25 1" intensity="0.6" shadows="false"/>

  <material name="floor" _BaseColor="#918d85" _Smoothness="0.1"/>
  <material name="red" _BaseColor="#d9604c"/>
  <material name="slab" _BaseColor="#86a67c" _Smoothness="0.1"/>
  <material name="lattice" source="materials/lattice.xml"/>

  <object shape="plane" material="floor" scale="400" cast="off"/>
  <object shape="sphere" material="red" position="-3.8 0.5 0" cast="off"/>
  <object shape="sphere" material="red" position="-2.4 0.5 0" cast="on" static="true"/>
  <object shape="quad" material="red" position="-1 0.6 0" scale="1 1.2 1" cast="on"/>
  <object shape="quad" material="red" position="0.4 0.6 0" scale="1 1.2 1" cast="two_sided"/>
  <object shape="cone" material="red" position="1.8 0.6 0" scale="1 1.2 1" cast="shadows_only"/>
  <object shape="quad" material="lattice" position="3.3 0.7 0" scale="1.4"/>
  <object shape="box" material="slab" position="0 0.01 -0.9" scale="9 0.02 0.2" cast="off" receive="false"/>
</scene>
