<!-- The debug view of the cascades, which are split by hand and drawn one at a time. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0.9 1.7 -5" look_at="-0.4 1.4 6" fov="50"/>
  <debug view="cascades"/>
  <shadows cascades="4" splits="0.06 0.15 0.36" distance="80" one_draw="false"/>
  <light direction="0.75 -0.6 0.45" color="1 0.93 0.8" intensity="1.4"/>

  <material name="floor" _BaseColor="#a08868" _Smoothness="0.1"/>
  <material name="stone" _BaseColor="#d9d2c3" _Smoothness="0.2"/>

  <object shape="plane" material="floor" scale="2000" cast="off"/>
  <object shape="cylinder" material="stone" position="-3 2 0" scale="0.7 4 0.7" repeat="2 1 20" step="6 0 4" static="true"/>
  <object shape="box" material="stone" position="-3 0.15 0" scale="1.1 0.3 1.1" repeat="2 2 20" step="6 4 4" static="true"/>
  <object shape="box" material="stone" position="0 4.5 0" scale="8 0.4 0.8" repeat="1 1 20" step="4" static="true"/>
</scene>
