<!-- Additional lights are summed at each vertex: cheap, without highlights, and as fine as the mesh. -->
<scene format="1">
  <picture samples="2" soften_highlights="true"/>
  <camera position="0 3.5 -6" look_at="0 0.2 0" fov="36"/>
  <sky color="0.12 0.13 0.16"/>
  <lighting additional="per_vertex"/>
  <light type="point" position="-1.8 1 -0.8" color="#ff8050" intensity="2" range="5"/>
  <light type="point" position="1.8 1 -0.8" color="#60a0ff" intensity="2" range="5"/>

  <object shape="plane" scale="14"/>
  <object shape="sphere" position="0 0.7 0" scale="1.4"/>
</scene>
