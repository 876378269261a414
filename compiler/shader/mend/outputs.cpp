#include "compiler/shader/mend/outputs.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

const HlslType& typeOfParameter(const Syntax& parameter) {
  return parameter.children.empty() ? parameter.type : parameter.children[0].type;
}

bool isScalarOrVector(const HlslType& type) {
  return type.isNumeric() && type.rows == 0 && type.width != 0;
}

bool needsConversion(const HlslType& a, const HlslType& b) {
  return isScalarOrVector(a) && isScalarOrVector(b) && (a.base != b.base || a.width != b.width);
}

bool isAlsoInput(const Syntax& parameter, TokenSpan tokens) {
  return !isOutput(parameter, tokens) || hasQualifier(parameter, tokens, "inout") ||
         hasQualifier(parameter, tokens, "in");
}

bool hasDefault(const Syntax& parameter) {
  return !parameter.children.empty() && initializerOf(parameter.children[0]) != nullptr;
}

/// A change of width costs more than any changes of type. Nothing if the function cannot take the arguments.
std::optional<size_t> conversionCost(const Syntax& function, std::span<const Syntax> arguments,
                                     TokenSpan tokens) {
  const std::span<const Syntax> parameters = parametersOf(function);
  if (parameters.size() < arguments.size() ||
      !std::ranges::all_of(parameters.subspan(arguments.size()), hasDefault))
    return std::nullopt;
  const auto converts = [](const HlslType& from, const HlslType& to) {
    return from.width == 1 || from.width >= to.width;
  };
  size_t cost = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const HlslType& given = arguments[i].type;
    const HlslType& taken = typeOfParameter(parameters[i]);
    if (!needsConversion(given, taken)) continue;
    if ((isAlsoInput(parameters[i], tokens) && !converts(given, taken)) ||
        (isOutput(parameters[i], tokens) && !converts(taken, given)))
      return std::nullopt;
    cost += given.width == taken.width ? 1 : arguments.size() + 1;
  }
  return cost;
}

/// Null if it is in doubt, as between overloads that differ in a parameter that is no scalar or vector.
const Syntax* calledOverload(std::span<const Syntax* const> overloads, std::span<const Syntax> arguments,
                             TokenSpan tokens, const Edits& edits) {
  const auto isComparable = [&](const Syntax& a, const Syntax& b, const Syntax& argument) {
    return isScalarOrVector(typeOfParameter(a)) && isScalarOrVector(typeOfParameter(b))
               ? isScalarOrVector(argument.type) || !needsConversion(a.type, b.type)
               : tokens[a.at].text == tokens[b.at].text;
  };
  std::multimap<size_t, const Syntax*> byCost;
  for (const Syntax* overload : overloads) {
    const std::optional<size_t> cost = conversionCost(*overload, arguments, tokens);
    if (cost && !edits.isRemoved(*overload)) byCost.emplace(*cost, overload);
  }
  if (byCost.empty()) return nullptr;
  const auto [leastCost, best] = *byCost.begin();
  for (const auto& [cost, other] : byCost) {
    for (size_t i = 0; other != best && i < arguments.size(); ++i) {
      const Syntax& a = parametersOf(*best)[i];
      const Syntax& b = parametersOf(*other)[i];
      if (!isComparable(a, b, arguments[i]) || (cost == leastCost && needsConversion(a.type, b.type)))
        return nullptr;
    }
  }
  return best;
}

/// Without its semantic or default value.
std::string parameterNamed(const std::string& name, const Syntax& parameter, TokenSpan tokens,
                           const Edits& edits) {
  if (parameter.children.empty()) return edits.textOf(parameter.begin, parameter.end) + ' ' + name;
  const Syntax& declarator = parameter.children[0];
  std::string text = edits.textOf(parameter.begin, declarator.begin) + ' ' + name;
  for (const Syntax& part : dimensionsOf(declarator))
    text += spell(tokens.subspan(part.begin, part.end - part.begin));
  return text;
}

}  // namespace

std::string convertOutputs(const Syntax& call, size_t number, std::span<const Syntax* const> overloads,
                           TokenSpan tokens, Edits& edits) {
  const std::span<const Syntax> arguments = std::span(call.children).subspan(1);
  const auto isConverted = [&](const Syntax& parameter, const Syntax& argument) {
    return needsConversion(argument.type, typeOfParameter(parameter)) && isOutput(parameter, tokens);
  };
  const auto convertsAny = [&](const Syntax* function) {
    const std::span<const Syntax> parameters = parametersOf(*function);
    for (size_t i = 0; i < std::min(arguments.size(), parameters.size()); ++i) {
      if (isConverted(parameters[i], arguments[i])) return true;
    }
    return false;
  };
  if (std::ranges::none_of(overloads, convertsAny)) return {};
  const Syntax* function = calledOverload(overloads, arguments, tokens, edits);
  if (!function || !convertsAny(function)) return {};

  std::vector<std::string> declared;
  std::vector<std::string> passed;
  std::string before;
  std::string after;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Syntax& parameter = parametersOf(*function)[i];
    const std::string name = fmt::format("hlsl_p{}", i);
    if (!isConverted(parameter, arguments[i])) {
      declared.push_back(parameterNamed(name, parameter, tokens, edits));
      passed.push_back(name);
      if (parameter.type.base != BaseType::LegacySampler) continue;
      declared.push_back("SamplerState sampler" + name);
      passed.push_back("sampler" + name);
      continue;
    }
    const std::string given = typeName(arguments[i].type);
    const std::string taken = typeName(parameter.type);
    const bool isRead = isAlsoInput(parameter, tokens);
    declared.push_back(fmt::format("{} {} {}", isRead ? "inout" : "out", given, name));
    passed.push_back(fmt::format("hlsl_t{}", i));
    before += fmt::format("{0} {1} = ({0}){2}; ", taken, passed.back(), isRead ? name : "0");
    after += fmt::format("{} = ({}){}; ", name, given, passed.back());
  }
  const uint32_t callee = call.children[0].at;
  const std::string result = edits.textOf(function->children[0].at, function->at);
  const std::string name = fmt::format("hlsl_call{}_{}", number, tokens[callee].text);
  const std::string inner = fmt::format("{}({}); ", edits.textOf(callee), join(passed, ", "));
  edits.replace(callee, name);
  return fmt::format("{} {}({}) {{ {}{}}} ", result, name, join(declared, ", "), before,
                     result == "void"
                         ? inner + after
                         : fmt::format("{} hlsl_result = {}{}return hlsl_result; ", result, inner, after));
}

}  // namespace shadetrim
