#include <fmt/core.h>

#include "tests/support/graph_probe.h"

// The nodes that have no reference vectors, against values worked out from their formulas.
namespace shadetrim::test {
namespace {

/// The square is stretched, turned a quarter and seen in perspective from 2 away. The usual pixel shows the
/// point (0.75, 0.125, 0.5) of the mesh, at (0.5, 1.5, 2.5) in the world.
Probe turnedSquare() {
  Probe probe = squareProbe();
  gpu::MeshData mesh = gpu::fullScreenQuad();
  mesh.attributes[gpu::attribute::tangent].assign(4, {1, 0, 0, -1});
  mesh.attributes[gpu::attribute::color].assign(4, {0.1, 0.2, 0.3, 0.4});
  mesh.attributes[gpu::attribute::texcoord0 + 2].assign(4, {1, 2, 3, 4});
  mesh.attributes[gpu::attribute::texcoord0 + 7].assign(4, {5, 6, 7, 8});
  probe.mesh = must(gpu::makeMesh(device(), mesh));
  probe.inputs.setBuffer("UnityPerCamera", packCamera({.position = {0, 0, 0.5},
                                                       .fieldOfView = 90,
                                                       .nearPlane = 1,
                                                       .farPlane = 5,
                                                       .width = 4,
                                                       .height = 4}));
  probe.inputs.setBuffer("UnityPerDraw",
                         packDraw({.objectToWorld = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 3, 0, 0.75, 0, 1, 1},
                                   .boundsMin = {-1, -2, 2},
                                   .boundsMax = {3, 2, 3}}));
  return probe;
}

/// Nodes of one type, each named `<type>_<choice>`.
std::string nodesByChoice(const std::string& type, const std::string& option,
                          const std::vector<std::string>& choices) {
  std::string nodes;
  for (const std::string& choice : choices)
    nodes += fmt::format(R"(<node id="{0}_{2}" type="{0}" {1}="{2}"/>)", type, option, choice);
  return nodes;
}

gpu::Texture layeredTexture(TextureShape shape, uint32_t layers) {
  std::vector<Float4> texels(layers);
  for (uint32_t i = 0; i < layers; ++i) texels[i][0] = static_cast<float>(i);
  return must(
      gpu::makeTexture(device(), {.shape = shape, .layers = layers}, std::as_bytes(std::span(texels))));
}

TEST(Nodes, GeometryComesInEverySpace) {
  std::string nodes;
  for (const char* type :
       {"position", "normal_vector", "tangent_vector", "bitangent_vector", "view_vector", "view_direction"})
    nodes += nodesByChoice(type, "space", {"object", "view", "world", "tangent"});
  expectWires(nodes + R"(<node id="old" type="view_direction" normalize="false"/>)",
              {{"position_object", {0.75, 0.125, 0.5}},
               {"position_world", {0.5, 1.5, 2.5}},
               {"position_view", {0.5, 1.5, -2}},
               {"position_tangent", {0, 0, 0}},
               {"normal_vector_object", {0, 0, -1}},
               {"normal_vector_world", {0, 0, -1}},
               {"normal_vector_view", {0, 0, 1}},
               {"normal_vector_tangent", {0, 0, 1}},
               {"tangent_vector_object", {1, 0, 0}},
               {"tangent_vector_world", {0, 1, 0}},
               {"tangent_vector_view", {0, 1, 0}},
               {"bitangent_vector_object", {0, 1, 0}},
               {"bitangent_vector_world", {-1, 0, 0}},
               {"bitangent_vector_tangent", {0, 1, 0}},
               {"view_vector_world", {-0.5, -1.5, -2}},
               {"view_vector_view", {-0.5, -1.5, 2}},
               {"view_vector_object", {-0.75, 0.25, -0.66667}},
               {"view_vector_tangent", {-1.5, 0.5, 2}},
               {"view_direction_world", {-0.19612, -0.58835, -0.78446}},
               {"view_direction_tangent", {-0.58835, 0.19612, 0.78446}},
               {"view_direction_object", {-0.72525, 0.24175, -0.64466}},
               {"old", {-0.5, -1.5, -2}}},
              turnedSquare());
}

TEST(Nodes, MeshDataAndScreenPositionsStartAtTheBottomLeft) {
  expectWires(nodesByChoice("screen_position", "mode", {"default", "raw", "center", "tiled", "pixel"}) +
                  nodesByChoice("uv", "channel", {"0", "2", "7"}) + R"(
      <node id="color" type="vertex_color"/>
      <node id="front" type="is_front_face"/>
      <node id="to_screen" type="transform" in="@world_position" from="world" to="screen"/>
      <node id="back" type="transform" in="to_screen" from="screen" to="object"/>)",
              {{"screen_position_default", {0.625, 0.875, 0, 0}},
               {"screen_position_raw", {1.25, 1.75, 0.75, 2}},
               {"screen_position_center", {-0.25, 0.75, 0, 0}, 1, 0},
               {"screen_position_tiled", {0.75, 0.25}, 1, 1},
               {"screen_position_pixel", {2.5, 3.5}},
               {"uv_0", {0.875, 0.5625}},
               {"uv_2", {1, 2, 3, 4}},
               {"uv_7", {5, 6, 7, 8}},
               {"color", {0.1, 0.2, 0.3, 0.4}},
               {"front", {1}},
               {"to_screen", {0.625, 0.875, 0.375}},
               {"back", {0.75, 0.125, 0.5}}},
              turnedSquare());
}

TEST(Nodes, SceneNodesReadTheCameraTheObjectAndTheLight) {
  Probe probe = turnedSquare();
  probe.inputs.setBuffer("UnityLighting",
                         packLighting({.forward = {0.6, -0.8, 0}},
                                      {.sky = {1, 2, 3}, .equator = {4, 5, 6}, .ground = {7, 8, 9}}));
  probe.inputs.values = {{"_TimeParameters", {7, 0.6, 0.8, 0}},
                         {"unity_DeltaTime", {0.02, 50, 0.025, 40}},
                         {"unity_SHAr", {0, 0, -0.5, 0.25}},
                         {"unity_SpecCube0_HDR", {1, 1, 0, 0}}};
  probe.inputs.textures["unity_SpecCube0"] = layeredTexture(TextureShape::Cube, 6);
  expectWires(R"(
      <node id="camera" type="camera"/><node id="object" type="object"/><node id="screen" type="screen"/>
      <node id="time" type="time"/><node id="ambient" type="ambient"/><node id="sun" type="main_light_direction"/>
      <node id="baked" type="baked_gi"/>
      <node id="mirror" type="reflection_probe" view_dir="0 1 0" normal="0 1 0"/>
      <node id="model" type="transformation_matrix"/>
      <node id="moved" type="multiply" a="model" b="1 0 0"/>)",
              {{"camera.position", {0, 0, 0.5}},
               {"camera.direction", {0, 0, 1}},
               {"camera.orthographic", {0}},
               {"camera.near_plane", {1}},
               {"camera.far_plane", {5}},
               {"object.position", {0.75, 0, 1}},
               {"object.scale", {2, 2, 3}},
               {"object.bounds_size", {4, 4, 1}},
               {"screen.height", {4}},
               {"time.time", {7}},
               {"time.cosine_time", {0.8}},
               {"time.smooth_delta", {0.025}},
               {"ambient.equator", {4, 5, 6}},
               {"sun", {0.6, -0.8, 0}},
               {"baked", {0.75}},
               {"mirror", {2}},
               {"moved", {0.75, 2, 1, 1}}},
              probe);
}

TEST(Nodes, SceneTexturesAreReadAtTheirScreenPosition) {
  Probe probe = turnedSquare();
  probe.inputs.textures = {{"_CameraDepthTexture", flatTexture({0.25, 0, 0, 0})},
                           {"_CameraOpaqueTexture", quadrantTexture()},
                           {"_BlitTexture", quadrantTexture()},
                           {"_MotionVectorTexture", flatTexture({0.1, 0.2, 0, 0})},
                           {"_ShapeLightTexture2", quadrantTexture()}};
  expectWires(nodesByChoice("scene_depth", "mode", {"linear01", "raw", "eye"}) +
                  nodesByChoice("scene_depth_difference", "mode", {"linear01", "raw", "eye"}) +
                  nodesByChoice("urp_sample_buffer", "buffer", {"motion", "blit_source"}) + R"(
      <node id="color" type="scene_color"/>
      <node id="style" type="light_texture" style="2"/>
      <node id="light" type="sample_texture_2d" texture="style" uv="0.75 0.25"/>)",
              {{"scene_depth_raw", {0.25}},
               {"scene_depth_eye", {2.5}},
               {"scene_depth_linear01", {0.5}},
               {"scene_depth_difference_raw", {0.125}},
               {"scene_depth_difference_eye", {-0.45804}},
               {"scene_depth_difference_linear01", {0.5}},
               {"color", {0, 1, 0}, 3, 0},
               {"urp_sample_buffer_blit_source", {1, 0, 0}, 1, 0},
               {"urp_sample_buffer_motion", {0.1, 0.2}},
               {"light", {1, 1, 0}}},
              probe);
}

TEST(Nodes, FogDensityGrowsFromTheNearPlane) {
  Probe probe = turnedSquare();
  probe.inputs.setBuffer("UnityLighting", packLighting({}, {.fog = {.color = {0, 0, 0}, .end = 8}}));
  // The pass then fogs the value that it shows.
  expectWires(R"(<node id="fog" type="fog"/>)", {{"fog.density", {0.125 * 0.875}}}, probe, "FOG_LINEAR");
}

TEST(Nodes, FlatTexturesFollowTilingSamplersAndMipModes) {
  Probe probe = squareProbe();
  const gpu::Texture mipped = must(gpu::makeTexture(device(), must(gpu::readTexture(quadrantTexture())),
                                                    {.filter = gpu::Filter::Trilinear}, gpu::allMips));
  probe.inputs.textures = {{"_Map", mipped}, {"_Tiled", mipped}, {"_Bumps", flatTexture({1, 0.5, 0, 0.8})}};
  probe.inputs.values["_Tiled_ST"] = {1, 1, 0.5, 0};
  const std::vector<float> mean = {0.5, 0.5, 0.25, 1};
  expectWires(R"(
      <property name="_Map" type="texture2d"/><property name="_Tiled" type="texture2d" tiling="true"/>
      <property name="_Bumps" type="texture2d"/>
      <node id="plain" type="sample_texture_2d" texture="_Map" uv="1.25 0.75"/>
      <node id="tiled" type="sample_texture_2d" texture="_Tiled" uv="0.25 0.75"/>
      <node id="parts" type="split_texture_transform" in="_Tiled"/>
      <node id="untiled" type="sample_texture_2d" texture="parts.texture_only" uv="0.25 0.25"/>
      <node id="mirror" type="sampler_state" filter="point" wrap="mirror"/>
      <node id="mirrored" type="sample_texture_2d" texture="_Map" uv="1.45 0.6" sampler="mirror"/>
      <node id="lod" type="sample_texture_2d_lod" texture="_Map" lod="1"/>
      <node id="bias" type="sample_texture_2d" texture="_Map" mip_mode="bias" bias="2"/>
      <node id="gradient" type="sample_texture_2d" texture="_Map" mip_mode="gradient" ddx="1 0"/>
      <node id="level" type="calculate_level_of_detail_texture_2d" texture="_Map" clamp="false"/>
      <node id="clamped" type="calculate_level_of_detail_texture_2d" texture="_Map"/>
      <node id="gather" type="gather_texture_2d" texture="_Map" uv="0.5 0.5"/>
      <node id="shifted" type="gather_texture_2d" texture="_Map" uv="0.5 0.5" offset="1 0"/>
      <node id="size" type="texture_size" texture="_Map"/>
      <node id="normal" type="sample_texture_2d" texture="_Bumps" texture_type="normal"/>
      <node id="unset" type="sample_texture_2d" texture="@normal" texture_type="normal"/>
      <node id="stack" type="sample_virtual_texture" uv="0.25 0.25" layer0="_Map" layer1="_Bumps" layer1_type="tangent_normal"/>)",
              {{"plain", {1, 0, 0, 1}},
               {"tiled", {0, 1, 0, 1}},
               {"parts.offset", {0.5, 0}},
               {"untiled", {0, 0, 1}},
               {"mirrored", {0, 1, 0}},
               {"lod", mean},
               {"bias", mean},
               {"gradient", mean},
               {"level", {-1}},
               {"clamped", {0}},
               {"gather", {1, 0, 1, 0}},
               {"shifted", {0, 1, 0, 1}},
               {"size.width", {2}},
               {"size.texel_height", {0.5}},
               {"normal", {0.6, 0, 0.8, 0.8}},
               {"unset.b", {1}},
               {"stack.out", {0, 0, 1}},
               {"stack.out2", {0.6, 0, 0.8}}},
              probe);
}

TEST(Nodes, ArraysVolumesAndCubemapsPickTheirLayer) {
  Probe probe = squareProbe();
  probe.inputs.textures = {{"_Array", layeredTexture(TextureShape::FlatArray, 3)},
                           {"_Volume", layeredTexture(TextureShape::Volume, 4)},
                           {"_Cube", layeredTexture(TextureShape::Cube, 6)}};
  expectWires(R"(
      <property name="_Array" type="texture2d_array"/><property name="_Volume" type="texture3d"/>
      <property name="_Cube" type="cubemap"/>
      <node id="layer" type="sample_texture_2d_array" texture_array="_Array" index="2"/>
      <node id="slice" type="sample_texture_3d" texture="_Volume" uv="0.5 0.5 0.5"/>
      <node id="face" type="sample_cubemap" cube="_Cube"/>
      <node id="mirrored" type="sample_reflected_cubemap" cube="_Cube" view_dir="1 0 0" normal="0.70711 -0.70711 0"/>)",
              {{"layer", {2}}, {"slice", {1.5}}, {"face", {5}}, {"mirrored", {3}}}, probe);
}

TEST(Nodes, ProjectedAndDisplacedTexturesFollowTheSurface) {
  Probe probe = turnedSquare();
  probe.inputs.textures = {{"_Map", quadrantTexture()},
                           {"_Bumps", flatTexture({1, 0.5, 0, 0.8})},
                           {"_Height", flatTexture({0.5, 1, 0, 0})}};
  expectWires(R"(
      <property name="_Map" type="texture2d"/><property name="_Bumps" type="texture2d"/>
      <property name="_Height" type="texture2d"/>
      <node id="mixed" type="triplanar" texture="_Map" position="0.25 0.25 0.75" normal="0.48 0.6 0.64"/>
      <node id="bumps" type="triplanar" texture="_Bumps" texture_type="normal"/>
      <node id="world_bumps" type="triplanar" texture="_Bumps" texture_type="normal" output_space="world"/>
      <node id="slope" type="normal_from_texture" texture="_Map" uv="0.25 0.5" offset="1" strength="5"/>
      <node id="parallax" type="parallax_mapping" heightmap="_Height" amplitude="10" uvs="0.5 0.5"/>
      <node id="ray" type="parallax_occlusion_mapping" heightmap="_Height" amplitude="10" uvs="0.5 0.5"/>)",
              {{"mixed", {0.62791, 0.27907, 0.37209}},
               {"world_bumps", {0.6, 0, -0.8, 1}},
               {"bumps", {0, -0.6, 0.8, 1}},
               {"slope", {0, -0.70711, 0.70711}},
               {"parallax", {0.47558, 0.50814}},
               {"ray.parallax_uvs", {0.51875, 0.49583}},
               {"ray.pixel_depth_offset", {0.06374}}},
              probe);
}

TEST(Nodes, DerivativesSpanOnePixel) {
  expectWires(R"(
      <node id="dx" type="ddx" in="@uv0.xy"/><node id="dy" type="ddy" in="@uv0.xy"/>
      <node id="both" type="ddxy" in="@uv0.xy"/>
      <node id="raised" type="normal_from_height" in="@uv0.x" strength="2"/>
      <node id="world" type="normal_from_height" in="@uv0.y" strength="2" space="world"/>
      <node id="fastest" type="rectangle" width="1" height="0.5"/>
      <node id="nicest" type="rectangle" width="1" height="0.875" edges="nicest"/>)",
              {{"dx", {0.25, 0}},
               {"dy", {0, -0.25}},
               {"both", {0.25, 0.25}},
               {"raised", {-0.70711, 0, 0.70711}},
               {"world", {0, -0.70711, -0.70711}},
               {"fastest", {0.5}},
               {"nicest", {0.75}}});
}

TEST(Nodes, ShapesCoverTheirInsides) {
  expectWires(R"(
      <node id="ellipse" type="ellipse" width="0.9" height="0.3"/>
      <node id="triangle" type="polygon" sides="3" width="1" height="1"/>
      <node id="card" type="rounded_rectangle" width="0.8" height="0.8" radius="0.3"/>
      <node id="disc" type="rounded_polygon" sides="4" width="1" height="1" roundness="1"/>
      <node id="square" type="rounded_polygon" sides="4" width="1" height="1" roundness="0.01"/>
      <node id="board" type="checkerboard" color_a="1 0 0" color_b="0 0 1"/>)",
              {{"ellipse", {1}, 27, 15},
               {"ellipse", {0}, 16, 8},
               {"triangle", {1}, 15, 6},
               {"triangle", {0}, 15, 25},
               {"card", {1}, 26, 15},
               {"card", {0}, 27, 4},
               {"disc", {0}, 25, 6},
               {"disc", {1}, 24, 15},
               {"square", {1}, 24, 7},
               {"board", {0, 0, 1}, 8, 24},
               {"board", {1, 0, 0}, 24, 24}},
              squareProbe(32));
}

TEST(Nodes, VertexValuesReachFragmentsThroughInterpolators) {
  expectWires(R"(
      <node id="index" type="vertex_id"/><node id="instance" type="instance_id"/>
      <node id="skin" type="linear_blend_skinning"/>
      <interpolator name="corner" type="float" from="index"/>
      <interpolator name="place" type="vector3" from="skin.skinned_position"/>)",
              {{"corner", {1.5, 1.5, 1.5, 1}}, {"place", {0.25, 0.75, 0.5, 1}}, {"instance", {0}}});
}

}  // namespace
}  // namespace shadetrim::test
