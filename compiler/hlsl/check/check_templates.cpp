#include <algorithm>
#include <set>

#include "compiler/hlsl/check/checker.h"

namespace shadetrim::hlsl {
namespace {

constexpr int maxInstanceDepth = 32;
constexpr size_t maxInstances = 1024;

std::span<const Syntax> parametersOfTemplate(const Template& pattern) {
  return std::span(pattern.syntax->children).first(pattern.syntax->children.size() - 1);
}

const Syntax* declaratorOfParameter(const Syntax& parameter) {
  return parameter.kind == SyntaxKind::Declarator ? &parameter : parameter.find(SyntaxKind::Declarator);
}

/// Finds a function template's arguments from the types in a call.
class Deduction {
 public:
  Deduction(const Template& pattern, const Expansion& expansion, TypeTable& types,
            std::vector<TemplateArgument> given)
      : parameters_(parametersOfTemplate(pattern)),
        tokens_(expansion.tokens),
        types_(types),
        found_(given.begin(), given.end()) {
    found_.resize(parameters_.size());
  }

  void match(const Syntax& parameter, const Type* actual) {
    if (const Syntax* declarator = parameter.find(SyntaxKind::Declarator)) {
      for (const Syntax& dimension : declarator->all(SyntaxKind::Dimension)) {
        if (actual->kind != TypeKind::Array) return;
        if (!dimension.children.empty()) note(dimension.children[0], {nullptr, actual->length});
        actual = actual->element;
      }
    }
    matchType(parameter.children[0], actual);
  }

  /// Up to the first that is not known.
  std::vector<TemplateArgument> result() const {
    std::vector<TemplateArgument> arguments;
    for (size_t i = 0; i < found_.size() && found_[i]; ++i) arguments.push_back(*found_[i]);
    return arguments;
  }

  std::function<std::vector<TemplateArgument>(const Type*)> argumentsOfInstance;

 private:
  void note(const Syntax& name, TemplateArgument argument) {
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const Syntax* declarator = declaratorOfParameter(parameters_[i]);
      if (!declarator || tokens_[declarator->at].text != tokens_[name.at].text) continue;
      const bool isWeak = argument.type && argument.type->isNumeric() &&
                          concrete(argument.type->scalar) != argument.type->scalar;
      if (isWeak) argument.type = types_.withScalar(argument.type, concrete(argument.type->scalar));
      if (found_[i] && (isWeak || !weak_.contains(i))) continue;
      found_[i] = argument;
      if (isWeak) weak_.insert(i);
      if (!isWeak) weak_.erase(i);
    }
  }

  void matchType(const Syntax& type, const Type* actual) {
    const Syntax& name = type.children.back();
    const Syntax* list = name.find(SyntaxKind::TypeArguments);
    if (!list) return note(name, {actual});
    std::vector<TemplateArgument> parts = argumentsOfInstance(actual);
    if (actual->kind == TypeKind::Object) parts = {{actual->element}};
    if (actual->isNumeric()) parts = {{types_.scalar(actual->scalar)}, {nullptr, actual->columns}};
    if (actual->kind == TypeKind::Matrix) parts.insert(parts.begin() + 1, {nullptr, actual->rows});
    for (size_t i = 0; i < std::min(parts.size(), list->children.size()); ++i) {
      const Syntax& part = list->children[i];
      if (part.kind == SyntaxKind::Type && parts[i].type) matchType(part, parts[i].type);
      if (part.kind == SyntaxKind::Name && !parts[i].type) note(part, parts[i]);
    }
  }

  std::span<const Syntax> parameters_;
  const Tokens& tokens_;
  TypeTable& types_;
  std::vector<std::optional<TemplateArgument>> found_;
  std::set<size_t> weak_;  // from a literal, which any other argument overrules
};

}  // namespace

std::vector<TemplateArgument> Checker::templateArguments(const Syntax* list) {
  std::vector<TemplateArgument> arguments;
  for (const Syntax& node : list ? std::span(list->children) : std::span<const Syntax>()) {
    const std::optional<QualifiedType> named = node.kind == SyntaxKind::Name ? findType(node) : std::nullopt;
    if (named || node.kind == SyntaxKind::Type) {
      arguments.push_back({named ? named->type : resolveType(node)});
    } else {
      arguments.push_back({nullptr, constantInteger(node, "the argument of a template")});
    }
  }
  return arguments;
}

// Also fills in the arguments that have defaults. Null if one is missing or of the wrong kind.
Scope* Checker::bindTemplate(const Template& pattern, std::vector<TemplateArgument>& arguments, uint32_t at) {
  if (instanceDepth_ >= maxInstanceDepth || pattern.instances.size() >= maxInstances)
    fail(at, "this template has too many instances");
  const std::span<const Syntax> parameters = parametersOfTemplate(pattern);
  const Setting<Scope*> scope(scope_, newScope(pattern.scope));
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool takesType = parameters[i].kind == SyntaxKind::Declarator;
    const Syntax* declarator = declaratorOfParameter(parameters[i]);
    if (i == arguments.size()) {
      const Syntax* fallback = declarator ? initializerOf(*declarator) : nullptr;
      if (!fallback) return nullptr;
      arguments.push_back(
          takesType ? TemplateArgument{resolveType(*fallback)}
                    : TemplateArgument{nullptr, constantInteger(*fallback, "the argument of a template")});
    }
    if (takesType != (arguments[i].type != nullptr)) return nullptr;
    if (!declarator) continue;
    Symbol symbol{.kind = Symbol::Kind::Type, .at = declarator->at, .type = {arguments[i].type}};
    if (!takesType) {
      const Type* type = resolveType(parameters[i].children[0]);
      const Expr* value =
          convert(constant(Scalar::LiteralInt, static_cast<double>(arguments[i].value), at), type, at);
      symbol = {.at = declarator->at,
                .variable = &program_.variables.emplace_back(
                    Variable{text(declarator->at), type, Storage::Static, at, always, {}, true})};
      symbol.variable->initializers.push_back({always, value});
    }
    declare(*scope_, text(declarator->at), symbol);
  }
  return arguments.size() == parameters.size() ? scope_ : nullptr;
}

const Template::Instance* Checker::findInstance(const Template& pattern,
                                                const std::vector<TemplateArgument>& arguments) {
  const auto found = std::ranges::find_if(pattern.instances, [&](const Template::Instance& instance) {
    return instance.arguments == arguments && settle(instance.when);
  });
  return found == pattern.instances.end() ? nullptr : &*found;
}

const Type* Checker::instantiateStruct(Template& pattern, const Syntax& name) {
  std::vector<TemplateArgument> arguments = templateArguments(name.find(SyntaxKind::TypeArguments));
  const Syntax& declared = pattern.syntax->children.back().children[0].children.back();
  const Setting<uint32_t> order(visibleOrder_, UINT32_MAX);
  Scope* bound = declared.kind == SyntaxKind::Struct ? bindTemplate(pattern, arguments, name.at) : nullptr;
  if (!bound) fail(name.at, "these are not the arguments that the template '{}' takes", text(name.at));
  if (const Template::Instance* known = findInstance(pattern, arguments)) return known->type;
  const Setting<Scope*> scope(scope_, bound);
  const Setting<int> depth(instanceDepth_, instanceDepth_ + 1);
  // Its methods may name it, so it must be known before they are declared.
  return defineStruct(declared, [&](const Type* type) {
    pattern.instances.push_back({arguments, context_, nullptr, type});
    bound->symbols[text(declared.at)].back().pattern = &pattern;
  });
}

Function* Checker::instantiateFunction(Template& pattern, const Syntax* list, const Exprs& given,
                                       uint32_t at) {
  const Syntax& declared = pattern.syntax->children.back();
  if (declared.kind != SyntaxKind::Function) return nullptr;
  std::vector<TemplateArgument> arguments = templateArguments(list);
  if (arguments.size() > parametersOfTemplate(pattern).size()) return nullptr;
  Deduction deduction(pattern, expansion_, types_, arguments);
  deduction.argumentsOfInstance = [&](const Type* type) {
    for (const Template& other : templates_) {
      const auto found = std::ranges::find(other.instances, type, &Template::Instance::type);
      if (found != other.instances.end()) return found->arguments;
    }
    return std::vector<TemplateArgument>();
  };
  size_t next = 0;
  for (const Syntax& parameter : declared.all(SyntaxKind::Variables)) {
    if (next < given.size() && settle(parameter.when)) deduction.match(parameter, given[next++]->type);
  }
  arguments = deduction.result();
  const Setting<uint32_t> order(visibleOrder_, UINT32_MAX);
  Scope* bound = next == given.size() ? bindTemplate(pattern, arguments, at) : nullptr;
  if (!bound) return nullptr;
  if (const Template::Instance* known = findInstance(pattern, arguments)) return known->function;
  const Setting<Scope*> scope(scope_, bound);
  Function* function = declareFunction(declared, true);
  pattern.instances.push_back({arguments, context_, function});
  return function;
}

bool takesInterface(const Function& function) {
  return std::ranges::any_of(function.parameters, [](const Function::Parameter& parameter) {
    return parameter.type->structure && parameter.type->structure->isInterface;
  });
}

// Vulkan cannot choose a class at run time, so a function that takes interfaces is a template of their
// classes.
Function& Checker::instanceForClasses(Function& function, const Exprs& arguments, uint32_t at) {
  const auto definition =
      std::ranges::find_if(function.definitions, [&](const Definition& body) { return settle(body.when); });
  if (definition == function.definitions.end()) return function;
  if (classInstances_.size() >= maxInstances) fail(at, "this function is called with too many classes");
  std::vector<const Type*> types;
  size_t next = 0;
  for (const Function::Parameter& parameter : function.parameters) {
    const Expr* argument = settle(parameter.when) && next < arguments.size() ? arguments[next++] : nullptr;
    const bool isInterface = parameter.type->structure && parameter.type->structure->isInterface;
    if (conditions_.overlaps(definition->when, parameter.when))
      types.push_back(argument && isInterface ? argument->type : parameter.type);
  }
  Function*& instance = classInstances_[{&*definition, types}];
  if (instance) return *instance;
  const Setting<Condition> context(context_, definition->when);
  const Setting<Scope*> scope(scope_, newScope(definition->scope));
  return *(instance = declareFunction(*definition->syntax, true, types));
}

}  // namespace shadetrim::hlsl
