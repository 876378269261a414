#include <array>

#include "compiler/ir/builder.h"

// Only what is exact, and what later passes need to see through: constants, and parts of composites.
// The specializer applies the identities of arithmetic.
namespace shadetrim::ir {
namespace {

/// Where one component of a vector was made: in a scalar, or at an index of another vector.
struct Component {
  Id value = 0;
  uint32_t index = 0;
};

uint32_t widthOfValue(const Module& module, Id value) {
  return module.widthOf(module[value].type);
}

// One step toward the maker. Nothing if there is no such step.
std::optional<Component> sourceOfComponent(const Module& module, Component part) {
  const std::span<const Id> x = module.operands(part.value);
  const auto among = [&](std::span<const Id> vectors, uint32_t index) -> std::optional<Component> {
    for (const Id vector : vectors) {
      if (index < widthOfValue(module, vector)) return Component{vector, index};
      index -= widthOfValue(module, vector);
    }
    return std::nullopt;
  };
  if (widthOfValue(module, part.value) == 1) {
    if (module[part.value].op != SpvOpCompositeExtract || x.size() != 2 || widthOfValue(module, x[0]) == 1)
      return std::nullopt;
    return Component{x[0], x[1]};
  }
  switch (module[part.value].op) {
    case SpvOpVectorShuffle: return among(x.first(2), x[2 + part.index]);
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct: return among(x, part.index);
    case SpvOpCompositeInsert: return x[2] == part.index ? Component{x[0], 0} : Component{x[1], part.index};
    default: return std::nullopt;
  }
}

// It stops at a scalar, since using one costs nothing.
Component traceComponent(const Module& module, Component part) {
  constexpr int longestTrace = 32;
  for (int step = 0; step < longestTrace && widthOfValue(module, part.value) > 1; ++step) {
    const std::optional<Component> source = sourceOfComponent(module, part);
    if (!source) break;
    part = *source;
  }
  return part;
}

bool isReadOnlyLoad(const Module& module, Id value) {
  return module[value].op == SpvOpLoad && module[module.operand(value, 0)].has(ReadOnly);
}

// A big buffer is then never loaded for the sake of one element.
Id loadElement(Builder& builder, Id load, Id index, Id type) {
  return builder.emit(SpvOpLoad, type, {builder.access(builder.module.operand(load, 0), index)});
}

Id foldExtract(Builder& builder, Id id) {
  Module& module = builder.module;
  const Id type = module[id].type;
  if (module[id].count > 2) {
    const std::vector<Id> path = module.copyOperands(id);
    Id value = path[0];
    for (size_t i = 1; i < path.size(); ++i) value = builder.extract(value, path[i]);
    return value;
  }
  Id composite = module.operand(id, 0);
  const uint32_t index = module.operand(id, 1);
  if (widthOfValue(module, composite) > 1) {
    const Component source = traceComponent(module, {composite, index});
    if (widthOfValue(module, source.value) == 1) return source.value;
    module.setOperands(id, std::array{source.value, source.index});
    composite = source.value;
  }
  for (int step = 0;
       step < 32 && module[composite].op == SpvOpCompositeInsert && widthOfValue(module, composite) == 1;
       ++step) {
    if (module.operand(composite, 2) == index)
      return module[composite].count == 3 ? module.operand(composite, 0) : id;
    module.operands(id)[0] = composite = module.operand(composite, 1);
  }
  switch (module[composite].op) {
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
      return widthOfValue(module, composite) == 1 ? module.operand(composite, index) : id;
    case SpvOpUndef:
    case SpvOpConstantNull: return module.zero(type);
    default: break;
  }
  if (!module.isArrayOrStruct(module[composite].type) || !isReadOnlyLoad(module, composite)) return id;
  return loadElement(builder, composite, module.intConstant(index), type);
}

Id foldExtractDynamic(Builder& builder, Id id) {
  Module& module = builder.module;
  const Id composite = module.operand(id, 0);
  const Id index = module.operand(id, 1);
  if (const std::optional<uint32_t> known = module.bitsOf(index);
      known && module.elementCount(module[composite].type) != 0)
    return *known < module.elementCount(module[composite].type) ? builder.extract(composite, *known)
                                                                : module.zero(module[id].type);
  if (widthOfValue(module, composite) > 1) {
    module.change(id, SpvOpVectorExtractDynamic, std::array{composite, index});
  } else if (isReadOnlyLoad(module, composite)) {
    return loadElement(builder, composite, index, module[id].type);
  }
  return id;
}

// Makes a vector from its components in the cheapest way: as a constant, one of its sources, or a shuffle of
// two.
Id foldVector(Builder& builder, Id id) {
  Module& module = builder.module;
  const Id type = module[id].type;
  const uint32_t width = module.widthOf(type);
  std::array<Id, 4> scalars{};
  std::vector<Id> shuffle = {0, 0};
  bool fitsShuffle = true;
  for (uint32_t i = 0; i < width; ++i) {
    const std::optional<Component> source = sourceOfComponent(module, {id, i});
    if (!source) return id;
    Component part = traceComponent(module, *source);
    if (widthOfValue(module, part.value) == 1) {
      scalars[i] = part.value;
      part = sourceOfComponent(module, part).value_or(part);
    }
    const size_t side = shuffle[0] == 0 || shuffle[0] == part.value ? 0 : 1;
    fitsShuffle = fitsShuffle && widthOfValue(module, part.value) > 1 &&
                  (shuffle[side] == 0 || shuffle[side] == part.value);
    if (!fitsShuffle) continue;
    shuffle[side] = part.value;
    shuffle.push_back(part.index + (side == 0 ? 0 : widthOfValue(module, shuffle[0])));
  }
  const std::span<const Id> parts = std::span(scalars).first(width);
  if (std::ranges::all_of(parts, [&](Id part) { return module.isConstant(part); }))
    return module.intern(SpvOpConstantComposite, type, parts);
  if (fitsShuffle) {
    bool isIdentity = module[shuffle[0]].type == type;
    for (uint32_t i = 0; i < width; ++i) isIdentity = isIdentity && shuffle[2 + i] == i;
    if (isIdentity) return shuffle[0];
    if (shuffle[1] == 0) shuffle[1] = shuffle[0];
    module.change(id, SpvOpVectorShuffle, shuffle);
  } else if (std::ranges::count(parts, 0) == 0) {
    module.change(id, SpvOpCompositeConstruct, parts);
  }
  return id;
}

Id foldAggregate(Module& module, Id id) {
  const std::vector<Id> parts = module.copyOperands(id);
  const Id type = module[id].type;
  if (std::ranges::all_of(parts, [&](Id part) { return module.isConstant(part); }))
    return module.intern(SpvOpConstantComposite, type, parts);
  for (uint32_t i = 0; i < parts.size(); ++i) {
    if (module[parts[i]].op != SpvOpCompositeExtract || module[parts[i]].count != 2 ||
        module.operand(parts[i], 1) != i || module.operand(parts[i], 0) != module.operand(parts[0], 0))
      return id;
  }
  return module[module.operand(parts[0], 0)].type == type ? module.operand(parts[0], 0) : id;
}

// A matrix whose rows are at hand is made again from them.
Id foldMatrixInsert(Builder& builder, Id id) {
  Module& module = builder.module;
  const std::vector<Id> x = module.copyOperands(id);
  if (module[x[1]].op != SpvOpCompositeConstruct && module[x[1]].op != SpvOpConstantComposite) return id;
  std::vector<Id> rows = module.copyOperands(x[1]);
  rows[x[2]] = x.size() == 3
                   ? x[0]
                   : builder.emit(SpvOpCompositeInsert, module[rows[0]].type, {x[0], rows[x[2]], x[3]});
  return builder.emit(SpvOpCompositeConstruct, module[id].type, rows);
}

bool isAllBits(const Module& module, Id value, uint32_t bits) {
  if (module[value].op != SpvOpConstantComposite) return module.bitsOf(value) == bits;
  return std::ranges::all_of(module.operands(value), [&](Id part) { return module.bitsOf(part) == bits; });
}

Id foldLogic(Module& module, Id id) {
  const Id a = module.operand(id, 0);
  if (module[id].op == SpvOpLogicalNot) return module[a].op == SpvOpLogicalNot ? module.operand(a, 0) : id;
  const Id b = module.operand(id, 1);
  if (module[id].op == SpvOpSelect) {
    const Id c = module.operand(id, 2);
    if (b == c || isAllBits(module, a, 1)) return b;
    if (isAllBits(module, a, 0)) return c;
    return module[a].type == module[b].type && isAllBits(module, b, 1) && isAllBits(module, c, 0) ? a : id;
  }
  const uint32_t decisive = module[id].op == SpvOpLogicalOr ? 1 : 0;
  if (a == b || isAllBits(module, a, decisive) || isAllBits(module, b, 1 - decisive)) return a;
  return isAllBits(module, b, decisive) || isAllBits(module, a, 1 - decisive) ? b : id;
}

// A Boolean that went through a number to be compared with zero is the Boolean itself.
Id foldTestOfSelection(Module& module, Id id) {
  const Id selection = module.operand(id, 0);
  if (module[selection].op != SpvOpSelect || !isAllBits(module, module.operand(id, 1), 0)) return id;
  const Id whenTrue = module.operand(selection, 1);
  const bool isOne = isAllBits(module, whenTrue, module[id].op == SpvOpINotEqual ? 1 : 0x3F800000);
  return isOne && isAllBits(module, module.operand(selection, 2), 0) ? module.operand(selection, 0) : id;
}

Id foldAccessChain(Module& module, Id id) {
  const Id base = module.operand(id, 0);
  module[id].flags |= module[base].flags & ReadOnly;
  if (module[base].op == SpvOpAccessChain) {
    std::vector<Id> path = module.copyOperands(base);
    path.insert(path.end(), module.operands(id).begin() + 1, module.operands(id).end());
    module.setOperands(id, path);
    module[id].flags |= module[base].flags & NonUniform;
  }
  return id;
}

Id foldByOpcode(Builder& builder, Id id) {
  Module& module = builder.module;
  const bool isVector = widthOfValue(module, id) > 1;
  switch (module[id].op) {
    case SpvOpCopyObject:
      return (module[id].flags & (Precise | NonUniform)) != 0 && !module.isConstant(module.operand(id, 0))
                 ? id
                 : module.operand(id, 0);
    case SpvOpCompositeExtract: return foldExtract(builder, id);
    case OpExtractDynamic:
    case SpvOpVectorExtractDynamic: return foldExtractDynamic(builder, id);
    case SpvOpVectorInsertDynamic: {
      const std::optional<uint32_t> index = module.bitsOf(module.operand(id, 2));
      if (!index) return id;
      if (*index >= widthOfValue(module, id)) return module.operand(id, 0);
      module.change(id, SpvOpCompositeInsert,
                    std::array{module.operand(id, 1), module.operand(id, 0), *index});
      return foldVector(builder, id);
    }
    case SpvOpVectorShuffle: return foldVector(builder, id);
    case SpvOpCompositeConstruct: return isVector ? foldVector(builder, id) : foldAggregate(module, id);
    case SpvOpCompositeInsert:
      if (isVector) return foldVector(builder, id);
      return module[module[id].type].op == SpvOpTypeMatrix ? foldMatrixInsert(builder, id) : id;
    case SpvOpSelect:
    case SpvOpLogicalNot:
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr: return foldLogic(module, id);
    case SpvOpINotEqual:
    case SpvOpFUnordNotEqual: return foldTestOfSelection(module, id);
    case SpvOpAccessChain: return foldAccessChain(module, id);
    case SpvOpExtInst: return foldWholePower(builder, id);
    default: return id;
  }
}

}  // namespace

Id foldInstruction(Builder& builder, Id id) {
  Module& module = builder.module;
  if (!isPure(module, id)) return id;
  if (const Id folded = foldByOpcode(builder, id); folded != id) return folded;
  bool floats = true;
  bool isConstant = true;
  bool takesPointer = false;
  forEachValue(module, id, [&](Id operand) {
    floats = floats && module[operand].has(Floating);
    takesPointer = takesPointer || module[module[operand].type].op == SpvOpTypePointer;
    isConstant = isConstant && (module.isConstant(operand) || module[operand].op == SpvOpExtInstImport);
  });
  if (!floats) return id;
  if (const Id constant = isConstant ? evaluateConstant(module, id) : 0) return constant;
  const Instruction instruction = module[id];
  // An element of an array of resources floats, so that a choice among them can name it anywhere.
  const bool isResource =
      instruction.op == SpvOpAccessChain && module.storageOf(id) == SpvStorageClassUniformConstant;
  const bool isDerivative = instruction.op >= SpvOpDPdx && instruction.op <= SpvOpFwidthCoarse;
  if (!isResource && (isDerivative || instruction.op == OpExtractDynamic || takesPointer ||
                      !module.isScalarOrVector(instruction.type)))
    return id;
  return module.intern(instruction.op, instruction.type, module.copyOperands(id),
                       instruction.flags & ReadOnly);
}

}  // namespace shadetrim::ir
