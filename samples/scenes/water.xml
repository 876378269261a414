<!-- A transparent material that reads the camera's depth and opaque textures. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 3.2 -6.5" look_at="0 0.2 0.2" fov="36"/>
  <shadows resolution="2048" distance="18"/>
  <light direction="0.7 -0.6 -0.1" color="1 0.95 0.85" intensity="1.2"/>

  <material name="sand" _BaseColor="#d8c39a" _Smoothness="0.1"/>
  <material name="brick" source="brick" keywords="_MOSS _WET" _Bricks="8 14"/>
  <material name="buoy" _BaseColor="#d84a35" _Smoothness="0.7"/>
  <material name="water" source="materials/water.xml"/>

  <object shape="plane" material="sand" position="0 -1.6 0" scale="400" cast="off"/>
  <object shape="sphere" material="sand" position="-1.2 -1.75 0.6" scale="9 4 7"/>
  <object shape="cylinder" material="brick" position="-1.4 0.85 0.8" scale="0.9 1.5 0.9"/>
  <object shape="torus" material="buoy" position="1.6 0.03 -0.9" rotation="8 0 6" scale="1.2"/>
  <object shape="plane" material="water" scale="400"/>
</scene>
