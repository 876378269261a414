#include <algorithm>

#include "compiler/hlsl/check/checker.h"

namespace shadetrim::hlsl {
namespace {

constexpr int64_t maxArrayLength = 65'532;  // one SPIR-V instruction must be able to list the elements
constexpr uint64_t maxComponents = uint64_t{1} << 22;
constexpr uint32_t maxTypeDepth = 64;

uint64_t componentBound(const Type* type) {
  if (type->kind == TypeKind::Array) return std::max(type->length, 1U) * componentBound(type->element);
  return type->kind == TypeKind::Struct ? std::max<uint64_t>(type->structure->mostComponents, 1)
                                        : type->components();
}

uint32_t depthOf(const Type* type) {
  if (type->kind == TypeKind::Array) return 1 + depthOf(type->element);
  return type->kind == TypeKind::Struct ? type->structure->depth : 0;
}

}  // namespace

const Type* Checker::objectType(const ObjectName* object, const Syntax* list, uint32_t at) {
  if (object->kind == ObjectKind::Unsupported) return types_.object(object);
  const bool holdsTexels = object->kind == ObjectKind::Texture || object->kind == ObjectKind::TypedBuffer ||
                           object->kind == ObjectKind::SubpassInput;
  const bool holdsStructs =
      object->kind == ObjectKind::StructuredBuffer || object->kind == ObjectKind::ConstantBuffer;
  const std::vector<TemplateArgument> arguments = templateArguments(list);
  if (arguments.empty() && !holdsStructs)
    return types_.object(object, holdsTexels ? types_.vector(Scalar::Float, 4) : nullptr);
  if (arguments.empty() || !arguments[0].type || arguments.size() > (object->multisampled ? 2 : 1) ||
      (!holdsTexels && !holdsStructs))
    fail(at, "{} takes {} between < and >", object->name,
         holdsTexels || holdsStructs ? "one type" : "nothing");
  const Type* element = arguments[0].type;
  if (holdsTexels && (!element->isNumeric() || element->components() > 4 || element->scalar == Scalar::Bool ||
                      (element->kind == TypeKind::Matrix && object->kind == ObjectKind::Texture)))
    fail(at, "{} cannot hold {}: its elements are up to four numbers", object->name, describe(element));
  if (holdsStructs && (holdsObject(element) || element->kind == TypeKind::Void ||
                       (object->kind == ObjectKind::ConstantBuffer && element->kind != TypeKind::Struct)))
    fail(at, "{} cannot hold {}", object->name, describe(element));
  // For FXC, precision is no part of what a texture is. DXC can overload on Texture2D<half4> and Texture2D.
  const bool keepsPrecision = element->scalar == Scalar::Half || element->scalar == Scalar::Min16Float;
  if (holdsTexels && !(options_.hlsl2021 && keepsPrecision))
    element = types_.withScalar(element, isFloat(element->scalar)      ? Scalar::Float
                                         : isUnsigned(element->scalar) ? Scalar::Uint
                                                                       : Scalar::Int);
  const Type* type = types_.object(object, element);
  if (object->isQueue()) program_.countedBuffers.insert(type);
  return type;
}

const Type* Checker::builtinType(const Syntax& name) {
  const std::string_view word = text(name.at);
  if (const std::optional<NumericName> numeric = numericTypeNamed(word)) {
    if (numeric->rows != 0) return types_.matrix(numeric->scalar, numeric->rows, numeric->columns);
    return numeric->columns != 0 ? types_.vector(numeric->scalar, numeric->columns)
                                 : types_.scalar(numeric->scalar);
  }
  if (word == "void") return types_.voidType();
  if (word == "unsigned") return types_.scalar(Scalar::Uint);
  const Syntax* list = name.find(SyntaxKind::TypeArguments);
  if (const ObjectName* object = objectTypeNamed(word)) return objectType(object, list, name.at);
  if (word != "vector" && word != "matrix") return nullptr;
  std::vector<TemplateArgument> arguments = templateArguments(list);
  if (!list) arguments = {{types_.scalar(Scalar::Float)}, {nullptr, 4}, {nullptr, 4}};
  const auto isSize = [](const TemplateArgument& size) {
    return !size.type && size.value >= 1 && size.value <= 4;
  };
  if ((list && arguments.size() != (word == "vector" ? 2 : 3)) || !arguments[0].type ||
      arguments[0].type->kind != TypeKind::Scalar ||
      !std::all_of(arguments.begin() + 1, arguments.end(), isSize))
    fail(name.at, "{} takes a scalar type and {} from 1 to 4", word,
         word == "vector" ? "a size" : "two sizes");
  const Scalar scalar = arguments[0].type->scalar;
  return word == "vector" ? types_.vector(scalar, arguments[1].value)
                          : types_.matrix(scalar, arguments[1].value, arguments[2].value);
}

std::optional<QualifiedType> Checker::findType(const Syntax& name) {
  const Symbol* symbol = find(name);
  if (symbol && symbol->kind == Symbol::Kind::Type) {
    // Inside a template, its own name with other arguments is another instance.
    if (symbol->pattern && name.find(SyntaxKind::TypeArguments))
      return QualifiedType{instantiateStruct(*symbol->pattern, name)};
    return symbol->type;
  }
  if (symbol && symbol->kind == Symbol::Kind::Template &&
      symbol->pattern->syntax->children.back().kind != SyntaxKind::Function)
    return QualifiedType{instantiateStruct(*symbol->pattern, name)};
  if (const Type* type = builtinType(name)) return QualifiedType{type};
  return std::nullopt;
}

QualifiedType Checker::resolveType(const Syntax& node, const Qualifiers& qualifiers) {
  const Syntax& named = node.children[node.children.size() - 1 - node.all(SyntaxKind::Dimension).size()];
  std::optional<QualifiedType> resolved;
  if (named.kind == SyntaxKind::Name) resolved = findType(named);
  if (named.kind != SyntaxKind::Name) {
    for (const auto& [when, type] : definedTypes_[&named]) {
      if (conditions_.overlaps(context_, when))
        resolved = !resolved || resolved->type == type || settle(when) ? QualifiedType{type} : resolved;
    }
    if (!resolved) resolved = {named.kind == SyntaxKind::Struct ? defineStruct(named) : defineEnum(named)};
  }
  if (!resolved && find(named)) fail(named.at, "'{}' is no type here", text(named.at));
  if (!resolved) failUndeclared(named.at, "type");
  const Type*& type = resolved->type;
  if (named.kind == SyntaxKind::Name && text(named.begin) == "struct" &&
      (!type->structure || (!options_.hlsl2021 && type->structure->name != text(named.at))))
    fail(named.at, "'{}' is not the name of a struct", text(named.at));
  if (qualifiers.isUnsigned) {
    if (!type->isNumeric() || isFloat(type->scalar) || type->scalar == Scalar::Bool)
      fail(node.at, "{} cannot be unsigned", describe(type));
    type = types_.withScalar(type, type->scalar == Scalar::Int64 ? Scalar::Uint64 : Scalar::Uint);
  }
  if (qualifiers.isNormalized && (!type->isNumeric() || !isFloat(type->scalar)))
    fail(node.at, "only floats can be unorm or snorm");
  if (qualifiers.rowMajor) {
    if (type->kind != TypeKind::Matrix && !options_.hlsl2021)
      fail(node.at, "only a matrix can be row_major or column_major");
    if (resolved->rowMajor.value_or(*qualifiers.rowMajor) != *qualifiers.rowMajor)
      fail(node.at, "a matrix cannot be both row_major and column_major");
    resolved->rowMajor = qualifiers.rowMajor;
  }
  resolved->isConst = resolved->isConst || qualifiers.isConst;
  type = withDimensions(type, node.all(SyntaxKind::Dimension));
  return *resolved;
}

const Type* Checker::resolveType(const Syntax& node) {
  return resolveType(node, readQualifiers(node)).type;
}

const Type* Checker::withDimensions(const Type* type, std::span<const Syntax> dimensions) {
  for (size_t i = dimensions.size(); i-- > 0;) {
    const Syntax& dimension = dimensions[i];
    if (type->kind == TypeKind::Void) fail(dimension.at, "there is no array of void");
    if (type->kind == TypeKind::Array && type->length == 0)
      fail(dimension.at, "only the first size of an array can be left out");
    const int64_t length =
        dimension.children.empty() ? 0 : constantInteger(dimension.children[0], "the size of an array");
    if (!dimension.children.empty() &&
        (length < 1 || (length > maxArrayLength && !holdsObject(type)) || length > int64_t{maxComponents}))
      fail(dimension.children[0].begin, "the size of an array must be from 1 to {}, not {}", maxArrayLength,
           length);
    type = types_.array(type, static_cast<uint32_t>(length));
    if (componentBound(type) > maxComponents || depthOf(type) > maxTypeDepth)
      fail(dimension.at, "this array holds more than {} numbers, or nests too deeply", maxComponents);
  }
  return type;
}

void Checker::addField(Struct& structure, std::string_view name, const Type* type, Struct::Field field) {
  std::vector<uint32_t>& named = structure.slotsByName[name];
  field.slot = static_cast<uint32_t>(structure.slots.size());
  for (const uint32_t index : named) {
    const Struct::Slot& slot = structure.slots[index];
    if (settle(slot.when)) fail(field.at, "'{}' is already a member of {}", name, structure.name);
    if (slot.type == type && slot.rowMajor == field.annotations.rowMajor) field.slot = index;
  }
  const Type* inner = type->innermost();
  if (inner->kind == TypeKind::Struct &&
      (inner->structure == &structure || !settle(inner->structure->complete)))
    fail(field.at, "'{}' has the type {}, which is not complete yet", name, describe(inner));
  if (field.slot == structure.slots.size()) {
    if (structure.mostComponents + componentBound(type) > 4 * maxComponents || depthOf(type) >= maxTypeDepth)
      fail(field.at, "{} holds too many numbers, or nests too deeply", structure.name);
    named.push_back(field.slot);
    structure.slots.push_back({name, type, never, field.annotations.rowMajor});
    structure.mostComponents += componentBound(type);
  }
  field.when = context_;
  structure.slots[field.slot].when = conditions_.either(structure.slots[field.slot].when, context_);
  structure.depth = std::max(structure.depth, depthOf(type) + 1);
  structure.holdsObject = structure.holdsObject || holdsObject(type);
  structure.holdsNumbers = structure.holdsNumbers || holdsNumbers(type);
  structure.hasPreciseField = structure.hasPreciseField || field.annotations.precise;
  structure.holdsBitField = structure.holdsBitField || (inner->structure && inner->structure->holdsBitField);
  structure.fields.push_back(std::move(field));
}

// Neighbours of one type share a word for as long as they fit, from its lowest bit up.
void Checker::addBitField(Struct& structure, const Variable& wanted) {
  const uint32_t width = *wanted.annotations.bitWidth;
  if ((wanted.type != types_.scalar(Scalar::Int) && wanted.type != types_.scalar(Scalar::Uint)) ||
      width == 0 || width > 32)
    fail(wanted.at, "a bit field must be an int or a uint of 1 to 32 bits");
  size_t count = structure.fields.size();
  while (count > 0 && !settle(structure.fields[count - 1].when)) --count;
  uint32_t used = 0;
  for (const Struct::BitField& other : structure.bitFields) {
    if (!settle(other.when)) continue;
    if (other.name == wanted.name)
      fail(wanted.at, "'{}' is already a member of {}", wanted.name, structure.name);
    if (other.field + 1 == count) used = other.first + other.width;
  }
  if (used == 0 || used + width > 32 ||
      structure.slots[structure.fields[count - 1].slot].type != wanted.type) {
    addField(structure, wanted.name, wanted.type, {.at = wanted.at, .annotations = wanted.annotations});
    count = structure.fields.size();
    used = 0;
  }
  structure.bitFields.push_back({wanted.name, context_, static_cast<uint32_t>(count - 1),
                                 static_cast<uint8_t>(used), static_cast<uint8_t>(width)});
  structure.holdsBitField = true;
}

void Checker::refuseBitFields(const Type* type, uint32_t at) {
  const Struct* structure = type->innermost()->structure;
  if (structure && structure->holdsBitField)
    fail(at, "{} has bit fields, so it takes no list and no cast but from 0; set its members one by one",
         describe(type));
}

const Type* Checker::defineStruct(const Syntax& node, const std::function<void(const Type*)>& noteInstance) {
  const bool isInstance = noteInstance != nullptr;
  const bool isNamed = token(node.at).isName();
  const Type* base = node.children.empty() || node.children[0].kind != SyntaxKind::Type
                         ? nullptr
                         : resolveType(node.children[0]);
  if (base && base->kind != TypeKind::Struct)
    fail(node.children[0].at, "a struct can only inherit from a struct");
  if (isNamed && !isInstance) checkRedeclaration(*scope_, node.at);
  if (isNamed && isBuiltinTypeName(text(node.at)) && scope_->isOrdered && !text(node.at).starts_with("fixed"))
    fail(node.at, "'{}' is the name of a built-in type", text(node.at));
  // Definitions under different conditions make one type, so that code which uses it need not fork.
  Symbol* symbol = nullptr;
  for (Symbol& other : scope_->symbols[text(node.at)]) {
    const Type* type = other.type.type;
    const bool isOwnStruct = isNamed && other.kind == Symbol::Kind::Type && type &&
                             type->kind == TypeKind::Struct && type->structure->name == text(node.at);
    // A struct that another one already holds could come to hold that one in turn.
    const auto usesLaterStruct = [&] {
      return std::ranges::any_of(program_.structs, [&](const Struct& later) {
        return later.at > type->structure->at && later.depth > type->structure->depth &&
               std::any_of(&token(node.begin), &token(node.end - 1),
                           [&](const Token& word) { return word.text == later.name; });
      });
    };
    if (isOwnStruct && !isInstance && other.isBuiltin == isBuiltin(node.at) && !usesLaterStruct())
      symbol = &other;
  }
  const Type* type =
      symbol
          ? symbol->type.type
          : types_.structure(&program_.structs.emplace_back(Struct{isNamed ? text(node.at) : "", node.at}));
  Struct& structure = *type->structure;
  structure.isInterface = text(node.begin) == "interface";
  if (symbol) {
    symbol->when = conditions_.either(symbol->when, context_);
  } else {
    (structure.scope = newScope(scope_))->owner = type;
    if (isNamed)
      declare(*scope_, structure.name, {.kind = Symbol::Kind::Type, .at = node.at, .type = {type}});
  }
  if (isInstance) noteInstance(type);
  if (!isInstance) definedTypes_[&node].emplace_back(context_, type);
  const Setting<Scope*> scope(scope_, structure.scope);
  if (base) forEachOutcome(always, [&] { addField(structure, baseSlotName, base, {.at = node.at}); });
  declareAll(std::span(node.children).subspan(base ? 1 : 0), {.structure = &structure});
  structure.complete = conditions_.either(structure.complete, context_);
  return type;
}

const Type* Checker::defineEnum(const Syntax& node) {
  const Syntax* base = node.find(SyntaxKind::Type);
  const Type* type = base ? resolveType(*base) : types_.scalar(Scalar::Int);
  if (type->kind != TypeKind::Scalar || isFloat(type->scalar))
    fail(node.at, "an enumeration must be of an integer type");
  Scope* members = newScope(scope_);
  if (token(node.at).isName()) {
    checkRedeclaration(*scope_, node.at);
    declare(*scope_, text(node.at),
            {.kind = Symbol::Kind::Type, .at = node.at, .type = {type}, .scope = members});
  }
  definedTypes_[&node].emplace_back(context_, type);
  Scope* const outer = scope_;
  const Setting<Scope*> scope(scope_, members);
  const Expr* next = converting(constant(Scalar::Int, 0, node.at), type, node.at);
  for (const Syntax& entry : node.all(SyntaxKind::Declarator)) {
    std::vector<Outcome> following;
    forEachOutcome(entry.when, [&] {
      const Expr* value = initializerOf(entry) ? converted(*initializerOf(entry), type) : next;
      Variable* variable = &program_.variables.emplace_back(
          Variable{text(entry.at), type, Storage::Static, entry.at, context_, {}, true});
      variable->initializers.push_back({context_, value});
      declare(*members, variable->name, {.at = entry.at, .variable = variable});
      if (!node.find(SyntaxKind::Qualifier))
        declare(*outer, variable->name, {.at = entry.at, .variable = variable});
      following.push_back({context_, converting(binary("+", reference(variable, entry.at),
                                                       constant(Scalar::LiteralInt, 1, entry.at), entry.at),
                                                type, entry.at)});
    });
    forEachOutcome(conditions_.complement(entry.when), [&] { following.push_back({context_, next}); });
    if (!following.empty()) next = join(following);
  }
  return type;
}

uint64_t Checker::componentCount(const Type* type) {
  if (type->kind == TypeKind::Array) return type->length * componentCount(type->element);
  if (type->kind != TypeKind::Struct) return type->kind == TypeKind::Void ? 0 : type->components();
  uint64_t count = 0;
  for (const Struct::Field& field : type->structure->fields) {
    if (settle(field.when)) count += componentCount(type->structure->slots[field.slot].type);
  }
  return count;
}

}  // namespace shadetrim::hlsl
