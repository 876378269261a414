<!-- The combinations that URP strips from every shader of a project, whatever its settings. -->
<profile format="1">
  <alias name="_CLUSTER_LIGHT_LOOP" for="_FORWARD_PLUS"/>

  <rule keywords="_SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH" undeclared="off"
        requires="_MAIN_LIGHT_SHADOWS or _MAIN_LIGHT_SHADOWS_CASCADE or _MAIN_LIGHT_SHADOWS_SCREEN
                  or _ADDITIONAL_LIGHT_SHADOWS"
        reason="there is no shadow to soften"/>
  <rule keyword="DIRLIGHTMAP_COMBINED" requires="LIGHTMAP_ON or DYNAMICLIGHTMAP_ON" undeclared="off"
        reason="directions belong to a lightmap"/>
  <forbid keyword="EDITOR_VISUALIZATION" reason="only the editor uses it"/>
</profile>
