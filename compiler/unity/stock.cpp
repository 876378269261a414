#include "compiler/unity/stock.h"

#include <algorithm>
#include <mutex>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

constexpr std::string_view urpFolder = "Universal Render Pipeline/";

std::string comparableName(const std::string& name) {
  std::string letters = join(splitWords(toLower(name), " -_/"), "");
  for (const char* word : {"universalrenderpipeline", "shadergraphs", "hidden", "default", "2d"})
    letters = replaceAll(letters, word, "");
  return letters;
}

Result<XmlElement> readStockFile(const std::string& name, Sources& sources) {
  const std::string path = "graphs/stock/" + name + ".xml";
  TRY_ASSIGN(const std::string_view text, sources.readBuiltin(path));
  return parseXml(text, path);
}

Result<KeywordExpression> conditionOf(const XmlElement& element, std::string_view otherwise) {
  return parseKeywordExpression(element.get("when", otherwise), element.where);
}

Result<FixedPrograms> readFixedPrograms(const XmlElement& element) {
  FixedPrograms programs;
  TRY_ASSIGN(programs.when, conditionOf(element, "true"));
  TRY_ASSIGN(const double variants, element.number("variants", 0));
  TRY_ASSIGN(const double fragment, element.number("fragment", variants));
  TRY_ASSIGN(const double geometry, element.number("geometry", 0));
  TRY_ASSIGN(programs.fog, element.flag("fog", false));
  if (std::min({variants, fragment, geometry}) < 0 || std::max({variants, fragment, geometry}) > UINT32_MAX)
    return fail(element.where, "a number of programs is out of range");
  programs.variants = static_cast<uint64_t>(variants);
  programs.fragment = static_cast<uint64_t>(fragment);
  programs.geometry = static_cast<uint64_t>(geometry);
  return programs;
}

Result<StockShader> readStockEntry(const XmlElement& element) {
  StockShader shader{.name = element.get("name"),
                     .guid = element.get("guid"),
                     .engineId = element.get("id"),
                     .doubt = element.get("doubt")};
  if (element.name != "shader") shader.kind = element.name == "hidden" ? StockKind::Hidden : StockKind::Fixed;
  if (element.find("graph")) shader.graph = "graphs/" + element.get("graph") + ".xml";
  for (const std::string& name : splitWords(element.get("needs"), "|"))
    shader.needs.emplace_back(trimSpace(name));
  TRY_ASSIGN(shader.when, conditionOf(element, "false"));
  TRY_ASSIGN(shader.instanced, element.flag("instanced", false));
  if (shader.kind != StockKind::Fixed) return shader;
  TRY_ASSIGN(shader.perMaterial, element.flag("per_material", false));
  for (const XmlElement& row : element.children) {
    TRY_ASSIGN(shader.programs.emplace_back(), readFixedPrograms(row));
  }
  if (element.children.empty()) {
    TRY_ASSIGN(shader.programs.emplace_back(), readFixedPrograms(element));
    shader.programs[0].when = {{{KeywordExpression::Operation::True}}};
  }
  return shader;
}

struct TableReader {
  const XmlElement& sets;
  const TableFacts& facts;
  bool ofGraph = false;
  std::vector<Pass> passes{};

  Result<bool> applies(const XmlElement& element) const {
    if (!element.find("when")) return true;
    TRY_ASSIGN(const KeywordExpression condition, conditionOf(element, {}));
    return facts.meet(condition);
  }

  Result<> addSet(const XmlElement& element, Pass& pass) const {
    TRY_ASSIGN(const bool wanted, applies(element));
    if (!wanted) return {};
    TRY_ASSIGN(const size_t stage, element.choice("stage", {"vertex", "fragment", "both"}, 2));
    const bool ofMaterial = element.name == "feature";
    KeywordSet set{.kind = ofMaterial ? KeywordKind::ShaderFeature : KeywordKind::MultiCompile,
                   .entries = splitWords(element.get("keywords")),
                   .fromPipeline = !ofMaterial,
                   .where = element.where};
    std::ranges::replace(set.entries, std::string("_"), std::string());
    if (stage < 2) set.onlyStage = static_cast<Stage>(stage);
    pass.keywordSets.push_back(std::move(set));
    return {};
  }

  Result<> addNamedSets(const XmlElement& element, Pass& pass) const {
    TRY_ASSIGN(const bool wanted, applies(element));
    for (const std::string& name : splitWords(wanted ? element.get("sets") : "")) {
      bool known = false;
      for (const XmlElement& set : sets.children) {
        if (const std::string* setName = set.find("name"); !setName || *setName != name) continue;
        TRY(addSet(set, pass));
        known = true;
      }
      if (!known) return fail(element.where, "there is no set '{}'", name);
    }
    return {};
  }

  Result<Pass> readPass(const XmlElement& element) const {
    Pass pass;
    TRY_ASSIGN(pass.name, element.require("name"));
    pass.lightMode = element.get("light_mode", pass.name);
    pass.nameInUnity = element.get(ofGraph ? "in_graph" : "in_unity", pass.name);
    pass.entryPoints = {"vertex", "fragment"};
    if (element.find("excludes")) pass.source = "#pragma exclude_renderers " + element.get("excludes") + "\n";
    if (element.find("like")) {
      const auto model = std::ranges::find(passes, element.get("like"), &Pass::name);
      if (model == passes.end()) return fail(element.where, "there is no pass '{}'", element.get("like"));
      pass.keywordSets = model->keywordSets;
    }
    TRY(addNamedSets(element, pass));
    for (const XmlElement& child : element.children)
      TRY(child.name == "add" ? addNamedSets(child, pass) : addSet(child, pass));
    return pass;
  }

  Result<> addPasses(const XmlElement& table) {
    constexpr double mostTimes = 100;
    for (const XmlElement& element : table.children) {
      TRY_ASSIGN(const bool wanted, applies(element));
      if (!wanted) continue;
      TRY_ASSIGN(const Pass pass, readPass(element));
      TRY_ASSIGN(const double times, element.number("times", 1));
      for (int serial = 1; serial <= std::min(times, mostTimes); ++serial) {
        passes.push_back(pass);
        if (serial > 1) passes.back().name += fmt::format("_{}", serial);
      }
    }
    return {};
  }
};

}  // namespace

std::string StockShader::fullName() const {
  const bool isShort = kind == StockKind::Material && !name.starts_with("Shader Graphs/");
  return isShort ? std::string(urpFolder) + name : name;
}

std::string StockShader::input() const {
  std::string path = name;
  for (const std::string_view part : {urpFolder, {"Shader Graphs/"}, {"Hidden/"}, {" "}})
    path = replaceAll(path, part, "");
  return kind == StockKind::Fixed ? "" : "urp:" + path;
}

std::optional<StockInput> parseStockInput(const std::string& input) {
  const size_t colon = input.find(':');
  if (colon == std::string::npos) return std::nullopt;
  const std::string prefix = toLower(input.substr(0, colon));
  const std::string name = input.substr(colon + 1);
  if (prefix == "urp") return StockInput{name};
  if (prefix == "urp14") return StockInput{name, UrpRelease::Urp14};
  if (prefix == "urp17.0") return StockInput{name, UrpRelease::Urp17_0};
  if (prefix == "urp17" || prefix == "urp17.1") return StockInput{name, UrpRelease::Urp17_1};
  return std::nullopt;
}

Result<> StockCatalog::add(XmlElement element) {
  if (element.name == "material") {
    TRY_ASSIGN(const bool instancing, element.flag("instancing", false));
    materials_[element.get("guid", element.get("id"))] = {element.get("name"), element.get("shader"),
                                                          splitWords(element.get("keywords")), instancing};
    return {};
  }
  if (element.name != "target") {
    TRY_ASSIGN(shaders_.emplace_back(), readStockEntry(element));
  }
  if (element.name != "fixed") tables_.push_back(std::move(element));
  return {};
}

Result<StockCatalog> StockCatalog::read(Sources& sources) {
  StockCatalog catalog;
  TRY_ASSIGN(catalog.sets_, readStockFile("sets", sources));
  for (const char* name : {"shaders", "targets", "hidden", "fixed"}) {
    TRY_ASSIGN(XmlElement file, readStockFile(name, sources));
    for (XmlElement& element : file.children) TRY(catalog.add(std::move(element)));
  }
  return catalog;
}

Result<const StockCatalog*> StockCatalog::of(Sources& sources) {
  struct Known {
    std::mutex mutex;
    std::optional<StockCatalog> catalog;
  };
  auto& known = sources.shared<Known>();
  const std::scoped_lock lock(known.mutex);
  if (!known.catalog) {
    TRY_ASSIGN(known.catalog, read(sources));
  }
  return &*known.catalog;
}

Result<StockShader> StockCatalog::findByName(const std::string& name) const {
  const std::string wanted = comparableName(name);
  std::vector<std::string> inputs;
  for (const StockShader& shader : shaders_) {
    if (shader.kind != StockKind::Fixed && comparableName(shader.name) == wanted) return shader;
    if (shader.kind == StockKind::Material) inputs.push_back(shader.input());
  }
  return fail({}, "there is no stock shader '{}', only {}{}", name, join(inputs, ", "),
              didYouMean("urp:" + name, inputs));
}

const StockShader* StockCatalog::findByGuid(const std::string& guid) const {
  const auto found = std::ranges::find(shaders_, guid, &StockShader::guid);
  return guid.empty() || found == shaders_.end() ? nullptr : &*found;
}

const StockMaterial* StockCatalog::findMaterial(const std::string& id) const {
  const auto found = materials_.find(id);
  return found == materials_.end() ? nullptr : &found->second;
}

std::set<std::string> StockCatalog::pipelineKeywords() const {
  std::set<std::string> keywords;
  for (const XmlElement& set : sets_.children) {
    for (const std::string& keyword : splitWords(set.name == "set" ? set.get("keywords") : ""))
      keywords.insert(keyword);
  }
  return keywords;
}

Result<std::vector<Pass>> StockCatalog::passesOfShader(const StockShader& shader,
                                                       const TableFacts& facts) const {
  TableReader reader{sets_, facts};
  for (const XmlElement& table : tables_) {
    if (table.name != "target" && table.get("name") == shader.name) TRY(reader.addPasses(table));
  }
  return std::move(reader.passes);
}

Result<std::vector<Pass>> StockCatalog::passesOfTarget(const std::string& target,
                                                       const TableFacts& facts) const {
  TableReader reader{sets_, facts, true};
  for (const XmlElement& table : tables_) {
    const std::vector<std::string> targets =
        splitWords(table.get(table.name == "target" ? "name" : "stands_for"));
    if (std::ranges::count(targets, target) > 0) TRY(reader.addPasses(table));
  }
  return std::move(reader.passes);
}

}  // namespace shadetrim
