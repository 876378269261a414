// GPU time by timestamp queries. The things compared are drawn in turn, and each figure is a median.
// Usage: bench-render [SCENE_FOLDER [HEIGHT [FRAMES]]]
#include <algorithm>
#include <cmath>
#include <functional>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "preview/renderer/renderer.h"
#include "tests/support/field_of_view.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

struct Bench {
  gpu::Device device;
  std::string folder;
  uint32_t height = 0;
  size_t frames = 0;
  Sources sources{""};
  Diagnostics warnings;

  Scene open(const std::string& name) {
    Scene scene = must(readScene(joinPath(folder, name + ".xml"), sources));
    scene.supersampling = 1;
    scene.exposure = 1;
    scene.softenHighlights = false;
    scene.camera.width = height * 16 / 9;
    scene.camera.height = height;
    return scene;
  }

  /// Prints a row, and returns whether the two give one picture.
  bool compare(const std::string& name, const std::array<std::function<RenderedFrame()>, 2>& ways) const {
    std::array<std::vector<double>, 2> times;
    std::array<RenderedFrame, 2> last;
    for (size_t frame = 0; frame <= frames; ++frame) {
      for (size_t way = 0; way < 2; ++way) {
        last[way] = ways[way]();
        if (frame > 0) times[way].push_back(last[way].gpuMilliseconds.value());
      }
    }
    for (std::vector<double>& ofWay : times) std::ranges::sort(ofWay);
    const Image first = must(gpu::readTexture(last[0].picture));
    const Image second = must(gpu::readTexture(last[1].picture));
    size_t differing = 0;
    for (size_t i = 0; i < first.pixels.size() * 3; ++i)
      differing += !(std::abs(first.pixels[i / 3][i % 3] - second.pixels[i / 3][i % 3]) < 0.01F);
    const bool same = differing * 1000 < first.pixels.size();
    const double a = times[0][frames / 2];
    const double b = times[1][frames / 2];
    fmt::print("{:<22} {:>8.3f} ms {:>4} draws {:>10.3f} ms {:>4} draws {:>7.2f} times{}\n", name, a,
               last[0].draws, b, last[1].draws, b / a, same ? "" : "  THE PICTURES DIFFER");
    return same;
  }
};

/// One program for all the ways to light a surface, and for the features of the ready-made materials.
std::string uniformBranchProfile() {
  std::string profile =
      "<profile unnamed='hold'>\n<vary keywords='_CASTING_PUNCTUAL_LIGHT_SHADOW "
      "_SHADOW_SLICES_INSTANCED'/>\n";
  for (const std::string& keyword : splitWords("_MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE "
                                               "_ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS _FORWARD_PLUS "
                                               "_ADDITIONAL_LIGHT_SHADOWS _SHADOWS_SOFT _LIGHT_LAYERS "
                                               "_LIGHT_COOKIES _SPECULARHIGHLIGHTS_OFF LIGHTMAP_ON "
                                               "FOG_LINEAR FOG_EXP FOG_EXP2 _NORMALMAP _PARALLAXMAP "
                                               "_DETAIL_MULX2 _EMISSION _METALLICSPECGLOSSMAP "
                                               "_OCCLUSIONMAP _SPECULAR_SETUP _SPECULAR_COLOR _WET _MOSS")) {
    profile += fmt::format("<keyword name='{}' form='uniform_branch'/>\n", keyword);
  }
  return profile + "</profile>\n";
}

bool benchTrimming(Bench& bench) {
  const TemporaryFolder folder;
  Renderer trimmed(bench.device, bench.sources);
  Renderer branching(bench.device, bench.sources,
                     {.profile = folder.write("branches.xml", uniformBranchProfile())});
  fmt::print("\n{:<22} {:>22} {:>24}\n", "scene", "trimmed variants", "uniform branches");
  bool same = true;
  for (const char* name : {"vertex_lights", "light_layers", "directional_shadows", "cascades",
                           "point_and_spot", "forward_plus"}) {
    const Scene scene = bench.open(name);
    same &= bench.compare(name, {[&] { return must(trimmed.draw(scene, bench.warnings)); },
                                 [&] { return must(branching.draw(scene, bench.warnings)); }});
  }
  return same;
}

bool benchFieldOfView(Bench& bench) {
  const Scene scene = bench.open("field_of_view");
  Renderer single(bench.device, bench.sources);
  ThreeCameras cameras(bench.device, scene);
  fmt::print("\n{:<22} {:>22} {:>24}\n", "scene", "one pass", "three cameras");
  return bench.compare("field_of_view", {[&] { return must(single.draw(scene, bench.warnings)); },
                                         [&] { return cameras.draw(); }});
}

}  // namespace
}  // namespace shadetrim::test

int main(int count, char** arguments) try {
  using namespace shadetrim;
  test::Bench bench{test::must(gpu::openDevice({.validation = false})),
                    count > 1 ? arguments[1] : test::sourcePath("samples/scenes")};
  const gpu::DeviceInfo& device = gpu::infoOf(bench.device);
  if (!device.timestamps) throw std::runtime_error(device.name + " has no timestamp queries");
  bench.height = count > 2 ? std::stoul(arguments[2]) : device.software ? 180 : 2160;
  bench.frames = std::max(1UL, count > 3 ? std::stoul(arguments[3]) : device.software ? 3 : 51);
  fmt::print("{}, {} x {}, median of {} frames\n", device.name, bench.height * 16 / 9, bench.height,
             bench.frames);
  const bool fieldOfView = test::benchFieldOfView(bench);
  return test::benchTrimming(bench) && fieldOfView ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
