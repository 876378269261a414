<!-- 256 point lights, sorted into screen tiles and depth bins. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="-4.2 2.6 -7" look_at="1 -0.6 1" fov="42" far="100"/>
  <sky color="0.07 0.08 0.11"/>
  <lighting additional="forward_plus"/>
  <light type="point" position="-5 0.6 -5" color="#ff6a45" intensity="1.3" range="2.2" repeat="8 1 8" step="4"/>
  <light type="point" position="-3 0.6 -5" color="#ffd060" intensity="0.9" range="2.2" repeat="8 1 8" step="4"/>
  <light type="point" position="-5 0.6 -3" color="#4fd0b0" intensity="0.9" range="2.2" repeat="8 1 8" step="4"/>
  <light type="point" position="-3 0.6 -3" color="#6088ff" intensity="1.4" range="2.2" repeat="8 1 8" step="4"/>

  <material name="floor" _BaseColor="#b0b0b0" _Smoothness="0.45"/>
  <material name="ball" _BaseColor="#e8e8e8" _Smoothness="0.7"/>

  <object shape="plane" material="floor" scale="120"/>
  <object shape="sphere" material="ball" position="-4 0.45 -4" scale="0.9" repeat="11 1 11" step="2"/>
</scene>
