#include "preview/renderer/drawable_shader.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/driver/compile_shader.h"
#include "compiler/driver/input/load.h"
#include "compiler/driver/prune/select_variants.h"
#include "compiler/variants/keyword_space.h"
#include "preview/probe/stages.h"

namespace shadetrim {
namespace {

constexpr std::string_view builtInPrefix = "(built in)/";

/// The inputs that a source stands for. A built-in file is handed to `sources` first.
Result<std::vector<std::string>> inputsOfSource(const std::string& source, Sources& sources) {
  std::string builtIn;
  if (source.starts_with(builtInPrefix)) builtIn = source.substr(builtInPrefix.size());
  if (isIdentifier(source) && !isFolder(source) && sources.hasBuiltin("graphs/" + source + ".xml"))
    builtIn = "graphs/" + source + ".xml";
  if (builtIn.empty()) return expandInputs({source});
  TRY_ASSIGN(const std::string_view text, sources.readBuiltin(builtIn));
  const std::string path = std::string(builtInPrefix) + builtIn;
  sources.provide(path, std::string(text));
  return std::vector{path};
}

bool choosesVariants(const VariantChoice& choice) {
  return !choice.profile.empty() || !choice.project.empty() || !choice.passes.empty() ||
         !choice.variants.empty() || choice.sample;
}

/// The last of the macros that say how many lights the library's buffers hold.
std::optional<uint32_t> visibleLightsIn(std::span<const Define> defines) {
  std::optional<uint32_t> lights;
  for (const Define& define : defines) {
    const int64_t value = parseInteger(define.value).value_or(0);
    if (define.name == "MAX_VISIBLE_LIGHTS" && value > 0 && value <= UINT16_MAX)
      lights = static_cast<uint32_t>(value);
  }
  return lights;
}

}  // namespace

std::string rendererShader(const std::string& file) {
  return fmt::format("{}preview/renderer/shaders/{}", builtInPrefix, file);
}

Result<std::vector<std::unique_ptr<DrawableShader>>> DrawableShader::open(const std::string& source,
                                                                          const RendererOptions& options,
                                                                          Sources& sources,
                                                                          Diagnostics& warnings) {
  const bool ours = source.starts_with(rendererShader(""));
  std::vector<std::unique_ptr<DrawableShader>> shaders;
  const auto add = [&]() -> DrawableShader& {
    shaders.push_back(std::make_unique<DrawableShader>());
    shaders.back()->sources_ = &sources;
    shaders.back()->plainBuild_ = options.plainBuild;
    return *shaders.back();
  };
  for (const std::string& output : BuiltShader::find(source)) TRY(add().takeOutput(output));
  if (!shaders.empty() && choosesVariants(options.choice))
    warn(warnings, {source}, "its variants were chosen when it was compiled, so all of them may be drawn");
  if (shaders.empty()) {
    TRY_ASSIGN(const std::vector<std::string> inputs, inputsOfSource(source, sources));
    for (const std::string& input : inputs) {
      TRY_ASSIGN(std::vector<Shader> loaded,
                 loadShaders(input, ours ? LoadOptions{} : options.load, sources, warnings));
      for (Shader& shader : loaded)
        TRY(add().takeSource(std::move(shader), ours ? VariantChoice{} : options.choice, warnings));
    }
  }
  if (shaders.empty()) return fail({source}, "it holds no shader");
  std::set<std::string> names;
  for (const auto& shader : shaders) {
    while (!names.insert(shader->name_).second) shader->name_ += fmt::format("-{}", names.size() + 1);
  }
  return shaders;
}

Result<> DrawableShader::takeSource(Shader shader, VariantChoice choice, Diagnostics& warnings) {
  const Shader& source = source_.emplace(std::move(shader));
  name_ = source.name;
  path_ = source.path;
  properties_ = source.properties;
  const auto offer = [&](const Pass& pass, std::vector<Keyword> keywords, std::optional<KeptSet> kept) {
    passes_.push_back({{.name = pass.name,
                        .lightMode = pass.lightMode,
                        .keywords = std::move(keywords),
                        .state = pass.state,
                        .keywordStates = pass.keywordStates},
                       std::move(kept),
                       &source,
                       &pass});
  };
  const std::optional<uint32_t> ownLights = visibleLightsIn(source.defines);
  if (!choosesVariants(choice)) {
    if (ownLights) conventions_ = {.maxVisibleLights = *ownLights};
    for (const Pass& pass : source.passes) {
      if (pass.disabled) continue;
      TRY_ASSIGN(const KeywordSpace space, makeKeywordSpace(source, pass, {}));
      offer(pass, space.keywords, std::nullopt);
    }
    return {};
  }
  choice.maxVariants = UINT64_MAX;
  TRY_ASSIGN(const Selection selection, selectVariants(source, choice, *sources_, warnings));
  // A rule that matches nothing here may be for another of the scene's materials.
  std::erase_if(warnings, [&](const Diagnostic& warning) {
    return !choice.profile.empty() && warning.where.file == choice.profile;
  });
  for (const PassSelection& pass : selection.passes)
    offer(source.passes[pass.pass], pass.keywords, pass.kept);
  profileOptions_ = selection.options;
  conventions_ = {.reversedZ = selection.options.reversedZ};
  if (const std::optional<uint32_t> lights =
          ownLights ? ownLights : visibleLightsIn(selection.options.defines))
    conventions_->maxVisibleLights = *lights;
  return {};
}

Result<> DrawableShader::takeOutput(const std::string& path) {
  if (plainBuild_ || extensionOf(path) != ".pack") {
    TRY_ASSIGN(built_, BuiltShader::open(path, {.required = plainBuild_}));
    output_ = built_->pack();
  } else {
    TRY_ASSIGN(output_, Pack::open(path));
  }
  const ShaderReflection& shader = output_->reflection();
  name_ = shader.name;
  path_ = path;
  properties_ = shader.properties;
  conventions_ = {shader.reversedZ, gpu::visibleLightsOf(shader).value_or(0)};
  for (size_t i = 0; i < shader.passes.size(); ++i)
    passes_.push_back({shader.passes[i], output_->contents().passes[i].kept});
  return {};
}

std::optional<size_t> DrawableShader::findPass(std::initializer_list<std::string_view> lightModes) const {
  for (const std::string_view lightMode : lightModes) {
    for (size_t i = 0; i < passes_.size(); ++i) {
      if (toLower(passes_[i].pass.lightMode) == toLower(lightMode)) return i;
    }
  }
  return std::nullopt;
}

std::vector<size_t> DrawableShader::shadingPasses(bool sprite) const {
  const auto flat = findPass({"Universal2D"});
  if (sprite && flat) return {*flat};
  std::vector<size_t> passes;
  if (const auto unlit = findPass({"SRPDefaultUnlit", "", "Always"})) passes.push_back(*unlit);
  if (const auto lit = findPass({"UniversalForward", "UniversalForwardOnly", "LightweightForward",
                                 "ForwardBase", "DecalScreenSpaceMesh"}))
    passes.push_back(*lit);
  if (passes.empty() && flat) passes.push_back(*flat);
  return passes;
}

uint32_t DrawableShader::queueOf(size_t pass, const Key& key) const {
  const PassReflection& described = passes_[pass].pass;
  const std::vector<std::string> names = keywordNames(described.keywords, key);
  uint32_t queue = described.state.queue;
  for (const KeywordRenderState& replaced : described.keywordStates) {
    if (std::ranges::count(names, replaced.keyword) > 0) queue = replaced.state.queue;
  }
  return queue;
}

Selection DrawableShader::selectionFor(size_t pass, const Key& key, const Conventions& conventions) const {
  const PassOffer& offer = passes_[pass];
  PassSelection selected{static_cast<size_t>(offer.source - source_->passes.data()), offer.pass.keywords};
  if (profileOptions_) {
    selected.kept = *offer.kept;
    return {{selected}, *profileOptions_};
  }
  selected.kept = KeptSet::fromKeys(selected.keywords.size(), {key & variantKeywords(selected.keywords)});
  CodeOptions options{.reversedZ = conventions.reversedZ};
  if (!conventions.reversedZ) options.defines.push_back({"UNITY_REVERSED_Z", "0"});
  if (conventions.maxVisibleLights != Conventions{}.maxVisibleLights)
    options.defines.push_back({"MAX_VISIBLE_LIGHTS", std::to_string(conventions.maxVisibleLights)});
  return {{selected}, options};
}

Result<std::pair<Pack, Variant>> DrawableShader::build(size_t pass, const Key& key,
                                                       const Conventions& conventions,
                                                       Diagnostics& warnings) {
  const PassReflection& described = passes_[pass].pass;
  const std::vector<std::string> keywords = keywordNames(described.keywords, key);
  if (output_) {
    TRY_ASSIGN(Variant variant,
               plainBuild_ ? built_->plain(pass, key) : output_->load(described.name, keywords));
    return std::pair(*output_, std::move(variant));
  }
  const Selection selection = selectionFor(pass, key, conventions);
  if (!profileOptions_ || !packOfPass_.contains(pass)) {
    TRY_ASSIGN(const Pack compiled, compileShader(*source_, selection, *sources_, warnings));
    packOfPass_.insert_or_assign(pass, compiled);
  }
  const Pack& pack = packOfPass_.at(pass);
  TRY_ASSIGN(Variant variant, plainBuild_ ? compilePlain(*source_, selection, pack, 0, key, *sources_)
                                          : pack.load(described.name, keywords));
  return std::pair(pack, std::move(variant));
}

Result<gpu::Program> DrawableShader::program(const gpu::Device& device, size_t pass, const Key& key,
                                             const Conventions& conventions, Diagnostics& warnings) {
  gpu::Program& program = programs_[{pass, key, conventions.reversedZ, conventions.maxVisibleLights}];
  if (program) return program;
  TRY_ASSIGN(auto made, build(pass, key, conventions, warnings));
  TRY(supplyMissingStage(made.second));
  TRY_ASSIGN(program, gpu::makeProgram(device, made.first.reflection(), std::move(made.second)));
  return program;
}

}  // namespace shadetrim
