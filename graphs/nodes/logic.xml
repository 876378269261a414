<nodes category="Logic and structure">
  <node type="keyword" unity="KeywordNode" rule="keyword"
        doc="Chooses by a keyword, at no cost in a variant. Its inputs are `on` and `off`, or the entries of a set.">
    <option name="keyword"/>
    <output name="out" type="dynamic" slot="0"/>
  </node>

  <node type="dropdown" unity="DropdownNode" rule="dropdown"
        doc="In a sub-graph: the input that is named like the choice made for `dropdown`.">
    <option name="dropdown"/>
    <output name="out" type="dynamic" slot="0"/>
  </node>

  <node type="branch_on_input_connection" unity="BranchOnInputConnectionNode" rule="input_connected"
        doc="In a sub-graph: chooses by whether the caller wired a source, not a value, to `input`.">
    <input name="connected" type="dynamic" value="1" slot="1"/>
    <input name="not_connected" type="dynamic" slot="2"/>
    <option name="input"/>
    <output name="out" type="dynamic" slot="3"/>
  </node>

  <node type="branch" unity="BranchNode" doc="Chooses while the shader runs; both sides are computed.">
    <input name="predicate" type="bool" slot="0"/>
    <input name="true" type="dynamic" value="1" slot="1"/>
    <input name="false" type="dynamic" slot="2"/>
    <output name="out" type="dynamic" slot="3">$predicate ? $true : $false</output>
  </node>

  <node type="switch" unity="SwitchNode" rule="switch"
        doc="The input `case0`, `case1`... of the first of the `cases` that holds, as in `equal 0, less 5`.">
    <input name="predicate" type="float" slot="0"/>
    <input name="fallback" type="dynamic" slot="1"/>
    <option name="cases"/>
    <flag name="floor" field="m_floorPredicate" default="true" true="floor($predicate)" false="$predicate"/>
    <local name="tested" type="float">$floor</local>
    <output name="out" type="dynamic" slot="2"/>
  </node>

  <node type="comparison" unity="ComparisonNode" doc="Compares two numbers exactly.">
    <input name="a" type="float" slot="0"/>
    <input name="b" type="float" slot="1"/>
    <option name="comparison" field="m_ComparisonType">
      <choice name="equal">==</choice>
      <choice name="not_equal">!=</choice>
      <choice name="less">&lt;</choice>
      <choice name="less_or_equal">&lt;=</choice>
      <choice name="greater">></choice>
      <choice name="greater_or_equal">>=</choice>
    </option>
    <output name="out" type="bool" slot="2">$a $comparison $b</output>
  </node>

  <node type="and" unity="AndNode" doc="Both.">
    <input name="a" type="bool" slot="0"/>
    <input name="b" type="bool" slot="1"/>
    <output name="out" type="bool" slot="2">$a &amp;&amp; $b</output>
  </node>

  <node type="or" unity="OrNode" doc="Either.">
    <input name="a" type="bool" slot="0"/>
    <input name="b" type="bool" slot="1"/>
    <output name="out" type="bool" slot="2">$a || $b</output>
  </node>

  <node type="nand" unity="NandNode" doc="Not both.">
    <input name="a" type="bool" slot="0"/>
    <input name="b" type="bool" slot="1"/>
    <output name="out" type="bool" slot="2">!($a &amp;&amp; $b)</output>
  </node>

  <node type="not" unity="NotNode" doc="The opposite.">
    <input name="in" type="bool" slot="0"/>
    <output name="out" type="bool" slot="1">!$in</output>
  </node>

  <node type="all" unity="AllNode" doc="No component is 0.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="bool" slot="1">all($in != 0.0)</output>
  </node>

  <node type="any" unity="AnyNode" doc="Some component is not 0.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="bool" slot="1">any($in != 0.0)</output>
  </node>

  <node type="is_infinite" unity="IsInfiniteNode" doc="True for either infinity.">
    <input name="in" type="float" slot="0"/>
    <output name="out" type="bool" slot="1">isinf($in)</output>
  </node>

  <node type="is_nan" unity="IsNanNode" doc="True for NaN.">
    <input name="in" type="float" slot="0"/>
    <output name="out" type="bool" slot="1">isnan($in)</output>
  </node>

  <node type="preview" unity="PreviewNode" doc="Passes a number or vector on.">
    <input name="in" type="dynamic" slot="0"/>
    <output name="out" type="dynamic" slot="1">$in</output>
  </node>

  <node type="redirect" unity="RedirectNodeData" doc="Passes anything on, under a new name.">
    <input name="in" type="any" slot="0"/>
    <output name="out" type="any" slot="1">$in</output>
  </node>
</nodes>
