<library format="1">
  <function name="Darken">
    <input name="color" type="vector3"/>
    <output name="out" parameter="Result" type="vector3"/>
    <code>Result = color * 0.5;</code>
  </function>
</library>
