#include <algorithm>
#include <map>

#include "compiler/hlsl/parse/type_names.h"
#include "compiler/hlsl/preprocess/if_expression.h"
#include "compiler/hlsl/trim/declarations.h"
#include "compiler/hlsl/trim/inferred_types.h"

namespace shadetrim::hlsl::trim {
namespace {

constexpr InferredType float4Type{BaseType::Float, 0, 4, Precision::Full};

bool sameShape(const InferredType& a, const InferredType& b) {
  return a.rows == b.rows && a.width == b.width && a.arrayDepth == b.arrayDepth && a.name == b.name;
}

/// What is known of a value that has one of the two types.
InferredType eitherType(InferredType a, const InferredType& b) {
  if (!sameShape(a, b)) a = {a.isNumeric() ? a.base : BaseType::Unknown, 0, 0, a.precision};
  if (a.base != b.base) a.base = BaseType::Unknown;
  if (a.precision != b.precision) a.precision = Precision::Unknown;
  return a;
}

class TypeInference {
 public:
  explicit TypeInference(TokenSpan tokens) : tokens_(tokens) {}

  void visit(const Syntax& node) {
    const size_t scope = declared_.size();
    if (node.kind == Variables) return variables(node);
    if (node.kind == Struct) namedTypes_[text(node)] = {.base = BaseType::Struct, .name = text(node)};
    for (const Syntax& child : node.children) visit(child);
    if (node.kind == Function) declareFunction(node);
    if (node.kind == Struct) {
      for (size_t i = scope; i < declared_.size(); ++i)
        members_[{text(node), declared_[i]}] = variables_[declared_[i]].back();
    }
    if (node.kind == Struct || node.kind == Function || node.kind == Block) leave(scope);
    if (node.kind == Type) result.byNode[&node] = declaredType(node);
    if (isExpression(node)) result.byNode[&node] = expressionType(node);
  }

  InferredTypes result;

 private:
  using enum SyntaxKind;

  std::string_view text(const Syntax& node) const { return tokens_[node.at].text; }
  std::string spelling(const Syntax& node) const {
    return spell(tokens_.subspan(node.begin, node.end - node.begin));
  }

  void leave(size_t scope) {
    for (; declared_.size() > scope; declared_.pop_back()) variables_[declared_.back()].pop_back();
  }

  InferredType typeNamed(const Syntax& name) const {
    if (const auto found = namedTypes_.find(text(name)); found != namedTypes_.end()) return found->second;
    const Syntax* list = name.find(TypeArguments);
    const std::span<const Syntax> arguments = list ? list->children : std::span<const Syntax>();
    InferredType element = arguments.empty() ? float4Type : result.of(arguments[0]);
    if (isOneOf(text(name), {"vector", "matrix"})) {
      const auto size = [&](size_t index) {
        if (index >= arguments.size()) return uint8_t{4};
        return uint8_t(arguments[index].kind == Literal ? integerLiteral(text(arguments[index])).value_or(0)
                                                        : 0);
      };
      const bool isMatrix = text(name) == "matrix";
      return {element.base, isMatrix ? size(1) : uint8_t{0}, size(isMatrix ? 2 : 1), element.precision};
    }
    const ObjectName* object = objectTypeNamed(text(name));
    if (!object) return numericType(text(name));
    if (object->kind == ObjectKind::ConstantBuffer) return element;
    if (object->kind != ObjectKind::Texture && object->kind != ObjectKind::TypedBuffer &&
        object->kind != ObjectKind::StructuredBuffer)
      return {};
    ++element.arrayDepth;
    return element;
  }

  InferredType declaredType(const Syntax& type) const {
    const Syntax* named = type.find(Name) ? type.find(Name) : type.find(Struct);
    InferredType inferred = named ? typeNamed(*named) : InferredType{};
    if (hasQualifier(type, tokens_, "unsigned")) inferred.base = BaseType::Uint;
    inferred.arrayDepth += type.all(Dimension).size();
    return inferred;
  }

  void variables(const Syntax& node) {
    const Syntax& type = node.children[0];
    visit(type);
    for (const Syntax& declarator : node.all(Declarator)) {
      visit(declarator);
      InferredType& declared = result.byNode[&declarator] = result.of(type);
      declared.arrayDepth += declarator.all(Dimension).size();
      if (hasQualifier(type, tokens_, "typedef") || hasQualifier(type, tokens_, "using")) {
        namedTypes_[text(declarator)] = declared;
      } else {
        variables_[text(declarator)].push_back(declared);
        declared_.push_back(text(declarator));
      }
    }
  }

  InferredType parameterType(const Syntax& parameter) const { return result.of(parameter.children.back()); }

  void declareFunction(const Syntax& function) {
    std::string& signature = result.signatures[&function] = text(function);
    for (const Syntax& parameter : function.all(Variables)) {
      const InferredType type = result.of(parameter.children[0]);
      const Syntax* name = parameter.children[0].find(Name);
      signature += ' ';
      signature += type.isNumeric() && type.width != 0 ? typeName(type) : spelling(name ? *name : parameter);
      for (const Syntax& size : parameter.children.back().all(Dimension)) signature += spelling(size);
    }
    functions_[text(function)].push_back(&function);
  }

  InferredType memberType(const InferredType& object, std::string_view name) const {
    if (object.base == BaseType::Struct) {
      const auto found = members_.find({object.name, name});
      return found == members_.end() ? InferredType{} : found->second;
    }
    if (!object.isNumeric()) return {};
    const size_t width = object.isMatrix() ? std::ranges::count(name, '_') : name.size();
    return {object.base, 0, uint8_t(width), object.precision};
  }

  /// Whether `a` surely suits the arguments better than `b`, which differs from it in precision alone. To
  /// lose precision is worse than to gain it.
  bool suitsBetter(const Syntax& a, const Syntax& b, std::span<const InferredType> arguments) const {
    constexpr int costOfLoss = 1000;
    int advantage = 0;
    for (size_t i = 0; i < arguments.size(); ++i) {
      const Precision given = arguments[i].precision;
      const Precision ofA = parameterType(a.all(Variables)[i]).precision;
      const Precision ofB = parameterType(b.all(Variables)[i]).precision;
      if (ofA == ofB || given == Precision::None) continue;
      if (given == Precision::Unknown) return false;
      const auto cost = [&](Precision taken) { return taken < given ? costOfLoss : int{taken != given}; };
      advantage += cost(ofB) - cost(ofA);
    }
    return advantage > 0;
  }

  /// What the overloads that fit the arguments best agree on.
  InferredType resultType(const Syntax& callee, std::vector<const Syntax*> overloads,
                          std::span<const InferredType> arguments) {
    std::erase_if(overloads, [&](const Syntax* one) { return !takesArguments(*one, arguments.size()); });
    std::optional<InferredType> common;
    bool anyExact = false;
    for (const Syntax* overload : overloads) {
      const auto wins = [&](const Syntax* other) {
        return result.signatures.at(other) == result.signatures.at(overload) &&
               suitsBetter(*other, *overload, arguments);
      };
      if (std::ranges::any_of(overloads, wins)) {
        result.losingOverloads.emplace(callee.at, overload);
        continue;
      }
      const bool exact = std::ranges::equal(
          overload->all(Variables), arguments, [&](const Syntax& parameter, const InferredType& given) {
            return parameterType(parameter).base == given.base && sameShape(parameterType(parameter), given);
          });
      if (exact && !anyExact) common.reset();
      anyExact = anyExact || exact;
      const InferredType type = result.of(overload->children[0]);
      if (exact == anyExact) common = common ? eitherType(*common, type) : type;
    }
    return common.value_or(InferredType{});
  }

  InferredType methodType(const Syntax& member) const {
    InferredType element = result.of(member.children[0]);
    if (element.arrayDepth != 1) return {};
    element.arrayDepth = 0;
    if (text(member).starts_with("SampleCmp")) element.width = 1;
    return text(member).starts_with("Sample") || text(member) == "Load" ? element : InferredType{};
  }

  InferredType callType(const Syntax& call) {
    const Syntax& callee = call.children[0];
    if (callee.kind == Member) return methodType(callee);
    if (callee.kind != Name) return {};
    if (const InferredType type = typeNamed(callee); type.isNumeric()) return type;
    std::vector<InferredType> arguments;
    for (const Syntax& argument : std::span(call.children).subspan(1))
      arguments.push_back(result.of(argument));
    const InferredType intrinsic = intrinsicType(text(callee), arguments);
    const auto found = functions_.find(text(callee));
    if (found == functions_.end()) return intrinsic;
    const InferredType own = resultType(callee, found->second, arguments);
    return intrinsic.base == BaseType::Unknown ? own : eitherType(own, intrinsic);
  }

  InferredType chainType(const Syntax& chain) const {
    if (text(chain) == ",") return result.of(chain.children.back());
    InferredType type = result.of(chain.children[0]);
    const BaseType first = type.base;
    for (const Syntax& link : chain.all(Link)) type = commonType(type, result.of(link));
    if (isOneOf(text(chain), {"||", "&&", "==", "!=", "<", ">", "<=", ">="}))
      return withBase(type, BaseType::Bool);
    if (isOneOf(text(chain), {"<<", ">>"})) type.base = first;
    return type.base == BaseType::Bool ? withBase(type, BaseType::Int) : type;
  }

  InferredType nameType(const Syntax& name) const {
    if (tokens_[name.at].kind == TokenKind::KeywordOn) return numericType("int");
    if (isOneOf(text(name), {"true", "false"})) return numericType("bool");
    const auto found = variables_.find(text(name));
    if (!name.children.empty() || found == variables_.end() || found->second.empty()) return {};
    return found->second.back();
  }

  InferredType expressionType(const Syntax& node) {
    InferredType first = node.children.empty() ? InferredType{} : result.of(node.children[0]);
    switch (node.kind) {
      case Name: return nameType(node);
      case Literal: return literalType(text(node));
      case List: return {};
      case Call: return callType(node);
      case Index:
        if (first.arrayDepth == 0)
          return {first.base, 0, uint8_t(first.rows ? first.width : first.isNumeric()), first.precision};
        --first.arrayDepth;
        return first;
      case Member: return memberType(first, text(node));
      case Prefix: return text(node) == "!" ? withBase(first, BaseType::Bool) : first;
      case Chain: return chainType(node);
      case Conditional: {
        const InferredType yes = result.of(node.children[1]);
        if (yes.base == BaseType::Struct) return yes;
        const InferredType arms = commonType(yes, result.of(node.children[2]));
        const InferredType shape = commonType(arms, first);
        return {arms.base, shape.rows, shape.width, arms.precision};
      }
      default: return first;
    }
  }

  TokenSpan tokens_;
  std::unordered_map<std::string_view, std::vector<InferredType>> variables_;  // the innermost last
  std::vector<std::string_view> declared_;
  std::unordered_map<std::string_view, InferredType> namedTypes_;
  std::map<std::pair<std::string_view, std::string_view>, InferredType> members_;
  std::unordered_map<std::string_view, std::vector<const Syntax*>> functions_;
};

}  // namespace

InferredTypes inferTypes(const std::vector<Syntax>& declarations, TokenSpan tokens) {
  TypeInference inference(tokens);
  for (const Syntax& declaration : declarations) inference.visit(declaration);
  return std::move(inference.result);
}

}  // namespace shadetrim::hlsl::trim
