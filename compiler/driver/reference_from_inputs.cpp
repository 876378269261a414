#include "compiler/driver/reference_from_inputs.h"

#include <algorithm>
#include <deque>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "compiler/driver/input/load.h"
#include "compiler/driver/prune/select_variants.h"
#include "compiler/driver/templates.h"
#include "compiler/output/output_folder.h"
#include "compiler/output/read_manifest.h"

namespace shadetrim {
namespace {

constexpr size_t mostNamesSearched = 200'000;  // under each folder, which may be as large as a home folder

/// The files that could have been given this folder's name, nearest first.
std::vector<std::string> filesNamedLike(const std::string& folderName,
                                        const std::vector<std::string>& roots) {
  std::vector<std::string> found;
  std::set<std::string> seen;
  for (const std::string& root : roots) {
    std::deque<std::string> folders = {absolutePath(root + "/")};
    for (size_t searched = 0; !folders.empty() && searched < mostNamesSearched; folders.pop_front()) {
      const std::string folder = folders.front();
      if (!seen.insert(folder).second || isShaderFolder(folder)) continue;
      for (const std::string& name : namesInFolder(folder)) {
        ++searched;
        if (name.starts_with('.')) continue;
        if (isFolder(folder + name)) {
          folders.push_back(folder + name + "/");
        } else if ((folderName + "-").starts_with(stemOf(name) + "-")) {
          found.push_back(folder + name);
        }
      }
    }
  }
  return found;
}

/// Gives a pass the keywords and variants that the manifest lists, whichever options chose them.
Result<> takeListedVariants(const Json::Value& listed, PassSelection& pass) {
  for (Json::ArrayIndex i = 0; i < std::min<size_t>(listed["keywords"].size(), pass.keywords.size()); ++i) {
    const Json::Value& keyword = listed["keywords"][i];
    pass.keywords[i].form = KeywordForm::Variant;
    if (keyword["form"] == "specialization_constant")
      pass.keywords[i].form = KeywordForm::SpecializationConstant;
    if (keyword["form"] == "uniform_branch") pass.keywords[i].form = KeywordForm::UniformBranch;
  }
  std::vector<Key> keys;
  for (const Json::Value& variant : listed["variants"]) {
    TRY_ASSIGN(keys.emplace_back(), keyOfListedVariant(variant, pass.keywords, manifestFile));
  }
  pass.kept = KeptSet::fromKeys(static_cast<uint32_t>(pass.keywords.size()), std::move(keys));
  return {};
}

Result<ReferenceSources> compileAsListed(const Shader& shader, const Json::Value& manifest,
                                         Sources& sources) {
  Diagnostics unwanted;
  TRY_ASSIGN(const Selection all,
             selectVariants(shader, {.profile = "all", .maxVariants = UINT64_MAX}, sources, unwanted));
  Selection selection{.options = {.reversedZ = manifest["reversed_z"].asBool(),
                                  .halfArithmetic = manifest["half_arithmetic"].asBool()}};
  for (const std::string& name : manifest["library_defines"].getMemberNames())
    selection.options.defines.push_back({name, manifest["library_defines"][name].asString()});
  for (const Json::Value& listed : manifest["passes"]) {
    for (const PassSelection& pass : all.passes) {
      if (listed["name"] == shader.passes[pass.pass].name)
        TRY(takeListedVariants(listed, selection.passes.emplace_back(pass)));
    }
  }
  TRY_ASSIGN(const ShaderPlan plan, planShader(shader, selection, sources));
  Cache none;
  TRY_ASSIGN(const CompiledShader compiled, compilePlan(plan, none, unwanted));
  return ReferenceSources{compiled.pack, encodedSourcesOf(plan)};
}

std::optional<ReferenceSources> referenceOfInput(const std::string& input, const Json::Value& manifest,
                                                 const LoadOptions& options) {
  Sources sources;
  Diagnostics unwanted;
  const Result<std::vector<Shader>> shaders = loadShaders(input, options, sources, unwanted);
  if (!shaders) return std::nullopt;
  for (const Shader& shader : *shaders) {
    if (manifest["name"] != shader.name) continue;
    Result<ReferenceSources> compiled = compileAsListed(shader, manifest, sources);
    if (compiled && manifest["reference"] == referenceIdOf(compiled->pack)) return *std::move(compiled);
  }
  return std::nullopt;
}

}  // namespace

std::optional<ReferenceSources> compileReferenceAgain(const std::string& folder, const Json::Value& manifest,
                                                      const LoadOptions& options) {
  const std::string own = folderOf(absolutePath(joinPath(folder, manifestFile)));
  std::vector<std::string> roots = options.includeFolders;
  roots.insert(roots.end(), {folderOf(folderOf(own)), "."});
  std::vector<std::string> inputs = filesNamedLike(fileNameOf(own), roots);
  inputs.push_back("urp:" + manifest["name"].asString());
  for (const std::string& input : inputs) {
    if (std::optional<ReferenceSources> reference = referenceOfInput(input, manifest, options))
      return reference;
  }
  return std::nullopt;
}

}  // namespace shadetrim
