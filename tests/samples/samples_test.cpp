#include <cmath>

#include "base/files.h"
#include "samples/gles/stage.h"
#include "tests/support/gpu.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

/// The values are the file's bytes, 0 to 255.
Image readSquarePpm(const std::string& path, uint32_t size) {
  const std::string bytes = must(readBytes(path));
  Image image(size, size);
  size_t next = bytes.size() - image.pixels.size() * 3;
  for (Float4& pixel : image.pixels) {
    for (size_t channel = 0; channel < 3; ++channel) pixel[channel] = static_cast<uint8_t>(bytes.at(next++));
  }
  return image;
}

TEST(VulkanSample, DrawsTheChosenVariantUprightAndRefusesAnUnknownOne) {
  const TemporaryFolder folder;
  ASSERT_EQ(runShadetrim({"compile", sourcePath("samples/vulkan/triangle.hlsl"), "-o", folder.path()}).status,
            0);
  const auto run = [&](const std::vector<std::string>& keywords) {
    std::vector<std::string> words = {programPath("sample-vulkan"), folder.path("triangle/triangle.pack"),
                                      folder.path("out.ppm")};
    words.insert(words.end(), keywords.begin(), keywords.end());
    return runProgram(words);
  };
  ASSERT_EQ(run({}).err, "");
  const Image picture = readSquarePpm(folder.path("out.ppm"), 128);
  EXPECT_GT(picture.at(64, 16)[0], 240);
  EXPECT_GT(picture.at(112, 116)[1], 240);
  EXPECT_GT(picture.at(16, 116)[2], 240);
  EXPECT_EQ(picture.at(16, 16), Float4{});

  ASSERT_EQ(run({"_INVERTED"}).status, 0);
  EXPECT_LT(readSquarePpm(folder.path("out.ppm"), 128).at(64, 16)[0], 100);
  EXPECT_THAT(run({"_INVERTE"}).err, HasSubstr("did you mean '_INVERTED'"));
}

Image drawStageWithVulkan(const Pack& pack, bool withShadows) {
  gpu::MeshData data;
  for (const sample::Vertex& vertex : sample::stageVertices()) {
    data.indices.push_back(static_cast<uint32_t>(data.indices.size()));
    data.attributes[gpu::attribute::position].push_back(
        {vertex.position[0], vertex.position[1], vertex.position[2], 1});
    data.attributes[gpu::attribute::normal].push_back(
        {vertex.normal[0], vertex.normal[1], vertex.normal[2], 0});
  }
  const gpu::Mesh mesh = must(gpu::makeMesh(device(), data));
  const auto target = [](uint32_t size, gpu::Format format) {
    return must(gpu::makeTexture(device(), {size, size, format}));
  };
  const gpu::Texture shadowMap = target(sample::shadowSize, gpu::Format::Depth);
  const gpu::Texture color = target(sample::pictureSize, gpu::Format::Rgba32F);

  const sample::Uniforms uniforms = must(sample::stageUniforms());
  gpu::Inputs inputs;
  inputs.setBuffer("UnityPerCamera", uniforms.camera);
  inputs.setBuffer("UnityLighting", uniforms.lighting);
  inputs.setBuffer("ShadowCasterSlices", uniforms.caster);
  inputs.setBuffer("UnityPerDraw", uniforms.draw);
  inputs.values["_BaseColor"] = {sample::clayColor.begin(), sample::clayColor.end()};
  inputs.values["_Smoothness"] = {sample::claySmoothness};
  if (withShadows) inputs.textures["_MainLightShadowmapTexture"] = shadowMap;

  gpu::Commands commands(device());
  const auto draw = [&](const std::string& pass, const std::vector<std::string>& keywords) {
    commands.draw({must(gpu::makeProgram(device(), pack.reflection(), must(pack.load(pass, keywords)))),
                   mesh,
                   {&inputs}});
  };
  commands.beginPass({.depth = shadowMap, .clearDepth = 1});
  draw("ShadowCaster", {});
  commands.beginPass({{color}, target(sample::pictureSize, gpu::Format::Depth), Float4{}, 1});
  draw("ForwardLit", {"REAL_IS_HALF", "_MAIN_LIGHT_SHADOWS", "_SHADOWS_SOFT"});
  must(commands.submit());
  return must(gpu::readTexture(color));
}

size_t pixelsThatDiffer(const Image& bytes, const Image& linear) {
  constexpr float levels = 3;  // of 255: the driver may run mediump in 16 bits
  size_t count = 0;
  for (size_t i = 0; i < bytes.pixels.size(); ++i) {
    float most = 0;
    for (size_t c = 0; c < 3; ++c)
      most = std::max(most,
                      std::abs(bytes.pixels[i][c] - 255 * linearToSrgb(std::min(linear.pixels[i][c], 1.F))));
    count += most > levels ? 1 : 0;
  }
  return count;
}

TEST(GlesSample, DrawsTheShadowedPictureThatVulkanDraws) {
  const TemporaryFolder folder;
  const std::string shaders = programPath("../samples/gles/clay");
  const Finished finished = runProgram({programPath("sample-gles"), shaders, folder.path("out.ppm")});
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Image gles = readSquarePpm(folder.path("out.ppm"), sample::pictureSize);

  const Pack pack = must(Pack::open(shaders + "/clay.pack"));
  EXPECT_LT(pixelsThatDiffer(gles, drawStageWithVulkan(pack, true)), gles.pixels.size() / 1000);
  EXPECT_GT(pixelsThatDiffer(gles, drawStageWithVulkan(pack, false)), gles.pixels.size() / 100);
}

}  // namespace
}  // namespace shadetrim::test
