#include "compiler/glsl/adapt.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/text.h"
#include "compiler/glsl/top_level.h"
#include "compiler/spirv/interface.h"

namespace shadetrim {
namespace {

constexpr std::string_view looseUniformsName = "LooseUniforms";
constexpr std::string_view reservedNamePrefix = "shadetrim_reserved_";

/// The type of a uniform that is no block: the first word that is not a qualifier.
std::string_view uniformTypeOf(const GlslItem& item) {
  constexpr std::array qualifiers = {"layout",   "uniform",  "lowp",     "mediump",  "highp",
                                     "coherent", "volatile", "restrict", "readonly", "writeonly"};
  const auto type = std::ranges::find_if(item.words, [&](std::string_view word) {
    return std::ranges::find(qualifiers, word) == qualifiers.end();
  });
  return type == item.words.end() ? "" : *type;
}

using StructNames = std::set<std::string_view>;

/// Empty unless the item defines a struct with a name.
std::string_view structNameOf(const GlslItem& item) {
  const auto keyword = std::ranges::find(item.words, "struct");
  return item.isFunction || item.words.end() - keyword < 2 ? "" : keyword[1];
}

bool isOpaqueType(std::string_view type) {
  if (type.starts_with('i') && !type.starts_with("image")) type.remove_prefix(1);
  if (type.starts_with('u')) type.remove_prefix(1);
  constexpr std::array starts = {"sampler", "texture", "image", "subpassInput", "accelerationStructure"};
  return std::ranges::any_of(starts, [&](const char* start) { return type.starts_with(start); });
}

bool isLooseUniform(const GlslItem& item, const StructNames& structs) {
  if (item.isFunction || item.hasBraces || !item.has("uniform")) return false;
  const std::string_view type = uniformTypeOf(item);
  return !type.empty() && (structs.contains(type) || !isOpaqueType(type));
}

/// `layout(std140) uniform;` and `layout(early_fragment_tests) in;` declare nothing.
bool declaresSomething(const GlslItem& item, std::string_view storage) {
  return !item.isFunction && item.has(storage) && item.words.back() != storage && !item.has("gl_PerVertex") &&
         !item.words.back().starts_with("gl_");
}

void addPlaceholders(std::vector<GlslItem>& items, const StructNames& structs, Stage stage) {
  constexpr uint32_t locationsForEach = 32;
  uint32_t nextInput = firstUnplacedGlslLocation;
  uint32_t nextOutput = stage == Stage::Vertex ? firstUnplacedGlslLocation : 0;
  for (GlslItem& item : items) {
    std::string layout;
    if (declaresSomething(item, "uniform") || declaresSomething(item, "buffer")) {
      if (!isLooseUniform(item, structs) && !item.hasLayout("binding") && !item.hasLayout("push_constant") &&
          !item.hasLayout("buffer_reference"))
        layout = fmt::format("set = {}, binding = 0", unplacedGlslSet);
    } else if (item.hasLayout("location") ||
               (item.hasBraces && item.text.find("location") != std::string::npos)) {
      continue;
    } else if (declaresSomething(item, "in")) {
      layout = fmt::format("location = {}", std::exchange(nextInput, nextInput + locationsForEach));
    } else if (declaresSomething(item, "out")) {
      layout = fmt::format("location = {}", nextOutput);
      nextOutput += stage == Stage::Vertex ? locationsForEach : 1;
    }
    if (!layout.empty()) item.text.insert(item.start, fmt::format("layout({}) ", layout));
  }
}

/// `in vec3 a, b;` as two declarations, since each needs a location of its own.
void splitDeclarators(std::vector<GlslItem>& items) {
  std::vector<GlslItem> split;
  for (GlslItem& item : items) {
    const bool isVarying = declaresSomething(item, "in") || declaresSomething(item, "out");
    const size_t comma = item.text.find(',', item.start);
    if (!isVarying || item.hasBraces || item.has("layout") || comma == std::string::npos) {
      split.push_back(std::move(item));
      continue;
    }
    const std::string_view first =
        trimSpace(std::string_view(item.text).substr(0, std::min(comma, item.text.find('['))));
    const size_t nameStart =
        static_cast<size_t>(first.data() - item.text.data()) + first.find_last_of(" \n") + 1;
    const std::string type = replaceAll(item.text.substr(item.start, nameStart - item.start), "\n", " ");
    std::string lead = item.text.substr(0, nameStart);
    for (const std::string& declarator : splitWords(item.text.substr(nameStart), ",;")) {
      split.push_back(item);
      split.back().text = std::exchange(lead, type) + declarator + ";";
      item.start = 0;
    }
  }
  items = std::move(split);
}

/// `uniform struct Light {...} sun;` as the struct and then the uniform.
void splitUniformStructs(std::vector<GlslItem>& items) {
  std::vector<GlslItem> split;
  for (GlslItem& item : items) {
    const std::string_view name = structNameOf(item);
    const size_t close = item.text.rfind('}');
    if (name.empty() || !item.has("uniform") || close == std::string::npos) {
      split.push_back(std::move(item));
      continue;
    }
    const size_t keyword = item.text.find("struct", item.start);
    const std::string definition = item.text.substr(keyword, close + 1 - keyword);
    const GlslItem uniform{.text = fmt::format("uniform {}{}", name, item.text.substr(close + 1)),
                           .words = {"uniform", name},
                           .line = item.line + std::ranges::count(definition, '\n'),
                           .file = item.file};
    item.text = item.text.substr(0, item.start) + definition + ";";
    item.words = {"struct", name};
    split.insert(split.end(), {item, uniform});
  }
  items = std::move(split);
}

/// The block stands where the first loose uniform did, after the types and constants that later ones may
/// need.
void gatherLooseUniforms(std::vector<GlslItem>& items, const StructNames& structs) {
  const auto isMember = [&](const GlslItem& item) { return isLooseUniform(item, structs); };
  const auto first = std::ranges::find_if(items, isMember);
  if (first == items.end()) return;
  const auto end = std::find_if(items.rbegin(), items.rend(), isMember).base();
  std::string needed;
  std::string members;
  for (GlslItem& item : std::span(first, end)) {
    const std::string moved = item.text.substr(item.start);
    if (isMember(item)) {
      const std::string member = moved.substr(moved.find("uniform") + std::string_view("uniform").size());
      members += item.lineDirective();
      if (member.find('=') != std::string::npos)
        members += "#error a uniform becomes part of a buffer, so it can have no initializer\n";
      members += member;
    } else if (!item.isFunction && !item.has("uniform") && (item.has("struct") || item.has("const"))) {
      needed += item.lineDirective() + moved;
    } else {
      continue;
    }
    item.text.resize(item.start);
    item.text.append(static_cast<size_t>(std::ranges::count(moved, '\n')), '\n');
  }
  first->text.insert(first->start,
                     fmt::format("{} layout(set = {}, binding = 0) uniform {} {{{}}};{}", needed,
                                 unplacedGlslSet, looseUniformsName, members, first->lineDirective()));
}

/// These two layouts leave the offsets to the driver, and Vulkan has neither.
void replaceDriverLayouts(std::vector<GlslItem>& items) {
  for (GlslItem& item : items) {
    for (const std::string_view layout : {"shared", "packed"}) {
      if (item.hasLayout(layout))
        item.text.replace(item.text.find(layout, item.start), layout.size(), "std140");
    }
  }
}

/// The version that has all of this one, and bindings and locations too.
std::string_view versionForVulkan(std::string_view directive) {
  const std::vector<std::string> words = splitWords(directive);
  const int64_t number = words.size() > 1 ? parseInteger(words[1]).value_or(0) : 0;
  if (directive.ends_with(" es")) return number == 300 ? "#version 310 es" : directive;
  return number >= 130 && number < 450 ? "#version 450" : directive;
}

/// As in `sampler2D sampler;`, where the word follows a type and ends a declarator.
bool isDeclaredAsName(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::string_view before = trimSpace(text.substr(0, at));
    const std::string_view after = trimSpace(text.substr(at + word.size()));
    const bool followsWord = !before.empty() && std::isspace(static_cast<unsigned char>(text[at - 1])) &&
                             std::isalnum(static_cast<unsigned char>(before.back()));
    if (followsWord && after.substr(0, 1).find_first_of(";=,)[") == 0) return true;
  }
  return false;
}

GlslRenames renamesFor(std::string_view text, bool raisesVersion) {
  GlslRenames renames = {{"gl_VertexID", "gl_VertexIndex"}, {"gl_InstanceID", "gl_InstanceIndex"}};
  for (const char* reserved : {"sampler", "buffer", "shared", "sample", "patch", "precise"}) {
    if (raisesVersion && isDeclaredAsName(text, reserved))
      renames[reserved] = std::string(reservedNamePrefix) + reserved;
  }
  return renames;
}

}  // namespace

std::string adaptGlsl(std::string_view text, Stage stage) {
  const std::string_view ownVersion = text.substr(0, text.find('\n'));
  const std::string_view version = versionForVulkan(ownVersion);
  std::vector<GlslItem> items = splitGlsl(text, renamesFor(text, version != ownVersion));
  items.front().text.replace(0, ownVersion.size(), version);
  StructNames structs;
  for (const GlslItem& item : items) structs.insert(structNameOf(item));

  replaceDriverLayouts(items);
  splitDeclarators(items);
  splitUniformStructs(items);
  addPlaceholders(items, structs, stage);
  gatherLooseUniforms(items, structs);
  // Web engines often leave the default precision out of a file, and add it when they load it.
  const auto code = std::ranges::find_if(items, [](const GlslItem& item) { return !item.words.empty(); });
  if (version.ends_with(" es") && code != items.end())
    code->text.insert(code->start, "precision highp float; ");
  std::string adapted;
  for (const GlslItem& item : items) adapted += item.text;
  return adapted;
}

Words withSourceNames(std::span<const uint32_t> words) {
  return rewriteModule(words, [](uint32_t op, std::span<const uint32_t> operands, Words& copy) {
    if (op != SpvOpName && op != SpvOpMemberName) return appendInstruction(copy, op, operands);
    const size_t nameAt = op == SpvOpName ? 1 : 2;
    Words named(operands.begin(), operands.begin() + static_cast<ptrdiff_t>(nameAt));
    appendString(named, replaceAll(literalString(operands.subspan(nameAt)), reservedNamePrefix, ""));
    appendInstruction(copy, op, named);
  });
}

}  // namespace shadetrim
