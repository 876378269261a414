<!-- Every valid variant. -->
<profile format="1"/>
