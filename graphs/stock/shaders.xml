<!-- The passes of URP's stock shaders and of Shader Graph's URP targets, with the sets of sets.xml. `graph` is the
     ready-made material that compiles in a shader's place. A shader without passes is known by name only.
     For a target, `when` may also test override, lod, casts, writes_depth and coat. -->
<shaders>
  <shader name="Lit" guid="933532a4fcc9baf4fa0491de14d08ed7" graph="lit">
    <pass name="ForwardLit" light_mode="UniversalForward"
          sets="normal parallax receive detail transparent clip blend emission gloss albedo_alpha occlusion
                highlights reflections specular MAIN ADD SH ADDSH PROBE ATLAS SOFT SSAO DBUF LAYERS COOKIE FPLUS
                WRL MIX LM DYNAMIC_LM BICUBIC APV LOD FOG DEBUG INST DOTS"/>
    <pass name="ShadowCaster" sets="depth_clip albedo_alpha LOD PUNCT INST DOTS"/>
    <pass name="GBuffer" light_mode="UniversalGBuffer"
          sets="normal parallax receive detail clip emission gloss albedo_alpha occlusion highlights reflections
                specular MAIN PROBE SOFT DBUF RPASS CLUSTER WRL MIX LM DYNAMIC_LM BICUBIC APV LOD OCT INST DOTS"/>
    <pass name="DepthOnly" sets="depth_clip albedo_alpha LOD INST DOTS"/>
    <pass name="DepthNormals" sets="normal parallax detail depth_clip albedo_alpha LOD WRL INST DOTS"/>
    <pass name="Meta" sets="specular emission gloss clip albedo_alpha detail specular_map editor"/>
    <pass name="Universal2D" sets="clip premultiply DOTS"/>
    <pass name="MotionVectors" when="urp17" sets="depth_clip velocity LOD INST DOTS"/>
    <pass name="XRMotionVectors" when="urp17" sets="depth_clip velocity LOD INST DOTS"/>
  </shader>

  <shader name="Simple Lit" guid="8d2bb70cbf9db8d4da26e15b26e74248" graph="simple_lit">
    <pass name="ForwardLit" light_mode="UniversalForward"
          sets="normal emission receive transparent clip blend simple_specular base_alpha MAIN ADD SH ADDSH
                SOFT_APART SSAO DBUF LAYERS COOKIE FPLUS WRL MIX LM DYNAMIC_LM BICUBIC APV LOD FOG DEBUG INST DOTS"/>
    <pass name="ShadowCaster" sets="depth_clip base_alpha LOD PUNCT INST DOTS"/>
    <pass name="GBuffer" light_mode="UniversalGBuffer"
          sets="normal emission receive clip simple_specular base_alpha MAIN SOFT_APART DBUF RPASS WRL MIX LM
                DYNAMIC_LM BICUBIC APV LOD OCT INST DOTS"/>
    <pass name="DepthOnly" sets="depth_clip base_alpha LOD INST DOTS"/>
    <pass name="DepthNormals" sets="normal depth_clip base_alpha LOD WRL INST DOTS"/>
    <pass name="Meta" sets="emission specular_map editor"/>
    <pass name="Universal2D" sets="clip premultiply"/>
    <pass name="MotionVectors" when="urp17" sets="depth_clip velocity LOD INST DOTS"/>
    <pass name="XRMotionVectors" when="urp17" sets="depth_clip velocity LOD INST DOTS"/>
  </shader>

  <shader name="Complex Lit" guid="ee7e4c9a5f6364b688a332c67fc32cca"
          doubt="the built-in table has its forward pass only">
    <pass name="ForwardLit" light_mode="UniversalForwardOnly"
          sets="normal parallax receive detail transparent clip blend emission gloss albedo_alpha occlusion coat
                highlights reflections specular MAIN ADD SH ADDSH PROBE ATLAS SOFT SSAO DBUF LAYERS COOKIE FPLUS
                WRL MIX LM DYNAMIC_LM BICUBIC APV LOD FOG DEBUG INST DOTS"/>
  </shader>

  <shader name="Unlit" guid="650dd9526735d5b46b79224bc6e94025" graph="unlit">
    <pass name="Unlit" light_mode="" sets="transparent clip modulate FOG SSAO DBUF DEBUG_BOTH LOD WRL INST DOTS"/>
    <pass name="GBuffer" light_mode="UniversalGBuffer" when="urp17"
          sets="clip modulate SSAO DBUF LOD OCT WRL INST DOTS"/>
    <pass name="DepthOnly" sets="depth_clip LOD INST DOTS"/>
    <pass name="DepthNormalsOnly" sets="depth_clip OCT LOD WRL INST DOTS"/>
    <pass name="Meta" sets="editor"/>
    <pass name="MotionVectors" when="urp17" sets="depth_clip velocity LOD INST DOTS"/>
    <pass name="XRMotionVectors" when="urp17" sets="depth_clip velocity LOD INST DOTS"/>
  </shader>

  <shader name="2D/Sprite-Lit-Default" guid="e260cfa7296ee7642b167f1eb5be5023" graph="sprite_lit"
          stands_for="sprite_lit sprite_custom_lit">
    <pass name="Universal2D" sets="SHAPE SPRITE_INST DEBUG_OR_SKINNED">
      <add when="urp14" sets="DEBUG_BOTH"/>
    </pass>
    <pass name="NormalsRendering" sets="SPRITE_INST SKINNED"/>
    <pass name="UniversalForward" sets="SPRITE_INST DEBUG_OR_SKINNED"/>
  </shader>

  <shader name="2D/Sprite-Unlit-Default" guid="13c02b14c4d048fa9653293d54f6e0e1" graph="sprite_unlit"
          stands_for="sprite_unlit" doubt="the built-in table assumes the sets of the lit sprite, without lights">
    <pass name="Universal2D" sets="SPRITE_INST DEBUG_OR_SKINNED">
      <add when="urp14" sets="DEBUG_BOTH"/>
    </pass>
    <pass name="UniversalForward" sets="SPRITE_INST DEBUG_OR_SKINNED"/>
  </shader>

  <shader name="Baked Lit" guid="0ca6dca7396eb48e5849247ffd444914"/>
  <shader name="Particles/Lit" guid="b7839dad95683814aa64166edc107ae2"/>
  <shader name="Particles/Simple Lit" guid="8516d7a69675844a7a0b7095af7c46af"/>
  <shader name="Particles/Unlit" guid="0406db5a14f94604a8c57ccfbc9f3b46"/>
  <shader name="Terrain/Lit" guid="69c1f799e772cb6438f56c23efccb782"/>
  <shader name="Decal" guid="9b4e681081e2b4c469111bb649e2f7ee"/>

  <target name="lit">
    <pass name="ForwardLit" light_mode="UniversalForward"
          sets="MAIN ADD ADDSH PROBE ATLAS SOFT SSAO DBUF LAYERS_FRAGMENT COOKIE FPLUS WRL MIX LM DYNAMIC_LM
                BICUBIC_BOTH APV FOG DEBUG INST DOTS">
      <add when="urp17" sets="SH"/>
      <add when="lod" sets="LOD"/>
      <add when="override" sets="transparent premultiply modulate clip specular receive"/>
    </pass>
    <pass name="GBuffer" light_mode="UniversalGBuffer" when="urp17 or not coat"
          sets="MAIN PROBE SOFT DBUF RPASS CLUSTER WRL MIX SUBTRACTIVE LM DYNAMIC_LM BICUBIC_BOTH APV OCT DEBUG FOG
                INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="transparent premultiply modulate clip specular receive"/>
    </pass>
    <pass name="DepthNormals" sets="WRL INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="clip"/>
    </pass>
    <pass name="Meta" sets="editor">
      <add when="override" sets="clip"/>
    </pass>
    <pass name="Universal2D">
      <add when="override" sets="clip"/>
    </pass>
  </target>

  <target name="unlit">
    <pass name="ForwardLit" light_mode="" sets="sample_gi LM BICUBIC_BOTH DBUF DEBUG SSAO FOG WRL INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="transparent premultiply modulate clip"/>
    </pass>
    <pass name="GBuffer" light_mode="UniversalGBuffer" when="urp17" sets="DBUF SSAO INST DOTS">
      <add when="not urp17_1" sets="FOG"/>
      <add when="lod" sets="LOD"/>
      <add when="override" sets="transparent premultiply modulate clip"/>
    </pass>
    <pass name="DepthNormalsOnly" sets="OCT WRL INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="transparent premultiply modulate clip"/>
    </pass>
  </target>

  <target name="lit unlit">
    <pass name="ShadowCaster" when="casts" sets="PUNCT INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="clip"/>
    </pass>
    <pass name="DepthOnly" when="writes_depth" sets="INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="clip"/>
    </pass>
    <pass name="MotionVectors" when="urp17" sets="WRL INST DOTS">
      <add when="lod" sets="LOD"/>
      <add when="override" sets="clip"/>
    </pass>
    <pass name="XRMotionVectors" when="urp17_1" sets="velocity LOD INST DOTS"/>
    <pass name="SceneSelectionPass">
      <add when="urp17" sets="DOTS"/>
      <add when="override" sets="clip"/>
    </pass>
    <pass name="ScenePickingPass" light_mode="Picking">
      <add when="urp17" sets="DOTS"/>
      <add when="override" sets="clip"/>
    </pass>
  </target>
</shaders>
