<!-- The red light is on layer 1 and the blue one on layer 2. The middle sphere and the floor are on both. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 2.5 -6" look_at="0 0.4 0" fov="34"/>
  <sky color="0.14 0.15 0.18"/>
  <lighting additional="per_pixel" layers="true"/>
  <light type="point" position="-1 2.2 -2" color="#ff6040" intensity="7" layers="1"/>
  <light type="point" position="1 2.2 -2" color="#5090ff" intensity="7" layers="2"/>

  <material name="floor" _BaseColor="0.5" _Smoothness="0.2"/>

  <object shape="plane" material="floor" scale="600" layers="1 2"/>
  <object shape="sphere" position="-1.7 0.6 0" scale="1.2" layers="1"/>
  <object shape="sphere" position="0 0.6 0" scale="1.2" layers="1 2"/>
  <object shape="sphere" position="1.7 0.6 0" scale="1.2" layers="2"/>
</scene>
