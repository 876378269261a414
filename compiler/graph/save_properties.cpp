#include "compiler/graph/save_properties.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/files.h"
#include "base/formats/xml.h"
#include "base/input_guard.h"
#include "base/text.h"
#include "compiler/graph/value_type.h"
#include "compiler/shader/color.h"

namespace shadetrim {
namespace {

constexpr size_t notFound = std::string::npos;

/// Where the text of an attribute lies in a file, between its quotes.
struct AttributeSpan {
  std::string name;
  size_t start = 0;
  size_t length = 0;
};

/// The attributes of the tag whose name ends at `at`. An XML library would not keep the file's own spelling.
std::vector<AttributeSpan> attributesFrom(std::string_view xml, size_t at) {
  std::vector<AttributeSpan> attributes;
  for (size_t quote = 0; (quote = xml.find_first_of("\"'>", at)) != notFound && xml[quote] != '>';) {
    const size_t end = xml.find(xml[quote], quote + 1);
    const std::vector<std::string> words = splitWords(xml.substr(at, quote - at), " \t\r\n=");
    if (end == notFound || words.empty()) break;
    attributes.push_back({words[0], quote + 1, end - quote - 1});
    at = end + 1;
  }
  return attributes;
}

std::string unescapedAttribute(std::string_view xml, const AttributeSpan& span) {
  const auto element = parseXml(fmt::format("<a b={}/>", xml.substr(span.start - 1, span.length + 2)), "");
  return element ? element->get("b") : "";
}

/// Empty if the file has no such <property> outside its comments and code.
std::vector<AttributeSpan> findPropertyTag(std::string_view xml, const std::string& name) {
  constexpr std::string_view opening = "<property";
  for (size_t at = xml.find('<'); at != notFound; at = xml.find('<', at)) {
    const std::string_view rest = xml.substr(at);
    if (rest.starts_with(opening)) {
      std::vector<AttributeSpan> attributes = attributesFrom(xml, at + opening.size());
      const auto named = std::ranges::find(attributes, "name", &AttributeSpan::name);
      if (named != attributes.end() && unescapedAttribute(xml, *named) == name) return attributes;
    }
    at = rest.starts_with("<!--")        ? xml.find("-->", at)
         : rest.starts_with("<![CDATA[") ? xml.find("]]>", at)
                                         : at + 1;
  }
  return {};
}

std::string escapedAttribute(std::string text) {
  for (const auto& [mark, entity] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {"\"", "&quot;"}, {"'", "&apos;"}})
    text = replaceAll(text, mark, entity);
  return text;
}

/// In the encoding and the words that the file has for it, where `before` is its text so far.
std::string spellValue(const Graph& graph, const GraphProperty& declared, std::vector<float> value,
                       std::string_view before) {
  before = trimSpace(before);
  if (before == "true" || before == "false") return value[0] != 0 ? "true" : "false";
  if (declared.srgb || declared.type == PropertyType::Color) {
    convertColor(value, graph.gamma, declared.srgb);
    // The way there and back leaves noise in the last digits.
    for (float& channel : value) channel = static_cast<float>(*parseNumber(fmt::format("{:.5g}", channel)));
  }
  const std::string space = before.starts_with("srgb ")     ? "srgb "
                            : before.starts_with("linear ") ? "linear "
                                                            : "";
  return space + formatNumbers(value);
}

// A property whose name HLSL cannot have keeps it as its label.
const GraphProperty* declarationOf(const Graph& graph, const Property& ofShader) {
  auto found = std::ranges::find(graph.properties, ofShader.name, &Property::name);
  if (found == graph.properties.end()) {
    found = std::ranges::find_if(graph.properties, [&](const GraphProperty& each) {
      return ofShader.label == (each.label.empty() ? each.name : each.label);
    });
  }
  return found == graph.properties.end() || found->type != ofShader.type ? nullptr : &*found;
}

Result<> rewriteProperty(const Graph& graph, const GraphProperty& declared, const Property& edited,
                         std::string& xml) {
  const std::vector<AttributeSpan> attributes = findPropertyTag(xml, declared.name);
  if (attributes.empty())
    return fail(declared.where, "the property '{}' cannot be saved: the file has changed, or is not UTF-8",
                declared.name);
  const bool isImage = isTexture(valueTypeOf(declared.type));
  const char* name = isImage ? "image" : "value";
  const auto present = std::ranges::find(attributes, name, &AttributeSpan::name);
  const std::string before = present == attributes.end() ? "" : unescapedAttribute(xml, *present);
  const std::string text =
      escapedAttribute(isImage ? edited.imagePath : spellValue(graph, declared, edited.value, before));
  if (present == attributes.end()) {
    const size_t end = attributes.back().start + attributes.back().length;
    xml.insert(end + 1, fmt::format(" {0}={1}{2}{1}", name, xml[end], text));
  } else {
    xml.replace(present->start, present->length, text);
  }
  return {};
}

}  // namespace

bool declaresProperty(const Graph& graph, const Property& ofShader) {
  return declarationOf(graph, ofShader) != nullptr;
}

Result<> saveProperties(const Graph& graph, std::span<const Property> edited) {
  std::map<std::string, std::string> files;
  for (const Property& property : edited) {
    const GraphProperty* declared = declarationOf(graph, property);
    if (!declared) return fail(graph.where, "the graph has no property '{}'", property.name);
    if (!std::ranges::all_of(property.value, [](float number) { return std::isfinite(number); }))
      return fail(declared->where, "the value of the property '{}' is not a number", declared->name);
    const auto [file, isNew] = files.try_emplace(declared->where.file);
    if (isNew) {
      TRY_ASSIGN(file->second, readBytes(file->first, maxTextFileBytes));
    }
    TRY(rewriteProperty(graph, *declared, property, file->second));
  }
  for (const auto& [path, xml] : files) {
    InputGuard::release(path);
    TRY(writeFile(path, xml));
  }
  return {};
}

}  // namespace shadetrim
