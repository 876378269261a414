<!-- No shadow map: each mesh is drawn again, flat on the floor. Overlaps are no darker. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 3.2 -6" look_at="0.2 0.4 0" fov="34"/>
  <shadows enabled="false"/>
  <planar_shadows height="0" color="0.05 0.08 0.16 0.65"/>
  <light direction="0.8 -0.55 -0.25" intensity="1.3"/>

  <material name="floor" _BaseColor="#a9a59c" _Smoothness="0.1"/>
  <material name="green" _BaseColor="#6aa05a"/>

  <object shape="plane" material="floor" scale="400"/>
  <object shape="torus" material="green" position="-1.8 0.8 0.6" rotation="90 -60 0" scale="1.6" planar_shadow="true"/>
  <object shape="sphere" material="green" position="-0.3 0.5 0.6" planar_shadow="true"/>
  <object shape="cone" material="green" position="1 0.6 -0.2" scale="0.9 1.2 0.9" planar_shadow="true"/>
</scene>
