<!-- Every element and attribute of format 1. Later versions must read this file as it is. -->
<scene format="1" time="1.5">
  <picture width="320" height="200" samples="3" exposure="2" soften_highlights="true"/>
  <camera position="1 2 -3" look_at="1 2 0" fov="50" orthographic_size="4" near="0.5" far="90"/>
  <sky color="0.5" zenith="linear 0.1 0.2 0.3" horizon="#ffffff" ground="0" lamps="2" background="linear 0.25"/>
  <fog mode="exp2" color="1 0 0" density="0.05" start="3" end="40"/>
  <shadows enabled="true" resolution="512" light_resolution="256" distance="25" fade="0.3" filter="low" cascades="4"
           splits="0.1 0.25 0.5" one_draw="false" screen_space="true" blur="2" cache="false" grid="3" grid_resolution="128"/>
  <planar_shadows height="-1" color="0 0 0 0.25"/>
  <lighting additional="forward_plus" layers="true"/>
  <debug view="cascades"/>
  <blend_style style="2" mode="subtractive" mask="g" invert_mask="true"/>

  <light type="directional" rotation="90 0 0" color="1 1 0" intensity="2" shadow_strength="0.5" depth_bias="2" normal_bias="3"/>
  <light type="spot" position="0 5 0" direction="0 -1 1" range="12" angle="60" inner_angle="20" shadows="true" layers="0 3"/>
  <light type="point" position="1 1 1" repeat="2 1 2" step="3"/>
  <light_2d type="global" style="1" color="1" intensity="0.5"/>
  <light_2d type="point" style="2" position="3 4" radius="5" inner_radius="1" direction="45" angle="90" inner_angle="60"/>

  <material name="paint" source="lit" keywords="_EMISSION -_NORMALMAP" _BaseColor="#ff0000" _BaseMap="paint.png"/>
  <material name="own" source="graph.xml" member="fixture"/>

  <object shape="torus" material="paint" position="1 2 3" rotation="10 20 30" scale="2" cast="two_sided" receive="false"
          planar_shadow="true" static="true" layers="3" order="1" repeat="2 1 1" step="5 0 0"/>
  <object mesh="models/fox.glb" animation="Run"/>
  <sprite material="own" position="4 5" z="6" rotation="30" size="2 3" color="0 1 0 0.5" order="-2"/>
  <effect material="own"/>
</scene>
