<!-- Sorted sprites under all four blend styles. -->
<scene format="1">
  <picture samples="2"/>
  <camera position="0 0 -10" orthographic_size="3"/>
  <sky background="0"/>
  <blend_style style="0" mode="multiply"/>
  <blend_style style="1" mode="additive"/>
  <blend_style style="2" mode="subtractive"/>
  <blend_style style="3" mode="multiply" mask="r" invert_mask="true"/>
  <light_2d type="global" style="0" color="0.5 0.52 0.62"/>
  <light_2d style="0" position="-3 0.5" radius="3" color="1 0.85 0.6" intensity="1.4"/>
  <light_2d style="1" position="0 1" radius="1.8" color="0.2 0.55 0.8"/>
  <light_2d style="2" position="0 -2" radius="1.6" color="0.25"/>
  <light_2d style="3" position="3.2 0" radius="2.6" color="1 0.4 0.1" intensity="3"/>

  <!-- The mask lets style 3 light only the joints. -->
  <material name="tiles" source="sprite_lit" _MainTex="sprites/tile.png" _MaskTex="sprites/tile.png"/>
  <material name="figure" source="sprite_lit" _MainTex="sprites/figure.png"/>

  <sprite material="figure" position="-2.4 0" size="1.6" color="#f0c050" order="2"/>
  <sprite material="figure" position="-3.1 0.4" size="1.6" color="#70b0f0" order="1"/>
  <sprite material="figure" position="-3.2 -0.6" size="1.2" color="#ff9090" order="3"/>
  <sprite material="tiles" position="-5 -2.5" repeat="11 6 1" order="0"/>
</scene>
