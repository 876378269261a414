<!-- The keyword combinations that a pipeline can ask our library for. Every graph obeys these rules. -->
<profile format="1">
  <alias name="_CLUSTER_LIGHT_LOOP" for="_FORWARD_PLUS"/>

  <rule keywords="_SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH" undeclared="off"
        requires="_MAIN_LIGHT_SHADOWS or _MAIN_LIGHT_SHADOWS_CASCADE or _MAIN_LIGHT_SHADOWS_SCREEN
                  or _ADDITIONAL_LIGHT_SHADOWS"
        reason="there is no shadow to soften"/>
  <rule keywords="_FORWARD_PLUS _CLUSTER_LIGHT_LOOP" excludes="_ADDITIONAL_LIGHTS _ADDITIONAL_LIGHTS_VERTEX"
        reason="Forward+ finds its lights by itself"/>
  <rule keyword="_ADDITIONAL_LIGHT_SHADOWS" requires="_ADDITIONAL_LIGHTS or _FORWARD_PLUS or _CLUSTER_LIGHT_LOOP"
        reason="only per-pixel lights cast shadows"/>
  <rule keyword="DIRLIGHTMAP_COMBINED" requires="LIGHTMAP_ON or DYNAMICLIGHTMAP_ON" undeclared="off"
        reason="directions belong to a lightmap"/>
</profile>
