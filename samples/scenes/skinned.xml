<!-- A skinned mesh casts the shadow of its pose. Set the time to move it. -->
<scene format="1" time="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 3 -6" look_at="0 0.7 0" fov="34"/>
  <shadows resolution="2048" distance="14"/>
  <light direction="0.7 -0.6 0.25" intensity="1.3"/>

  <material name="floor" _BaseColor="#a9a59c" _Smoothness="0.1"/>

  <object shape="plane" material="floor" scale="400" cast="off"/>
  <object mesh="models/arm.gltf" position="-2.2 0 0.8"/>
  <object mesh="models/arm.gltf" animation="bend" position="0.6 0 -0.6" rotation="0 -50 0"/>
</scene>
