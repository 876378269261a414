<graph format="1" name="clay" surface="lit">
  <property name="_BaseColor" type="color" value="1 1 1 1"/>
  <property name="_Smoothness" type="float" value="0.5" range="0 1"/>
  <output base_color="_BaseColor.rgb" smoothness="_Smoothness"/>
</graph>
