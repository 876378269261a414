<!-- Every element and attribute of format 1. Later versions must open this file as it is. -->
<profile format="1" name="fixture" extends="all" unnamed="hold">
  <code reversed_z="false" gl_clip_range="true" max_visible_lights="16" half_arithmetic="true"/>
  <fix keyword="FIXED" value="on" reason="always wanted"/>
  <forbid keywords="FORBIDDEN"/>
  <limit to="_ LOW"/>
  <limit keywords="A B" min="1" max="1"/>
  <vary keywords="C D"/>
  <rule keyword="C" requires="A" excludes="LOW" shader="small" pass="Main"/>
  <rule expression="D implies (B or ABSENT)" undeclared="off"/>
  <runtime keyword="WET"/>
  <keyword name="CONSTANT" form="specialization_constant"/>
  <keyword name="BRANCH" form="uniform_branch"/>
  <variant pass="Listed" keywords=""/>
  <variant pass="Listed" keywords="X Y"/>
  <tier name="low">
    <forbid keywords="WET D"/>
  </tier>
  <tier name="high">
    <fix keywords="WET" value="on"/>
    <forbid keyword="LOW"/>
  </tier>
</profile>
