#include "compiler/codegen/custom_functions.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace shadetrim {
namespace {

const std::string& parameterName(const Port& port) {
  return port.parameter.empty() ? port.name : port.parameter;
}

bool isWrapped(const Port& port) {
  return !port.bare && (isTexture(port.type) || port.type == ValueType::Sampler);
}

// Code cannot mention a port whose name is not valid in HLSL, so any other name serves.
std::string safeParameterName(const Port& port, UniqueNames& names) {
  const std::string& name = parameterName(port);
  return names.take(isIdentifier(name) ? name : toIdentifier(name, "port"));
}

std::string defineFromCode(const FunctionInstance& instance) {
  const CustomFunction& function = *instance.function;
  UniqueNames names;
  std::vector<std::string> parameters;
  std::string cleared;  // code that skips an output must not leave it to chance
  for (const Port& port : function.inputs) {
    parameters.push_back(parameterType(port, instance.half) + " " + safeParameterName(port, names));
  }
  for (const Port& port : function.outputs) {
    const std::string type = parameterType(port, instance.half);
    const std::string name = safeParameterName(port, names);
    parameters.push_back(fmt::format("out {} {}", type, name));
    if (isNumeric(port.type) || isMatrix(port.type)) cleared += fmt::format(" {} = ({})0;", name, type);
  }
  const std::string line = lineDirective(function.codeStart);
  return fmt::format("\n{}void {}({}) {{{}\n{}{}\n}}\n{}", line, instance.name, join(parameters, ", "),
                     cleared, line, replaceAll(function.code, "$precision", instance.half ? "half" : "float"),
                     resumeLines);
}

}  // namespace

Result<FunctionInstance> instantiateFunction(const CustomFunction& function, bool half, UniqueNames& names,
                                             Sources& sources) {
  const std::string& symbol = function.symbol.empty() ? function.name : function.symbol;
  const std::string suffix = half ? "_half" : "_float";
  if (function.file.empty()) {
    return FunctionInstance{
        &function, half,
        names.take((isIdentifier(symbol) ? symbol : toIdentifier(symbol, "Function")) + suffix)};
  }
  if (!isIdentifier(symbol))
    return fail(function.where, "'{}' cannot be the name of an HLSL function", symbol);
  if (function.file.find_first_of("\"\n") != std::string::npos) {
    return fail(function.where, "the path '{}' holds a quote or line break, so HLSL cannot include it",
                function.file);
  }
  if (!sources.read(function.file)) {
    return fail(function.where, "cannot read '{}', the file of the function '{}'", function.file,
                function.name);
  }
  names.reserve(symbol + suffix);
  return FunctionInstance{&function, half, symbol + suffix};
}

std::string parameterType(const Port& port, bool half) {
  return (isWrapped(port) ? "Unity" : "") + hlslType(port.type, half);
}

std::string argumentFor(const Port& port, const Operand& value) {
  if (!isWrapped(port)) return value.text;
  std::string members = value.text;
  if (isTexture(port.type)) members += ", " + value.sampler;
  if (port.type == ValueType::Texture2D) members += ", " + value.texelSize + ", " + transformOf(value);
  return fmt::format("UnityBuild{}StructInternal({})", hlslType(port.type), members);
}

Operand resultOperand(const Port& port, const std::string& variable) {
  Operand result{.type = port.type, .text = variable};
  if (isTexture(port.type)) {
    result.sampler = port.bare ? "sampler_LinearRepeat" : variable + ".samplerstate";
    result.texelSize = "float4(1.0, 1.0, 1.0, 1.0)";
  }
  if (!isWrapped(port)) return result;
  result.text += port.type == ValueType::Sampler ? ".samplerstate" : ".tex";
  if (port.type == ValueType::Texture2D) {
    result.texelSize = variable + ".texelSize";
    result.transform = variable + ".scaleTranslate";
  }
  return result;
}

std::string defineFunctions(std::span<const FunctionInstance* const> instances) {
  std::string includes;
  std::string definitions;
  std::set<std::string> included;
  for (const FunctionInstance* instance : instances) {
    const std::string& file = instance->function->file;
    if (file.empty()) {
      definitions += defineFromCode(*instance);
    } else if (included.insert(absolutePath(file)).second) {
      includes += fmt::format("#include_with_pragmas \"{}\"\n", absolutePath(file));
    }
  }
  return includes.empty() ? definitions : "\n" + includes + definitions;
}

std::string lineDirective(const Location& where) {
  std::string file = where.file;
  std::ranges::replace_if(file, [](char c) { return c == '"' || c == '\\' || (c >= 0 && c < ' '); }, '_');
  return fmt::format("#line {} \"{}\"\n", std::max(where.line, 1), file);
}

}  // namespace shadetrim
