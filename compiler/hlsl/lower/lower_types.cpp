#include <bit>

#include "compiler/hlsl/lower/lowerer.h"

// A matrix is SPIR-V's transposed one, so that its rows are at hand. Without such a type it is an array of
// rows, or the vector of its only row or column.
namespace shadetrim::hlsl {

Id Lowerer::scalarType(Scalar scalar) {
  if (scalar == Scalar::Bool) return module_.boolType();
  if (isWide(scalar)) module_.require(isFloat(scalar) ? SpvCapabilityFloat64 : SpvCapabilityInt64);
  const uint32_t width = isWide(scalar) ? 64 : 32;
  return isFloat(scalar) ? module_.floatType(width) : module_.intType(!isUnsigned(scalar), width);
}

const Type* Lowerer::textureOfLegacySampler(const ObjectName& sampler) {
  const char* name = sampler.dimension == Dimension::Cube     ? "TextureCube"
                     : sampler.dimension == Dimension::Volume ? "Texture3D"
                                                              : "Texture2D";
  return types_.object(objectTypeNamed(name), types_.vector(Scalar::Float, 4));
}

Id Lowerer::objectType(const Type* type, std::optional<uint32_t> format) {
  const ObjectName& object = *type->object;
  const auto uniformConstant = [&](Id pointee) {
    return module_.pointerType(SpvStorageClassUniformConstant, pointee);
  };
  switch (object.kind) {
    case ObjectKind::Sampler:
    case ObjectKind::ComparisonSampler: return uniformConstant(module_.intern(SpvOpTypeSampler, 0));
    case ObjectKind::LegacySampler: {
      const Id image = typeOf(textureOfLegacySampler(object));
      return module_.intern(SpvOpTypeStruct, 0,
                            std::array{image, uniformConstant(module_.intern(SpvOpTypeSampler, 0))});
    }
    case ObjectKind::StructuredBuffer:
    case ObjectKind::ByteBuffer: {
      const Id elements = module_.pointerType(
          SpvStorageClassStorageBuffer,
          result_.bufferTypes->blockOfElements(type->element ? type->element : types_.scalar(Scalar::Uint),
                                               object.writable));
      if (!program_.countedBuffers.contains(type)) return elements;
      // Vulkan has no hidden counter, so a second buffer goes wherever this one does.
      const Id counter = module_.make(SpvOpTypeStruct, 0, std::array{module_.intType(false)}, ir::Floating);
      module_.annotate(counter, SpvOpMemberName, {0}, "counter");
      module_.decorate(counter, SpvDecorationBlock);
      module_.decorateMember(counter, 0, SpvDecorationOffset, {0});
      return module_.intern(SpvOpTypeStruct, 0,
                            std::array{elements, module_.pointerType(SpvStorageClassStorageBuffer, counter)});
    }
    case ObjectKind::ConstantBuffer:
      return module_.pointerType(SpvStorageClassUniform,
                                 result_.bufferTypes->blockOf(*type->element->structure, Packing::Direct3D));
    case ObjectKind::Unsupported: return module_.intType(false);
    default: break;
  }
  constexpr uint32_t dimensions[] = {SpvDimBuffer, SpvDim1D, SpvDim2D, SpvDim3D, SpvDimCube};
  const bool isSubpass = object.kind == ObjectKind::SubpassInput;
  // Atomic operations need to know the format.
  if (!format && object.writable && type->element->isSingle() && !isFloat(type->element->scalar))
    format = isUnsigned(type->element->scalar) ? SpvImageFormatR32ui : SpvImageFormatR32i;
  const std::array<uint32_t, 7> image = {
      scalarType(type->element->scalar),
      isSubpass ? uint32_t{SpvDimSubpassData} : dimensions[static_cast<size_t>(object.dimension)],
      0,
      object.arrayed,
      object.multisampled,
      object.writable || isSubpass ? 2U : 1U,
      format.value_or(SpvImageFormatUnknown)};
  return uniformConstant(module_.intern(SpvOpTypeImage, 0, image));
}

Id Lowerer::typeOf(const Type* type) {
  if (type->isLine()) return module_.vectorType(scalarType(type->scalar), type->components());
  if (const auto known = irTypes_.find(type); known != irTypes_.end()) {
    if (!type->structure || module_[known->second].count == type->structure->slots.size())
      return known->second;
  }
  Id id = 0;
  if (type->kind == TypeKind::Void) {
    id = module_.voidType();
  } else if (type->kind == TypeKind::Matrix) {
    const Id row = module_.vectorType(scalarType(type->scalar), type->columns);
    id = isTrueMatrix(type) ? module_.intern(SpvOpTypeMatrix, 0, std::array<Id, 2>{row, type->rows})
                            : module_.arrayType(row, type->rows);
  } else if (type->kind == TypeKind::Array) {
    id = module_.arrayType(typeOf(type->element), std::max(type->length, 1U));
  } else if (type->kind == TypeKind::Object) {
    id = objectType(type);
  } else {
    Ids members;
    for (const Struct::Slot& slot : type->structure->slots) members.push_back(typeOf(slot.type));
    id = module_.make(SpvOpTypeStruct, 0, members, ir::Floating);
    module_[id].name = module_.addName(type->structure->name);
    for (uint32_t i = 0; i < members.size(); ++i)
      module_.annotate(id, SpvOpMemberName, {i}, type->structure->slots[i].name);
  }
  return irTypes_[type] = id;
}

Id Lowerer::constantOf(Scalar scalar, double real, uint64_t integer) {
  const Id type = scalarType(scalar);
  if (!isWide(scalar))
    return module_.constant(type, isFloat(scalar) ? std::bit_cast<uint32_t>(static_cast<float>(real))
                                                  : static_cast<uint32_t>(integer));
  const uint64_t bits = isFloat(scalar) ? std::bit_cast<uint64_t>(real) : integer;
  return module_.intern(SpvOpConstant, type,
                        std::array{static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)});
}

// Of a scalar or vector type.
Id Lowerer::filled(const Type* type, double value) {
  const Id part = constantOf(type->scalar, value, static_cast<uint64_t>(static_cast<int64_t>(value)));
  return type->isSingle()
             ? part
             : module_.intern(SpvOpConstantComposite, typeOf(type), Ids(type->components(), part));
}

Lowerer::Ids Lowerer::componentsOf(Id value, const Type* type) {
  if (type->isSingle()) return {value};
  Ids components;
  const uint32_t width = type->isLine() ? type->components() : type->columns;
  for (uint32_t row = 0; row < type->components() / width; ++row) {
    const Id line = type->isLine() ? value : builder_.extract(value, row);
    for (uint32_t i = 0; i < width; ++i) components.push_back(builder_.extract(line, i));
  }
  return components;
}

Id Lowerer::assembled(const Type* type, std::span<const Id> components) {
  if (type->isSingle()) return components[0];
  if (type->isLine())
    return builder_.emit(SpvOpCompositeConstruct, typeOf(type), components.first(type->components()));
  Ids rows;
  for (size_t row = 0; row < type->rows; ++row)
    rows.push_back(
        assembled(types_.vector(type->scalar, type->columns), components.subspan(row * type->columns)));
  return builder_.emit(SpvOpCompositeConstruct, typeOf(type), rows);
}

void Lowerer::addLeaves(Id value, const Type* type, std::vector<std::pair<Id, const Type*>>& leaves) {
  if (type->isNumeric()) {
    for (const Id component : componentsOf(value, type))
      leaves.emplace_back(component, types_.scalar(type->scalar));
  } else if (type->kind == TypeKind::Array) {
    for (uint32_t i = 0; i < type->length; ++i) addLeaves(builder_.extract(value, i), type->element, leaves);
  } else if (type->kind == TypeKind::Struct) {
    for (const Struct::Field& field : type->structure->fields) {
      if (isPresent(field.when))
        addLeaves(builder_.extract(value, field.slot), type->structure->slots[field.slot].type, leaves);
    }
  } else {
    leaves.emplace_back(value, type);
  }
}

// `next` gives each scalar or resource in turn.
Id Lowerer::fromLeaves(const Type* type, const std::function<Id(const Type*)>& next, bool fillsEverySlot) {
  if (type->kind == TypeKind::Object) return next(type);
  Ids parts;
  if (type->isNumeric()) {
    for (uint32_t i = 0; i < type->components(); ++i) parts.push_back(next(types_.scalar(type->scalar)));
    return assembled(type, parts);
  }
  for (uint32_t i = 0; i < type->length; ++i)
    parts.push_back(fillsEverySlot && i > 0 ? parts[0] : fromLeaves(type->element, next, fillsEverySlot));
  if (type->kind == TypeKind::Struct) {
    for (const Struct::Slot& slot : type->structure->slots) parts.push_back(module_.zero(typeOf(slot.type)));
    for (const Struct::Field& field : type->structure->fields) {
      if (isPresent(field.when))
        parts[field.slot] = fromLeaves(type->structure->slots[field.slot].type, next, fillsEverySlot);
    }
  }
  return parts.empty() ? module_.zero(typeOf(type))
                       : builder_.emit(SpvOpCompositeConstruct, typeOf(type), parts);
}

Id Lowerer::byRows(const Type* result, const Ids& operands,
                   const std::function<Id(const Type*, const Ids&)>& operation) {
  if (result->isLine()) return operation(types_.line(result->scalar, result->components()), operands);
  Ids rows;
  for (uint32_t row = 0; row < result->rows; ++row) {
    Ids parts;
    for (const Id operand : operands)
      parts.push_back(module_.isScalarOrVector(module_[operand].type) ? operand
                                                                      : builder_.extract(operand, row));
    rows.push_back(operation(types_.vector(result->scalar, result->columns), parts));
  }
  return builder_.emit(SpvOpCompositeConstruct, typeOf(result), rows);
}

Id Lowerer::convertedScalars(Id value, Scalar from, Scalar to) {
  const uint32_t width = module_.widthOf(module_[value].type);
  const Type* source = types_.line(from, width);
  const Type* target = types_.line(to, width);
  const Id type = typeOf(target);
  if (type == module_[value].type) return value;
  if (from == Scalar::Bool) return builder_.select(value, filled(target, 1), filled(target, 0));
  if (to == Scalar::Bool)
    return builder_.emit(isFloat(from) ? SpvOpFUnordNotEqual : SpvOpINotEqual, type,
                         {value, filled(source, 0)});
  if (isFloat(to))
    return builder_.emit(isFloat(from)      ? SpvOpFConvert
                         : isUnsigned(from) ? SpvOpConvertUToF
                                            : SpvOpConvertSToF,
                         type, {value});
  // Direct3D gives 0 for a negative number, where SPIR-V leaves the result open.
  if (isFloat(from) && isUnsigned(to))
    return builder_.emit(SpvOpConvertFToU, type, {minMax(true, source, value, filled(source, 0))});
  if (isFloat(from)) return builder_.emit(SpvOpConvertFToS, type, {value});
  if (isWide(from) == isWide(to)) return builder_.emit(SpvOpBitcast, type, {value});
  const Scalar resized = isUnsigned(from) ? (isWide(to) ? Scalar::Uint64 : Scalar::Uint)
                         : isWide(to)     ? Scalar::Int64
                                          : Scalar::Int;
  return convertedScalars(builder_.emit(isUnsigned(from) ? SpvOpUConvert : SpvOpSConvert,
                                        typeOf(types_.line(resized, width)), {value}),
                          resized, to);
}

Id Lowerer::converted(Id value, const Type* from, const Type* to) {
  if (to->kind == TypeKind::Void) return 0;
  if (typeOf(from) == typeOf(to) && (to->isNumeric() || to->kind == TypeKind::Object)) return value;
  if (from->isSingle() && to->isLine())
    return builder_.splat(convertedScalars(value, from->scalar, to->scalar), to->components());
  if (from->isSingle()) {
    const auto spread = [&](const Type* leaf) {
      return leaf->isNumeric() ? convertedScalars(value, from->scalar, leaf->scalar)
                               : module_.zero(typeOf(leaf));
    };
    return fromLeaves(to, spread, true);
  }
  if (from->isNumeric() && to->isNumeric()) {
    const bool isSameShape = from->isLine() ? to->isLine() && from->components() == to->components()
                                            : from->rows == to->rows && from->columns == to->columns;
    if (!isSameShape) {
      Ids components = componentsOf(value, from);
      // A matrix keeps its upper left corner.
      for (uint32_t i = 0;
           i < to->components() && from->kind == TypeKind::Matrix && to->kind == TypeKind::Matrix; ++i)
        components[i] = components[i / to->columns * from->columns + i % to->columns];
      value = assembled(types_.withScalar(to, from->scalar), components);
    }
    if (scalarType(from->scalar) == scalarType(to->scalar)) return value;
    return byRows(to, {value}, [&](const Type*, const Ids& x) {
      return convertedScalars(x[0], from->scalar, to->scalar);
    });
  }
  std::vector<std::pair<Id, const Type*>> leaves;
  addLeaves(value, from, leaves);
  return filledFromLeaves(to, leaves);
}

// Each leaf is converted in turn, and what they do not reach is zero.
Id Lowerer::filledFromLeaves(const Type* type, const std::vector<std::pair<Id, const Type*>>& leaves) {
  size_t next = 0;
  const auto take = [&](const Type* leaf) {
    if (next == leaves.size()) return module_.zero(typeOf(leaf));
    const auto [part, given] = leaves[next++];
    return leaf->isNumeric() ? convertedScalars(part, given->scalar, leaf->scalar) : part;
  };
  return fromLeaves(type, take, false);
}

}  // namespace shadetrim::hlsl
