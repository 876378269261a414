#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/formats/sources.h"
#include "base/formats/xml.h"
#include "compiler/shader/shader.h"
#include "compiler/unity/table_facts.h"

namespace shadetrim {

enum class StockKind {
  Material,  // one of URP's that materials use
  Hidden,    // one that URP draws with by itself
  Fixed,     // one of which we know only the number of variants
};

/// Some passes of a fixed shader, for one graphics API.
struct FixedPrograms {
  KeywordExpression when;
  uint64_t variants = 0;  // of the vertex stage, or of linked stages
  uint64_t fragment = 0;
  uint64_t geometry = 0;
  bool fog = false;  // each fog mode of the build adds as many again
};

/// A shader that comes with Unity or one of its packages.
struct StockShader {
  StockKind kind = StockKind::Material;
  std::string name;  // for a Material, without "Universal Render Pipeline/"
  std::string guid;
  std::string engineId;            // its fileID, if it is built into the engine
  std::string graph;               // the built-in file that compiles in its place; empty if none
  std::string doubt;               // what is uncertain about its table
  std::vector<std::string> needs;  // its fallback and dependencies
  KeywordExpression when;          // it is then built though nothing refers to it
  std::vector<FixedPrograms> programs;
  bool perMaterial = false;  // each set of material keywords has these programs
  bool instanced = false;    // the engine draws it instanced, whatever its materials say

  std::string fullName() const;
  /// As the command line names it.
  std::string input() const;
};

/// A material that comes with Unity or URP.
struct StockMaterial {
  std::string name;
  std::string shader;
  std::vector<std::string> keywords;
  bool instancing = false;
};

/// `urp:Lit` or, with a release of its own, `urp14:Lit`, `urp17.0:Lit` or `urp17:Lit`.
struct StockInput {
  std::string name;
  std::optional<UrpRelease> release;
};

std::optional<StockInput> parseStockInput(const std::string& input);

/// The tables in graphs/stock.
class StockCatalog {
 public:
  /// Read on first use, once for all who share `sources`, and valid as long as that is.
  static Result<const StockCatalog*> of(Sources& sources);

  const std::vector<StockShader>& shaders() const { return shaders_; }
  /// Of those with passes; in any case, with or without spaces and folders.
  Result<StockShader> findByName(const std::string& name) const;
  const StockShader* findByGuid(const std::string& guid) const;
  /// By its GUID or, for one of the engine's, its fileID.
  const StockMaterial* findMaterial(const std::string& id) const;

  /// Those that the pipeline or the engine switches.
  std::set<std::string> pipelineKeywords() const;

  /// Their source holds only the pragmas that say which graphics APIs they leave out.
  Result<std::vector<Pass>> passesOfShader(const StockShader& shader, const TableFacts& facts) const;
  /// Of a Shader Graph target; `facts` include the conditions that hold for the graph.
  Result<std::vector<Pass>> passesOfTarget(const std::string& target, const TableFacts& facts) const;

 private:
  static Result<StockCatalog> read(Sources& sources);
  Result<> add(XmlElement element);

  XmlElement sets_;
  std::vector<XmlElement> tables_;
  std::vector<StockShader> shaders_;
  std::map<std::string, StockMaterial> materials_;
};

}  // namespace shadetrim
