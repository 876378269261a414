<!-- Shadows end 20 units from the camera. Beyond that, a grid of maps that are drawn once keeps the static ones. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="11 7.5 -6" look_at="4 0 13" fov="45"/>
  <shadows cascades="2" splits="uniform" distance="20" fade="0.2" cache="true" grid="2" grid_resolution="1024"/>
  <light direction="0.75 -0.6 0.45" color="1 0.93 0.8" intensity="1.4"/>

  <material name="floor" _BaseColor="#a08868" _Smoothness="0.1"/>
  <material name="stone" _BaseColor="#d9d2c3" _Smoothness="0.2"/>

  <object shape="plane" material="floor" scale="2000" cast="off"/>
  <object shape="cylinder" material="stone" position="-3 2 0" scale="0.7 4 0.7" repeat="2 1 16" step="6 0 4" static="true"/>
  <object shape="box" material="stone" position="-3 0.15 0" scale="1.1 0.3 1.1" repeat="2 2 16" step="6 4 4" static="true"/>
  <object shape="box" material="stone" position="0 4.5 0" scale="8 0.4 0.8" repeat="1 1 16" step="4" static="true"/>
  <!-- Not static, so only the nearest cast a shadow. -->
  <material name="red" _BaseColor="#c8402f"/>
  <object shape="sphere" material="red" position="7 0.5 1.6" repeat="1 1 8" step="4"/>
</scene>
