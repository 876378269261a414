<nodes category="Built-in values">
  <builtin name="uv0" type="vector4" doc="UV set 0 of the mesh.">IN.uv0</builtin>
  <builtin name="uv1" type="vector4" doc="UV set 1 of the mesh.">IN.uv1</builtin>
  <builtin name="uv2" type="vector4" doc="UV set 2 of the mesh.">IN.uv2</builtin>
  <builtin name="uv3" type="vector4" doc="UV set 3 of the mesh.">IN.uv3</builtin>
  <builtin name="uv4" type="vector4" doc="UV set 4 of the mesh.">IN.uv4</builtin>
  <builtin name="uv5" type="vector4" doc="UV set 5 of the mesh.">IN.uv5</builtin>
  <builtin name="uv6" type="vector4" doc="UV set 6 of the mesh.">IN.uv6</builtin>
  <builtin name="uv7" type="vector4" doc="UV set 7 of the mesh.">IN.uv7</builtin>
  <builtin name="vertex_color" type="vector4" doc="The mesh's colour.">IN.VertexColor</builtin>
  <builtin name="time" type="float" doc="Seconds since the start.">_TimeParameters.x</builtin>

  <builtin name="object_position" type="vector3" doc="The position in object space.">IN.ObjectSpacePosition</builtin>
  <builtin name="view_position" type="vector3" doc="The position in view space.">IN.ViewSpacePosition</builtin>
  <builtin name="world_position" type="vector3" doc="The position in world space.">IN.WorldSpacePosition</builtin>
  <builtin name="tangent_position" type="vector3" doc="The position in tangent space.">IN.TangentSpacePosition</builtin>

  <builtin name="object_normal" type="vector3" doc="The unit normal in object space.">IN.ObjectSpaceNormal</builtin>
  <builtin name="view_normal" type="vector3" doc="The unit normal in view space.">IN.ViewSpaceNormal</builtin>
  <builtin name="world_normal" type="vector3" doc="The unit normal in world space.">IN.WorldSpaceNormal</builtin>
  <builtin name="tangent_normal" type="vector3" doc="The unit normal in tangent space.">IN.TangentSpaceNormal</builtin>

  <builtin name="object_tangent" type="vector3" doc="The tangent in object space.">IN.ObjectSpaceTangent</builtin>
  <builtin name="view_tangent" type="vector3" doc="The tangent in view space.">IN.ViewSpaceTangent</builtin>
  <builtin name="world_tangent" type="vector3" doc="The tangent in world space.">IN.WorldSpaceTangent</builtin>
  <builtin name="tangent_tangent" type="vector3" doc="The tangent in tangent space.">IN.TangentSpaceTangent</builtin>

  <builtin name="object_bitangent" type="vector3" doc="The bitangent in object space.">IN.ObjectSpaceBiTangent</builtin>
  <builtin name="view_bitangent" type="vector3" doc="The bitangent in view space.">IN.ViewSpaceBiTangent</builtin>
  <builtin name="world_bitangent" type="vector3" doc="The bitangent in world space.">IN.WorldSpaceBiTangent</builtin>
  <builtin name="tangent_bitangent" type="vector3" doc="The bitangent in tangent space.">
    IN.TangentSpaceBiTangent
  </builtin>

  <builtin name="object_view_direction" type="vector3" doc="The unit vector toward the camera in object space.">
    IN.ObjectSpaceViewDirection
  </builtin>
  <builtin name="view_view_direction" type="vector3" doc="The unit vector toward the camera in view space.">
    IN.ViewSpaceViewDirection
  </builtin>
  <builtin name="world_view_direction" type="vector3" doc="The unit vector toward the camera in world space.">
    IN.WorldSpaceViewDirection
  </builtin>
  <builtin name="tangent_view_direction" type="vector3" doc="The unit vector toward the camera in tangent space.">
    IN.TangentSpaceViewDirection
  </builtin>

  <builtin name="tangent_frame" type="matrix3" doc="Its rows are the world tangent, bitangent and normal.">
    float3x3(@world_tangent, @world_bitangent, @world_normal)
  </builtin>
  <builtin name="inverse_tangent_frame" type="matrix3" include="nodes/vector.hlsl" doc="The inverse of that.">
    NodeInverse(@tangent_frame)
  </builtin>

  <builtin name="screen_position" type="vector4" doc="From 0 at the bottom left to 1, in x and y.">
    float4(IN.NDCPosition, 0.0, 0.0)
  </builtin>
  <builtin name="raw_screen_position" type="vector4" doc="The same times w, then clip z and w.">
    IN.ScreenPosition
  </builtin>
  <builtin name="center_screen_position" type="vector4" doc="From -1 to 1.">
    float4(IN.NDCPosition * 2.0 - 1.0, 0.0, 0.0)
  </builtin>
  <builtin name="tiled_screen_position" type="vector4" doc="Repeats in squares half as high as the screen.">
    frac(@center_screen_position * float4(_ScreenParams.x / _ScreenParams.y, 1.0, 0.0, 0.0))
  </builtin>
  <builtin name="pixel_screen_position" type="vector4" doc="In pixels.">float4(IN.PixelPosition, 0.0, 0.0)</builtin>

  <builtin name="default_sampler" type="sampler" doc="Linear and repeating.">sampler_LinearRepeat</builtin>
  <builtin name="white_gradient" type="gradient" include="nodes/gradient.hlsl" doc="White and opaque throughout.">
    NodeWhiteGradient()
  </builtin>
</nodes>
