<!-- A field of view in one pass. The map takes both lights. The players take the sight light alone, which is their alpha too. -->
<scene format="1">
  <picture samples="2"/>
  <camera position="0 0 -10" orthographic_size="4.5"/>
  <sky background="0"/>
  <light_2d type="global" style="0" color="0.3 0.33 0.45"/>
  <light_2d style="0" position="4.6 -2.8" radius="3" color="1 0.65 0.35"/>
  <light_2d style="1" position="-4.5 -1.32" radius="11" inner_radius="5" direction="20" angle="50" inner_angle="42"
            color="1 0.97 0.85"/>
  <light_2d style="1" position="-5 -1.5" radius="1.3" inner_radius="0.6" color="1 0.97 0.85"/>

  <material name="floor" source="sprite_lit" _MainTex="sprites/tile.png" _MainTex_ST="16 9 0 0" _Color="#a7b0a0"/>
  <material name="wall" source="sprite_lit" _MainTex="sprites/tile.png" _Color="#c08060"/>
  <material name="player" source="sprite_sight" _MainTex="sprites/figure.png" _Reveal="3"/>

  <sprite material="floor" size="16 9"/>
  <sprite material="wall" position="-7.5 -4" repeat="16 2 1" step="1 8 0" order="1"/>
  <sprite material="player" position="-5 -1.5" size="1.1" color="#70b8ff" order="2"/>
  <sprite material="player" position="-1.2 0.1" size="1.1" color="#ff7060" order="2"/>
  <sprite material="player" position="1.6 2" size="1.1" color="#ff7060" order="2"/>
  <sprite material="player" position="0.8 -2" size="1.1" color="#ff7060" order="2"/>
  <!-- These two are out of sight, though a torch lights the floor under the first. -->
  <sprite material="player" position="4.6 -2.8" size="1.1" color="#ff7060" order="2"/>
  <sprite material="player" position="-4.5 2.3" size="1.1" color="#ff7060" order="2"/>
</scene>
