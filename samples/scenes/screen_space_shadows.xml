<!-- Shadows are collected once a pixel after a depth prepass, and blurred along surfaces. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 3 -6" look_at="0 0.4 0" fov="36" near="3"/>
  <shadows screen_space="true" blur="4" filter="hard" cascades="2" splits="logarithmic" distance="16"/>
  <light direction="0.6 -0.6 -0.35" intensity="1.2"/>

  <material name="floor" _BaseColor="#a9a59c" _Smoothness="0.1"/>
  <material name="blue" _BaseColor="#4f79b8"/>

  <object shape="plane" material="floor" scale="400" cast="off"/>
  <object shape="capsule" material="blue" position="-2.4 0.6 -0.6" scale="0.6" repeat="4 1 2" step="1.4 0 1.8"/>
</scene>
