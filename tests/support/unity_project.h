#pragma once

#include <json/value.h>
#include <json/writer.h>  // lets GoogleTest print values

#include <string>
#include <vector>

#include "tests/support/paths.h"

namespace shadetrim::test {

constexpr const char* litGuid = "933532a4fcc9baf4fa0491de14d08ed7";

/// The fields that differ from Unity's defaults, as lines of YAML without indentation.
struct ProjectFields {
  std::string urp = "14.0.9";
  std::string asset;
  std::string renderer;
  std::string global;
  std::string graphics;
  std::string featureScript;  // the GUID of the renderer's one feature, if it has any
  std::string feature;
};

/// A Unity project with one pipeline asset and one Universal renderer.
class UnityProjectFolder : public TemporaryFolder {
 public:
  explicit UnityProjectFolder(const ProjectFields& fields = {});

  /// Under Assets, with a `.meta` file that gives it the GUID `guidFor(name)`. Returns its path.
  std::string writeAsset(const std::string& name, const std::string& text) const;
  /// `more` holds further fields, as in ProjectFields.
  std::string writeMaterial(const std::string& name, const std::string& shaderGuid,
                            const std::string& keywords, const std::string& more = {}) const;
  /// Returns a reference to it.
  std::string writePipeline(const std::string& name, const ProjectFields& fields) const;
  /// The document of `count --project`.
  Json::Value count(std::vector<std::string> arguments = {}) const;
};

std::string guidFor(const std::string& name);
/// A file of one object.
std::string unityAsset(const std::string& type, const std::string& fields);

/// The document that a command prints under --json; the command must succeed.
Json::Value jsonOf(std::vector<std::string> arguments);
/// A pass in the document of `count`, by the last part of its shader's name; null if there is none.
Json::Value passNamed(const Json::Value& document, const std::string& shader, const std::string& pass);

}  // namespace shadetrim::test
