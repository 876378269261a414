#include "compiler/codegen/passes.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace shadetrim {
namespace {

constexpr uint32_t clippedQueue = 2450;
constexpr uint32_t transparentQueue = 3000;

constexpr const char* transparentKeyword = "_SURFACE_TYPE_TRANSPARENT";
constexpr const char* clipKeyword = "_ALPHATEST_ON";
constexpr const char* premultiplyKeyword = "_ALPHAPREMULTIPLY_ON";
constexpr const char* modulateKeyword = "_ALPHAMODULATE_ON";

RenderState stateFor(const SurfaceOptions& options, Blend blend, bool shaderPremultiplies, bool clips) {
  using enum BlendFactor;
  RenderState state{.cull = options.cull, .depthTest = options.depthTest};
  const bool writesUnlessTold = blend == Blend::Opaque && options.surface != Surface::Fullscreen;
  state.depthWrite =
      options.depthWrite == DepthWrite::Auto ? writesUnlessTold : options.depthWrite == DepthWrite::On;
  if (blend == Blend::Opaque) {
    if (clips) state.queue = clippedQueue;
    return state;
  }
  state.queue = transparentQueue;
  if (blend == Blend::Multiply) {
    state.sourceColor = DstColor;
    state.sourceAlpha = Zero;
    state.destinationAlpha = One;
    return state;
  }
  state.sourceColor = blend == Blend::Premultiply || shaderPremultiplies ? One : SrcAlpha;
  state.destinationColor = state.destinationAlpha = blend == Blend::Additive ? One : OneMinusSrcAlpha;
  return state;
}

/// The states that Unity lets a material of a full-screen graph set: only those that the graph switches on.
std::vector<StateProperty> fullscreenProperties(const SurfaceOptions& options, bool hasDepth) {
  using enum StateField;
  std::vector<StateProperty> properties = {{DepthWrite, "DepthWrite"}};
  if (hasDepth) properties.push_back({DepthTest, "DepthTest"});
  if (options.blend != Blend::Opaque || options.customBlend) {
    properties.insert(properties.end(), {{SourceColor, "SrcColorBlend"},
                                         {DestinationColor, "DstColorBlend"},
                                         {SourceAlpha, "SrcAlphaBlend"},
                                         {DestinationAlpha, "DstAlphaBlend"},
                                         {ColorOp, "ColorBlendOperation"},
                                         {AlphaOp, "AlphaBlendOperation"}});
  }
  if (options.stencil) {
    properties.insert(properties.end(), {{StencilReference, "StencilReference"},
                                         {StencilReadMask, "StencilReadMask"},
                                         {StencilWriteMask, "StencilWriteMask"},
                                         {StencilFrontComparison, "StencilComparison"},
                                         {StencilBackComparison, "StencilComparison"},
                                         {StencilFrontPass, "StencilPass"},
                                         {StencilBackPass, "StencilPass"},
                                         {StencilFrontFail, "StencilFail"},
                                         {StencilBackFail, "StencilFail"},
                                         {StencilFrontDepthFail, "StencilDepthFail"},
                                         {StencilBackDepthFail, "StencilDepthFail"}});
  }
  for (StateProperty& state : properties) state.property.insert(0, "_Fullscreen_");
  return properties;
}

void applyCustomState(const SurfaceOptions& options, RenderState& state) {
  if (options.stencil) state.stencil = *options.stencil;
  if (!options.customBlend) return;
  state.sourceColor = options.customBlend->sourceColor;
  state.destinationColor = options.customBlend->destinationColor;
  state.sourceAlpha = options.customBlend->sourceAlpha;
  state.destinationAlpha = options.customBlend->destinationAlpha;
  state.colorOp = options.customBlend->colorOp;
  state.alphaOp = options.customBlend->alphaOp;
}

class SurfacePlanner {
 public:
  explicit SurfacePlanner(const Graph& graph) : graph_(graph), options_(graph.options) {}

  SurfacePlan plan() {
    plan_.keywords = graph_.keywords;
    addOptions();
    if (options_.surface == Surface::Fullscreen) {
      addFullscreenPass();
    } else if (options_.surface == Surface::Decal) {
      addDecalPasses(true);
      addDecalPasses(false);
    } else if (options_.surface == Surface::Canvas) {
      addCanvasPass();
    } else if (isSpriteSurface(options_.surface)) {
      addSpritePasses();
    } else {
      addForwardPass();
      addDepthPasses();
      if (options_.motionVectors) addMotionVectorsPass();
    }
    return std::move(plan_);
  }

 private:
  bool isKeyword(const std::string& name) const {
    return std::ranges::any_of(plan_.keywords, [&](const GraphKeyword& keyword) {
      return !keyword.predefined && std::ranges::count(keyword.set.entries, name) > 0;
    });
  }
  bool isFixedOn(const std::string& name) const { return std::ranges::count(plan_.defines, name) > 0; }
  bool mayBeOn(const std::string& name) const { return isKeyword(name) || isFixedOn(name); }
  bool isLit() const { return options_.surface == Surface::Lit || options_.surface == Surface::SimpleLit; }

  void addKeyword(const std::string& name, KeywordKind kind, bool on, std::optional<Stage> stage,
                  bool local) {
    // The graph may test it as a predefined keyword, in either stage.
    const auto names = [&](const GraphKeyword& own) { return std::ranges::count(own.set.entries, name) > 0; };
    if (std::ranges::any_of(graph_.keywords, names)) stage.reset();
    plan_.keywords.push_back({name, {kind, {"", name}, on ? 1U : 0U, stage, local, false, graph_.where}});
  }

  void addOption(const std::string& name, bool on, bool overridable) {
    if (isKeyword(name)) return;
    if (overridable && options_.materialOverride) {
      const auto stage = name == "_RECEIVE_SHADOWS_OFF" ? std::nullopt : std::optional(Stage::Fragment);
      addKeyword(name, KeywordKind::ShaderFeature, on, stage, name != transparentKeyword);
    } else if (on) {
      plan_.defines.push_back(name);
    }
  }

  void addOptions() {
    // A decal or a canvas blends in a way of its own.
    const bool blendsItself = options_.surface == Surface::Decal || options_.surface == Surface::Canvas;
    const Blend blend = blendsItself ? Blend::Opaque : options_.blend;
    const bool isPbr = options_.surface == Surface::Lit;
    const bool isMesh = isMeshSurface(options_.surface);
    const bool keepsHighlights =
        isLit() && options_.preserveSpecular && (blend == Blend::Alpha || blend == Blend::Additive);
    addOption(transparentKeyword, blend != Blend::Opaque, isMesh);
    addOption(premultiplyKeyword, keepsHighlights, isMesh);
    addOption(modulateKeyword, blend == Blend::Multiply, isMesh);
    addOption(clipKeyword, options_.alphaClip, isMesh);
    addOption("_SPECULAR_SETUP", isPbr && options_.specularWorkflow, isPbr);
    addOption("_RECEIVE_SHADOWS_OFF", isLit() && !options_.receiveShadows, isLit());
    addOption("_CLEARCOAT", isPbr && options_.clearCoat, false);
    addOption("_SPECULAR_COLOR",
              options_.surface == Surface::SimpleLit && findSetting(graph_.outputs, "specular"), false);
    addOption("SURFACE_NO_SPRITE_TINT", !options_.spriteTint, false);
    if (options_.lodCrossFade && options_.surface != Surface::Fullscreen &&
        !isKeyword("LOD_FADE_CROSSFADE")) {
      addKeyword("LOD_FADE_CROSSFADE", KeywordKind::MultiCompile, false, Stage::Fragment, false);
    }
    if (graph_.gamma) plan_.defines.emplace_back("UNITY_COLORSPACE_GAMMA");
  }

  PassPlan& addPass(const char* name, const char* lightMode, const char* file,
                    std::vector<std::string> outputs) {
    if (mayBeOn(clipKeyword)) outputs.insert(outputs.end(), {"alpha", "alpha_clip_threshold"});
    return plan_.passes.emplace_back(PassPlan{{name, lightMode}, file, std::move(outputs)});
  }

  PassPlan& addShadingPass(const char* name, const char* lightMode, const char* file,
                           std::vector<std::string> outputs) {
    if (mayBeOn(transparentKeyword)) outputs.emplace_back("alpha");
    PassPlan& added = addPass(name, lightMode, file, std::move(outputs));
    added.shades = true;
    const Blend usual = isFixedOn(transparentKeyword) ? options_.blend : Blend::Opaque;
    const bool premultiplies = isFixedOn(premultiplyKeyword);
    const bool blendsByAlpha =
        options_.blend == Blend::Opaque || (options_.blend == Blend::Multiply && isKeyword(modulateKeyword));
    const Blend transparent = blendsByAlpha ? Blend::Alpha : options_.blend;
    added.pass.state = stateFor(options_, usual, premultiplies, isFixedOn(clipKeyword));
    const std::vector<KeywordRenderState> states = {
        {clipKeyword, stateFor(options_, usual, premultiplies, true)},
        {transparentKeyword, stateFor(options_, transparent, premultiplies, false)},
        {premultiplyKeyword, stateFor(options_, transparent, true, false)},
        {modulateKeyword, stateFor(options_, Blend::Multiply, false, false)}};
    for (const KeywordRenderState& state : states) {
      if (isKeyword(state.keyword)) added.pass.keywordStates.push_back(state);
    }
    return added;
  }

  void addForwardPass() {
    std::vector<std::string> outputs = {"base_color"};
    if (isLit()) outputs.insert(outputs.end(), {"normal", "smoothness", "emission", "occlusion"});
    if (options_.surface == Surface::SimpleLit || mayBeOn("_SPECULAR_SETUP"))
      outputs.emplace_back("specular");
    if (options_.surface == Surface::Lit && !isFixedOn("_SPECULAR_SETUP")) outputs.emplace_back("metallic");
    if (mayBeOn("_CLEARCOAT") || mayBeOn("_CLEARCOATMAP"))
      outputs.insert(outputs.end(), {"coat_mask", "coat_smoothness"});
    const char* file = options_.surface == Surface::Lit ? "lit.hlsl"
                       : isLit()                        ? "simple_lit.hlsl"
                                                        : "unlit.hlsl";
    addShadingPass("ForwardLit", "UniversalForward", file, std::move(outputs));
  }

  void addDepthPasses() {
    const RenderState forward = plan_.passes[0].pass.state;
    const RenderState depthOnly{.cull = options_.cull, .colorMask = 0, .queue = forward.queue};
    if (options_.castShadows || options_.materialOverride) {
      addPass("ShadowCaster", "ShadowCaster", "shadow_caster.hlsl", {}).pass.state = depthOnly;
    }
    if (forward.depthWrite || options_.materialOverride) {
      addPass("DepthOnly", "DepthOnly", "depth_only.hlsl", {}).pass.state = depthOnly;
    }
    addPass("DepthNormals", "DepthNormals", "depth_normals.hlsl",
            isLit() ? std::vector<std::string>{"normal"} : std::vector<std::string>{})
        .pass.state = {.cull = options_.cull, .queue = forward.queue};
    if (options_.planarShadow) {
      addPass("PlanarShadow", "PlanarShadow", "planar_shadow.hlsl", {}).pass.state = {
          .cull = CullMode::Off,
          .depthWrite = false,
          .sourceColor = BlendFactor::SrcAlpha,
          .destinationColor = BlendFactor::OneMinusSrcAlpha,
          .sourceAlpha = BlendFactor::Zero,
          .destinationAlpha = BlendFactor::One,
          .oncePerPixel = true,
          .queue = forward.queue};
    }
    if (!isLit()) return;
    PassPlan& flat = addPass("Universal2D", "Universal2D", "flat_2d.hlsl", {"base_color"});
    flat.pass.state = forward;
    if (isFixedOn(transparentKeyword)) flat.outputs.emplace_back("alpha");
  }

  void addMotionVectorsPass() {
    const uint32_t queue = plan_.passes[0].pass.state.queue;
    PassPlan& motion = addPass("MotionVectors", "MotionVectors", "motion_vectors.hlsl", {});
    motion.pass.state = {.cull = options_.cull, .colorMask = 0b0011, .queue = queue};
    if (options_.motionFromTime) motion.defines.emplace_back("MOTION_FROM_TIME");
    if (options_.motionFromVelocity) motion.defines.emplace_back("MOTION_FROM_VELOCITY");
  }

  void addFullscreenPass() {
    PassPlan& screen = addShadingPass("Fullscreen", "", "fullscreen.hlsl", {"base_color", "alpha"});
    // The first depth that the graph gives counts.
    bool hasDepth = false;
    for (const char* output : {"eye_depth", "linear01_depth", "raw_depth"}) {
      screen.outputs.emplace_back(output);
      if (!findSetting(graph_.outputs, output)) continue;
      screen.defines.push_back("FULLSCREEN_" + toUpper(output));
      hasDepth = true;
      break;
    }
    applyCustomState(options_, screen.pass.state);
    for (KeywordRenderState& replaced : screen.pass.keywordStates) applyCustomState(options_, replaced.state);
    if (options_.materialOverride) screen.pass.state.properties = fullscreenProperties(options_, hasDepth);
  }

  void addCanvasPass() {
    using enum StateField;
    PassPlan& canvas = addPass("Default", "", "canvas.hlsl", {"base_color", "emission", "alpha"});
    canvas.shades = true;
    canvas.pass.state = stateFor(options_, Blend::Premultiply, false, false);
    // A canvas sets these for its masks.
    canvas.pass.state.properties = {
        {DepthTest, "unity_GUIZTestMode"},       {ColorMask, "_ColorMask"},
        {StencilReference, "_Stencil"},          {StencilReadMask, "_StencilReadMask"},
        {StencilWriteMask, "_StencilWriteMask"}, {StencilFrontComparison, "_StencilComp"},
        {StencilBackComparison, "_StencilComp"}, {StencilFrontPass, "_StencilOp"},
        {StencilBackPass, "_StencilOp"}};
  }

  /// A projector draws the back of its cube, and only where the scene lies in front of that.
  RenderState& addDecalPass(bool projector, const char* name, const char* file,
                            std::vector<std::string> outputs, Blend blend) {
    PassPlan& decal = addPass(name, name, file, std::move(outputs));
    decal.shades = true;
    for (const auto& [define, on] : {std::pair("DECAL_PROJECTOR", projector),
                                     {"DECAL_ANGLE_FADE", options_.decalAngleFade},
                                     {"DECAL_AFFECTS_NORMAL", options_.decalNormal},
                                     {"DECAL_AFFECTS_MATERIAL", options_.decalMaterial}}) {
      if (on) decal.defines.emplace_back(define);
    }
    RenderState& state = decal.pass.state = stateFor(options_, blend, false, false);
    if (projector) {
      state.cull = CullMode::Front;
      state.depthTest = Comparison::Greater;
    }
    return state;
  }

  void addDecalPasses(bool projector) {
    std::vector<std::string> outputs = {"alpha"};
    if (options_.decalColor) outputs.emplace_back("base_color");
    if (options_.decalNormal) outputs.insert(outputs.end(), {"normal", "normal_alpha"});
    if (options_.decalMaterial)
      outputs.insert(outputs.end(), {"metallic", "occlusion", "smoothness", "material_alpha"});

    RenderState& buffer = addDecalPass(projector, projector ? "DBufferProjector" : "DBufferMesh",
                                       "decal_buffer.hlsl", outputs, Blend::Alpha);
    buffer.sourceAlpha = BlendFactor::Zero;  // so that alpha keeps how much of the surface below still shows
    const std::array written = {options_.decalColor, options_.decalNormal, options_.decalMaterial};
    for (uint32_t target = 0; target < written.size(); ++target) {
      if (!written[target]) buffer.set(StateField::ColorMask, 0, target);
    }
    if (options_.decalEmission) {
      addDecalPass(projector, projector ? "DecalProjectorForwardEmissive" : "DecalMeshForwardEmissive",
                   "decal_emission.hlsl", {"emission", "alpha"}, Blend::Additive);
      outputs.emplace_back("emission");
    }
    addDecalPass(projector, projector ? "DecalScreenSpaceProjector" : "DecalScreenSpaceMesh",
                 "decal_lit.hlsl", outputs, Blend::Alpha);
  }

  void addSpritePasses() {
    const std::vector<std::string> color = {"base_color", "alpha"};
    if (options_.surface == Surface::SpriteLit) {
      addShadingPass("Universal2D", "Universal2D", "sprite_lit.hlsl",
                     {"base_color", "alpha", "sprite_mask", "light_styles"});
    } else {
      addShadingPass("Universal2D", "Universal2D", "sprite_unlit.hlsl", color);
    }
    if (options_.surface != Surface::SpriteUnlit) {
      addPass("NormalsRendering", "NormalsRendering", "sprite_normals.hlsl", {"normal", "alpha"}).pass.state =
          stateFor(options_, Blend::Alpha, false, false);
    }
    addShadingPass("ForwardLit", "UniversalForward", "sprite_unlit.hlsl", color);
  }

  const Graph& graph_;
  const SurfaceOptions& options_;
  SurfacePlan plan_;
};

}  // namespace

SurfacePlan planSurface(const Graph& graph) {
  return SurfacePlanner(graph).plan();
}

}  // namespace shadetrim
