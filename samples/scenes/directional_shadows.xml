<!-- Soft shadows of the sun, from one map that follows the camera. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 2.4 -6" look_at="0 0.5 0" fov="31"/>
  <sky lamps="1.5"/>
  <shadows resolution="2048" distance="14" fade="0.1" filter="high"/>
  <light direction="0.75 -0.6 -0.12" color="1 0.95 0.86" intensity="1.3" depth_bias="1" normal_bias="1"/>

  <material name="floor" source="simple_lit" keywords="-_SPECULAR_COLOR" _BaseColor="#a9a59c"/>
  <material name="brick" source="brick" keywords="_MOSS" _Bricks="4 8"/>
  <material name="paint" source="clear_coat"/>
  <material name="gold" _BaseColor="#ffd27a" _Metallic="1" _Smoothness="0.78"/>
  <material name="teal" _BaseColor="#2c8c94" _Smoothness="0.6"/>

  <object shape="plane" material="floor" scale="400" cast="off"/>
  <object shape="box" material="brick" position="-2.1 0.65 0.5" rotation="0 28 0" scale="1.3"/>
  <object shape="sphere" material="paint" position="-0.45 0.55 -0.8" scale="1.1"/>
  <object shape="torus" material="gold" position="0.75 0.75 0.9" rotation="90 -35 0" scale="1.5"/>
  <object shape="cone" material="teal" position="1.75 0.6 -0.5" scale="0.9 1.2 0.9"/>
</scene>
