#include <stb_image.h>

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/files.h"
#include "tests/samples/viewer/desktop.h"
#include "tests/support/process.h"
#include "tests/support/results.h"

namespace shadetrim::test {
namespace {

// Red, or what the include says under TINTED; blue on the side that faces away at first.
constexpr const char* viewedShader = R"(
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ TINTED
#include "core.hlsl"
#include "tint.hlsl"
float _Blue;
float4 vert(float3 p : POSITION, out float z : TEXCOORD0) : SV_Position { z = p.z; return TransformObjectToHClip(p); }
float4 frag(float z : TEXCOORD0) : SV_Target { return float4(z > 0.1 ? float3(0, 0, 1) : TINTED ? tint : float3(1, 0, _Blue), 1); }
)";

constexpr Rgb red = {1, 0, 0};
constexpr Rgb green = {0, 1, 0};
constexpr Rgb blue = {0, 0, 1};
constexpr Rgb yellow = {1, 1, 0};
constexpr Rgb magenta = {1, 0, 1};

// The layout, in pixels.
constexpr uint32_t sidePanel = 351;
constexpr uint32_t statusBar = 32;

/// Each channel of `lit` is 1 for bright or 0 for dark.
bool looksLike(const Rgb& pixel, const Rgb& lit) {
  return std::ranges::equal(pixel, lit,
                            [](int value, int bright) { return bright ? value > 200 : value < 90; });
}

class Viewer : public testing::Test {
 protected:
  void open(const std::string& tint = "0, 1, 0") {
    saveTint(tint);
    viewer.emplace(std::vector<std::string>{"env", desktop.variable(), programPath("shadetrim"), "view",
                                            folder.write("ball.hlsl", viewedShader), "--size", "720x400",
                                            "--validate", "-o", folder.path("my shots")},
                   folder.path("log"));
    ASSERT_TRUE(eventually([&] {
      return !(window = desktop.xdotool("search --onlyvisible --name ball")).empty();
    })) << log();
    desktop.xdotool(fmt::format("windowmove {0} 0 0 windowfocus --sync {0}", window));
  }

  void saveTint(const std::string& tint) const {
    folder.write("tint.hlsl", "static const float3 tint = float3(" + tint + ");\n");
  }
  std::string log() const { return must(readText(folder.path("log"))); }
  bool titleIs(const std::string& title) const {
    return eventually([&] { return desktop.xdotool("getwindowname " + window) == title; });
  }

  testing::AssertionResult shows(uint32_t x, uint32_t y, const Rgb& lit) const {
    if (eventually([&] { return looksLike(desktop.pixel(x, y), lit); })) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "the pixel is " << testing::PrintToString(desktop.pixel(x, y)) << "\n"
           << log();
  }
  uint32_t middleX() const { return (sidePanel + width) / 2; }
  uint32_t middleY() const { return (height - statusBar) / 2; }
  testing::AssertionResult ballIs(const Rgb& lit) const { return shows(middleX(), middleY(), lit); }

  /// Holds the button and moves the pointer to the right, step by step, until the ball has that colour.
  bool dragFor(uint32_t x, uint32_t y, const Rgb& lit) const {
    desktop.xdotool(fmt::format("mousemove {} {} sleep 0.5 mousedown 1", x, y));
    uint32_t step = 0;
    const bool reached = eventually([&] {
      desktop.xdotool(fmt::format("mousemove {} {} sleep 0.2", x + ++step % 20 * 18, y));
      return looksLike(desktop.pixel(middleX(), middleY()), lit);
    });
    desktop.xdotool("mouseup 1");
    return reached;
  }
  /// Dear ImGui takes a click on a tab only if the pointer was there a frame earlier.
  void click(uint32_t x, uint32_t y) const {
    desktop.xdotool(fmt::format("mousemove {} {} sleep 1 click 1 sleep 0.5", x, y));
  }

  void TearDown() override {
    if (!viewer || HasFailure()) return;
    desktop.xdotool("key q");
    EXPECT_EQ(viewer->wait(), 0) << log();
  }

  Desktop desktop;
  TemporaryFolder folder;
  std::optional<Background> viewer;
  std::string window;
  uint32_t width = 720;
  uint32_t height = 400;
};

TEST_F(Viewer, AnswersKeysAndTheMouseAndFollowsTheWindowsSize) {
  open();
  ASSERT_TRUE(ballIs(red));
  desktop.xdotool("key 1");
  ASSERT_TRUE(ballIs(green));
  click(35, 258);  // the keyword's box
  ASSERT_TRUE(ballIs(red));

  width = 990;
  height = 690;
  desktop.xdotool(fmt::format("windowsize {} {} {}", window, width, height));
  ASSERT_TRUE(shows(middleX(), 450, red));  // below the old window

  desktop.xdotool("key F12");
  const std::string shot = folder.path("my shots/ball-001.png");
  ASSERT_TRUE(eventually([&] { return isFile(shot); }));
  int columns = 0;
  int rows = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgb(
      stbi_load(shot.c_str(), &columns, &rows, nullptr, 3), stbi_image_free);
  ASSERT_EQ(columns, width - sidePanel);
  const stbi_uc* middle = rgb.get() + 3 * (rows / 2 * columns + columns / 2);
  EXPECT_EQ((Rgb{middle[0], middle[1], middle[2]}), desktop.pixel(middleX(), middleY()));

  desktop.xdotool("key c");
  const uint32_t left = sidePanel + columns / 4;
  EXPECT_TRUE(shows(left + columns / 2, rows / 4, red));
  EXPECT_TRUE(shows(left, rows / 4, red));
  EXPECT_TRUE(eventually([&] { return desktop.pixel(left, rows * 3 / 4) == Rgb{}; }));
  desktop.xdotool("key c");
  ASSERT_TRUE(ballIs(red));

  EXPECT_TRUE(dragFor(sidePanel + 20, middleY(), blue));
  desktop.xdotool("key f");
  ASSERT_TRUE(ballIs(red));

  click(124, 180);  // the Properties tab
  EXPECT_TRUE(dragFor(150, 232, magenta));
}

TEST_F(Viewer, ReloadsWhatIsSavedAndKeepsTheLastGoodPicture) {
  open("0, 1, oops");
  ASSERT_TRUE(titleIs("ball (error) - shadetrim"));
  saveTint("0, 1, 0");
  ASSERT_TRUE(ballIs(red));
  desktop.xdotool("key 1");
  ASSERT_TRUE(ballIs(green));

  saveTint("1, 1, mistake");
  ASSERT_TRUE(titleIs("ball (error) - shadetrim"));
  EXPECT_THAT(log(), testing::ContainsRegex("tint.hlsl:1: error: .*mistake"));
  EXPECT_TRUE(eventually([&] { return desktop.pixel(sidePanel + 2, 2) == Rgb{102, 15, 15}; }));  // the banner
  EXPECT_TRUE(ballIs(green));

  saveTint("1, 1, 0");
  EXPECT_TRUE(ballIs(yellow));
  EXPECT_TRUE(titleIs("ball - shadetrim"));
}

TEST(ViewCommand, RefusesAMissingInputAndExplainsAMissingDisplay) {
  const auto view = [](const std::string& input) {
    return runProgram(
        {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", programPath("shadetrim"), "view", input});
  };
  EXPECT_THAT(view("nothing.xml").err, HasSubstr("nothing.xml"));
  const Finished headless = view(sourcePath("graphs/unlit.xml"));
  EXPECT_EQ(headless.status, 1);
  EXPECT_THAT(headless.err, HasSubstr("cannot open a window"));
}

}  // namespace
}  // namespace shadetrim::test
