#include "compiler/output/read_manifest.h"

#include <algorithm>

#include "compiler/output/output_folder.h"

namespace shadetrim {

Result<Key> keyOfListedVariant(const Json::Value& variant, std::span<const Keyword> keywords,
                               const std::string& file) {
  Key key;
  for (const Json::Value& name : variant["keywords"]) {
    const auto found = std::ranges::find(keywords, name.asString(), &Keyword::name);
    if (found == keywords.end())
      return fail({file}, "a variant has the keyword '{}', which its pass does not declare", name.asString());
    key.set(static_cast<size_t>(found - keywords.begin()));
  }
  return key;
}

// Each field of the shader has a line of its own, and they come before the passes.
std::optional<std::string> shaderNameInManifest(std::string_view text) {
  constexpr std::string_view field = "\n\"name\":";
  const size_t found = text.find(field);
  if (!text.starts_with(manifestFirstLine) || found == std::string_view::npos) return std::nullopt;
  text.remove_prefix(found + field.size());
  const Result<Json::Value> name = parseJson(text.substr(0, text.find(",\n")), {});
  return name && name->isString() ? std::optional(name->asString()) : std::nullopt;
}

}  // namespace shadetrim
