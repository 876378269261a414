#include "base/files.h"
#include "base/text.h"
#include "tests/preview/renderer/render_fixture.h"
#include "tests/support/library_probe.h"

namespace shadetrim::test {
namespace {

/// A glTF square that faces the camera and fills the picture's height. The sun shines from the top right.
class ModelMaterials : public testing::Test {
 protected:
  void SetUp() override {
    const float buffer[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, /* UVs */ 0, 1, 1, 1, 0, 0, 1, 0};
    rig.folder.write("my square.bin", std::string(reinterpret_cast<const char*>(buffer), sizeof buffer));
  }

  Image draw(const std::string& material, const Image& image = Image(1, 1), float turn = 180) {
    must(writePng(rig.folder.path("map.png"), image));
    const std::string file = fmt::format("square{}.gltf", ++models);
    rig.folder.write(file, replaceAll(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
      "materials": [{MATERIAL}], "images": [{"uri": "map.png"}, {"uri": "gone.png"}],
      "textures": [{"source": 0, "sampler": 0}, {"source": 1}], "samplers": [{"magFilter": 9728}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
      "bufferViews": [{"buffer": 0, "byteLength": 80}],
      "buffers": [{"uri": "my%20square.bin", "byteLength": 80}]})",
                                      "MATERIAL", material));
    Scene scene = rig.read(fmt::format(
        "<camera position='0 0 -3' orthographic_size='1'/><light direction='-1 -2 2' shadows='false'/>"
        "<object mesh='{}' rotation='0 {} 0'/>",
        file, turn));
    scene.objects[0].material.reset();
    scene.debug = debug;
    return rig.draw(scene);
  }

  SceneRig rig{RendererOptions{}};
  std::optional<DebugBuffer> debug;
  int models = 0;
};

/// A texel that is stored as these numbers.
Image storedAs(float red, float green, float blue) {
  return {1, 1, {srgbToLinear(red), srgbToLinear(green), srgbToLinear(blue), 1}};
}

TEST_F(ModelMaterials, AMapIsUprightAndFollowsItsSamplerAndTransform) {
  Image image(4, 4, {0, 0, 1, 1});
  image.at(0, 0) = {0.5F, 0, 0, 1};
  const std::string glowing = R"("pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
    "emissiveFactor": [1, 1, 0.25], "emissiveTexture": {"index": 0)";
  const Image whole = draw(glowing + "}", image);
  EXPECT_THAT(whole.at(38, 22), isNear({1, 0, 0}, 0.01F));
  EXPECT_THAT(whole.at(38, 25), isNear({0, 0, 0.5F}, 0.01F));
  const Image moved = draw(
      glowing + R"(, "extensions": {"KHR_texture_transform": {"scale": [0.5, 0.5], "offset": [0, -0.25]}}})",
      image);
  EXPECT_THAT(moved.at(62, 50), isNear({1, 0, 0}, 0.01F));
  EXPECT_THAT(moved.at(62, 46), isNear({0, 0, 0.5F}, 0.01F));
  EXPECT_THAT(rig.warnings, testing::IsEmpty());
}

TEST_F(ModelMaterials, MetalRoughnessAndOcclusionComeFromTheirChannels) {
  const std::pair<int, float> byView[] = {{5, 0.2F}, {4, 1 - 0.5F * 0.4F}, {10, 0.8F}};
  for (const auto& [view, expected] : byView) {
    debug = DebugBuffer{.materialMode = view};
    const Image picture = draw(R"("occlusionTexture": {"index": 0},
      "pbrMetallicRoughness": {"roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0}})",
                               storedAs(0.2F, 0.4F, 0.8F));
    EXPECT_NEAR(centerOf(picture)[0], expected, 0.005) << view;
  }
}

TEST_F(ModelMaterials, ANormalMapLeansRightAndUpAndTheBackIsLitOnlyIfTwoSided) {
  const std::string matte = R"("pbrMetallicRoughness": {"metallicFactor": 0})";
  const float flat = centerOf(draw(matte))[0];
  const auto lightWith = [&](const Image& normal) {
    return centerOf(draw(matte + R"(, "normalTexture": {"index": 0})", normal))[0] / flat * 2 / 3;
  };
  EXPECT_NEAR(lightWith(storedAs(0.8F, 0.5F, 0.9F)), (0.6 + 2 * 0.8) / 3, 0.015);
  EXPECT_NEAR(lightWith(storedAs(0.5F, 0.8F, 0.9F)), (2 * 0.6 + 2 * 0.8) / 3, 0.015);
  EXPECT_EQ(centerOf(draw(matte, Image(1, 1), 0))[0], 0);
  EXPECT_NEAR(centerOf(draw(matte + R"(, "doubleSided": true)", Image(1, 1), 0))[0], flat, 0.005);
}

TEST_F(ModelMaterials, AlphaIsIgnoredCutOrBlended) {
  const std::string faint =
      R"("emissiveFactor": [1, 0, 0], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0.25]})";
  EXPECT_NEAR(centerOf(draw(faint))[0], 1, 0.005);
  EXPECT_NEAR(centerOf(draw(faint + R"(, "alphaMode": "MASK")"))[0], 0, 0.005);
  EXPECT_NEAR(centerOf(draw(faint + R"(, "alphaMode": "BLEND")"))[0], 0.25, 0.005);
}

TEST_F(ModelMaterials, AMissingImageGetsAWarning) {
  EXPECT_GT(centerOf(draw(R"("emissiveFactor": [1, 0, 0], "emissiveTexture": {"index": 1})"))[0], 0.99);
  EXPECT_THAT(rig.warnings.at(0).message, HasSubstr("gone.png is missing"));
}

}  // namespace
}  // namespace shadetrim::test
