#include "compiler/graph/wires.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/graph/literal.h"

namespace shadetrim {
namespace {

bool isSwizzle(std::string_view text) {
  return !text.empty() && text.size() <= 4 &&
         (text.find_first_not_of("xyzw") == std::string_view::npos ||
          text.find_first_not_of("rgba") == std::string_view::npos);
}

}  // namespace

Result<> WireReader::collectNames() {
  const Graph& graph = *graph_.graph;
  const auto add = [&](const std::string& name, const Location& where, const Source& source) -> Result<> {
    if (name.empty() || isLiteral(name) || name[0] == '@' || name.find('.') != std::string::npos) {
      return fail(where, "'{}' cannot be a name: it must not hold a '.', start with '@' or look like a value",
                  name);
    }
    if (named_.emplace(name, source).second) return {};
    return fail(where, "the name '{}' is given to two things", name);
  };
  const auto addPorts = [&](const std::vector<Port>& ports, Source::Kind kind) -> Result<> {
    for (size_t i = 0; i < ports.size(); ++i) {
      if (ports[i].choices.empty()) TRY(add(ports[i].name, ports[i].where, {kind, ports[i].type, i}));
    }
    return {};
  };
  TRY(body_.subgraph ? addPorts(body_.subgraph->inputs, Source::Kind::Input)
                     : addPorts(graph.interpolators, Source::Kind::Interpolator));
  for (size_t i = 0; i < body_.nodes->size(); ++i) {
    TRY(add((*body_.nodes)[i].id, (*body_.nodes)[i].where, {.kind = Source::Kind::Node, .index = i}));
  }
  for (size_t i = 0; i < graph.properties.size(); ++i) {
    const GraphProperty& property = graph.properties[i];
    // A sub-graph cannot know its callers' properties, so its own names hide them.
    if (body_.subgraph && named_.contains(property.name)) continue;
    TRY(add(property.name, property.where, {Source::Kind::Property, valueTypeOf(property.type), i}));
  }
  return {};
}

Result<Source> WireReader::findBuiltin(const std::string& name, ValueType port, const Location& where,
                                       std::string_view what) const {
  if (isTexture(port) && std::ranges::count(plainTextureNames(), name) > 0) {
    return Source{.kind = Source::Kind::PlainTexture, .type = port, .name = name};
  }
  const auto& builtins = graph_.catalogue->builtins;
  if (const auto found = builtins.find(name); found != builtins.end()) {
    return Source{.kind = Source::Kind::Builtin, .type = found->second.outputs[0].type, .name = name};
  }
  std::vector<std::string> known = isTexture(port) ? plainTextureNames() : std::vector<std::string>();
  for (const auto& [each, definition] : builtins) known.push_back(each);
  return fail(where, "{} names '@{}', which is not a built-in value{}", what, name, didYouMean(name, known));
}

Result<> WireReader::pickOutput(std::vector<std::string>& path, Source& source, const Location& where,
                                std::string_view what) const {
  const NodeDefinition* definition = body_.typed[source.index].definition;
  if (!definition) {  // that node's own problem says why
    path.resize(1);
    return {};
  }
  std::vector<std::string> outputs;
  for (const OutputDefinition& output : definition->outputs) {
    if (!output.local) outputs.push_back(output.name);
  }
  if (outputs.empty()) return fail(where, "{} names node '{}', which has no outputs", what, path[0]);
  if (path.size() == 1) return {};
  if (const auto found = std::ranges::find(outputs, path[1]); found != outputs.end()) {
    source.output = found - outputs.begin();
    path.erase(path.begin() + 1);
    return {};
  }
  if (isSwizzle(path[1])) return {};
  return fail(where, "{} names the output '{}' of node '{}', which has only {}{}", what, path[1], path[0],
              join(outputs, ", "), didYouMean(path[1], outputs));
}

Result<Source> WireReader::read(std::string_view text, ValueType port, const Location& where,
                                std::string_view what) const {
  if (isLiteral(text)) return readLiteral(text, port, graph_.graph->gamma, where, what);
  std::vector<std::string> path = splitWords(trimSpace(text), ".");
  if (path.empty()) return fail(where, "{} is empty", what);
  Source source;
  if (path[0][0] == '@') {
    TRY_ASSIGN(source, findBuiltin(path[0].substr(1), port, where, what));
  } else if (const auto found = named_.find(path[0]); found != named_.end()) {
    source = found->second;
  } else {
    std::vector<std::string> known;
    for (const auto& [name, each] : named_) known.push_back(name);
    for (const auto& [name, each] : graph_.catalogue->builtins) known.push_back("@" + name);
    std::ranges::sort(known);
    return fail(where, "{} names '{}', which is no node, property or input{}", what, path[0],
                didYouMean(path[0], known));
  }
  if (source.kind == Source::Kind::Node) TRY(pickOutput(path, source, where, what));
  if (path.size() > 2 || (path.size() == 2 && !isSwizzle(path[1]))) {
    return fail(where, "{} is '{}', which does not end in 1 to 4 components of xyzw or rgba", what, text);
  }
  if (path.size() == 2) {
    for (const char letter : path[1]) source.swizzle += "xyzw"[std::string_view("xyzwrgba").find(letter) % 4];
  }
  return source;
}

Result<Source> WireReader::readDefault(const InputDefinition& input, const Location& where,
                                       std::string_view what) const {
  if (!input.code.empty()) return Source{.kind = Source::Kind::DefaultCode, .isDefault = true};
  std::string_view text = input.value;
  if (text.empty()) {
    text = "0";
    if (isMatrix(input.type) || input.type == ValueType::DynamicMatrix)
      text = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    if (isTexture(input.type)) text = "@white";
    if (input.type == ValueType::Sampler) text = "@default_sampler";
    if (input.type == ValueType::Gradient) text = "@white_gradient";
  }
  TRY_ASSIGN(Source source, read(text, input.type, where, what));
  source.isDefault = true;
  return source;
}

Result<> WireReader::finish(Source& source, const Location& where, std::string_view what) const {
  if (source.kind == Source::Kind::Node) source.type = body_.typed[source.index].outputTypes[source.output];
  if (source.swizzle.empty()) return {};
  const std::string_view components = std::string_view("xyzw").substr(0, widthOf(source.type));
  if (!isNumeric(source.type) || source.swizzle.find_first_not_of(components) != std::string::npos) {
    return fail(where, "{} takes the components .{} of a {}", what, source.swizzle, nameOf(source.type));
  }
  source.type = vectorType(static_cast<int>(source.swizzle.size()));
  return {};
}

}  // namespace shadetrim
