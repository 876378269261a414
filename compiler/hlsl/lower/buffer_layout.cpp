#include "compiler/hlsl/lower/buffer_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/round_up.h"
#include "compiler/ir/passes.h"

namespace shadetrim::hlsl {
namespace {

constexpr uint32_t registerBytes = 16;

struct Extent {
  uint32_t size = 0;
  uint32_t alignment = 4;
  uint32_t stride = 0;      // of an array's elements or a matrix's vectors
  uint32_t scalarSize = 0;  // 0 unless it is a scalar or a vector
};

Extent vectorExtent(Scalar scalar, uint32_t width) {
  const uint32_t bytes = isWide(scalar) ? 8 : 4;
  return {bytes * width, bytes * (width == 3 ? 4 : width), 0, bytes};
}

Extent repeated(Extent element, uint32_t count, Packing packing) {
  const uint32_t alignment =
      packing == Packing::Storage ? element.alignment : std::max(element.alignment, registerBytes);
  const uint32_t stride = roundUp(element.size, alignment);
  // Direct3D lets the next member use the rest of the last register.
  return {packing == Packing::Direct3D && count > 0 ? stride * (count - 1) + element.size : stride * count,
          alignment, stride};
}

uint32_t nextOffset(uint32_t end, const Extent& extent, Packing packing) {
  if (extent.scalarSize == 0 || packing == Packing::Std140) return roundUp(end, extent.alignment);
  const uint32_t offset = roundUp(end, extent.scalarSize);
  return offset % registerBytes + extent.size > registerBytes ? roundUp(offset, registerBytes) : offset;
}

}  // namespace

MatrixShape shapeInMemory(const Type* matrix, bool rowMajor) {
  return rowMajor ? MatrixShape{matrix->rows, matrix->columns} : MatrixShape{matrix->columns, matrix->rows};
}

bool isTrueMatrix(const Type* type) {
  return type->kind == TypeKind::Matrix && !type->isLine() && isFloat(type->scalar);
}

class BufferTypes::Placer {
 public:
  struct Member {
    const Struct::Field* field = nullptr;
    uint32_t offset = 0;
    Extent extent;
    bool startsRegister = false;
  };

  Placer(const BufferTypes& types, const Presence& isPresent, TokenSpan tokens)
      : types_(types), isPresent_(isPresent), tokens_(tokens) {}

  Extent extentOf(const Type* type, Packing packing, bool rowMajor) {
    if (type->kind == TypeKind::Array)
      return repeated(extentOf(type->element, packing, rowMajor), type->length, packing);
    if (type->kind == TypeKind::Struct) return extentOf(*type->structure, packing);
    if (!type->isNumeric()) return {};
    const MatrixShape shape =
        type->kind == TypeKind::Matrix ? shapeInMemory(type, rowMajor) : MatrixShape{1, type->columns};
    const Extent line = vectorExtent(type->scalar, shape.width);
    return shape.count == 1 ? line : repeated(line, shape.count, packing);
  }

  void decorate(ir::Module& module, ir::Id id) {
    const auto entry = types_.entries_.find(id);
    if (entry == types_.entries_.end() || !done_.insert(id).second) return;
    const auto& [type, structure, packing, rowMajor] = entry->second;
    for (const ir::Id part : types_.parts_.at(id)) decorate(module, part);
    if (module[id].op == SpvOpTypeRuntimeArray)
      return module.decorate(id, SpvDecorationArrayStride,
                             {repeated(extentOf(type, packing, rowMajor), 1, packing).stride});
    if (module[id].op == SpvOpTypeArray)
      return module.decorate(id, SpvDecorationArrayStride, {extentOf(type, packing, rowMajor).stride});
    if (!structure) return decorateMatrix(module, id, 0, type, packing, false);
    std::vector<uint32_t>& order = members[id];
    for (const auto& [field, offset, extent, startsRegister] : membersOf(*structure, packing)) {
      const Struct::Slot& slot = structure->slots[field->slot];
      const auto index = static_cast<uint32_t>(order.size());
      order.push_back(field->slot);
      module.annotate(id, SpvOpMemberName, {index}, slot.name);
      module.decorateMember(id, index, SpvDecorationOffset, {offset});
      decorateMatrix(module, id, index, slot.type, packing, slot.rowMajor);
      std::string defaults;
      for (const double value : field->defaults)
        defaults += fmt::format("{}{}", defaults.empty() ? "default=" : " ", value);
      if (!defaults.empty())
        module.annotate(id, SpvOpMemberDecorateString, {index, SpvDecorationUserTypeGOOGLE}, defaults);
    }
  }

  std::unordered_map<ir::Id, std::vector<uint32_t>> members;
  std::vector<Problem> problems;

 private:
  // SPIR-V's columns are HLSL's rows.
  void decorateMatrix(ir::Module& module, ir::Id id, uint32_t index, const Type* type, Packing packing,
                      bool rowMajor) {
    if (!isTrueMatrix(type->innermost())) return;
    module.decorateMember(id, index, rowMajor ? SpvDecorationColMajor : SpvDecorationRowMajor);
    module.decorateMember(id, index, SpvDecorationMatrixStride,
                          {extentOf(type->innermost(), packing, rowMajor).stride});
  }

  Extent extentOf(const Struct& structure, Packing packing) {
    Extent whole{0, packing == Packing::Storage ? 4 : registerBytes};
    for (const Member& member : membersOf(structure, packing)) {
      whole.size = std::max(whole.size, member.offset + member.extent.size);
      whole.alignment = std::max(whole.alignment, member.extent.alignment);
    }
    if (packing != Packing::Direct3D) whole.size = roundUp(whole.size, whole.alignment);
    return whole;
  }

  void refuse(const Member& member, const Struct& structure, std::string_view what) {
    problems.push_back({always, tokens_[member.field->at],
                        fmt::format("'{}' {}", structure.slots[member.field->slot].name, what)});
  }

  const std::vector<Member>& membersOf(const Struct& structure, Packing packing) {
    const auto [known, isNew] = placed_.try_emplace({&structure, packing});
    std::vector<Member>& placed = known->second;
    if (!isNew) return placed;
    uint32_t end = 0;
    bool startsRegister = false;
    for (const Struct::Field& field : structure.fields) {
      if (!isPresent_(structure, field)) continue;
      const Struct::Slot& slot = structure.slots[field.slot];
      const Extent extent = extentOf(slot.type, packing, slot.rowMajor);
      if (extent.size == 0) {
        // Direct3D starts a register for a struct or an array even if it holds only resources.
        startsRegister =
            startsRegister || (slot.type->kind != TypeKind::Object && packing != Packing::Storage);
        continue;
      }
      const Member& member = placed.emplace_back(Member{&field, field.annotations.packOffset.value_or(0),
                                                        extent, std::exchange(startsRegister, false)});
      if (!field.annotations.packOffset) continue;
      if (nextOffset(member.offset, extent, packing == Packing::Std140 ? Packing::Direct3D : packing) !=
              member.offset ||
          (slot.type->kind == TypeKind::Matrix && member.offset % registerBytes != 0))
        refuse(member, structure,
               "cannot start at this offset: it would cross a register, or must start one");
      end = std::max(end, member.offset + extent.size);
    }
    // A loose uniform without a register goes after those that have one.
    const bool hasOffsets = end != 0;
    if (hasOffsets && packing == Packing::Std140) end = roundUp(end, registerBytes);
    for (Member& member : placed) {
      if (member.field->annotations.packOffset) continue;
      const bool isResourceWithRegister = holdsObject(structure.slots[member.field->slot].type) &&
                                          !member.field->annotations.registers.empty();
      if (hasOffsets && packing == Packing::Direct3D && !structure.scope && !isResourceWithRegister)
        refuse(member, structure, "needs a packoffset, since other members of its buffer have one");
      member.offset =
          nextOffset(member.startsRegister ? roundUp(end, registerBytes) : end, member.extent, packing);
      end = member.offset + member.extent.size;
    }
    std::ranges::stable_sort(placed, {}, &Member::offset);
    for (size_t i = 1; i < placed.size(); ++i) {
      if (placed[i - 1].offset + placed[i - 1].extent.size > placed[i].offset)
        refuse(placed[i], structure, "overlaps another member");
    }
    return placed;
  }

  const BufferTypes& types_;
  const Presence& isPresent_;
  TokenSpan tokens_;
  std::map<std::pair<const Struct*, Packing>, std::vector<Member>> placed_;
  std::set<ir::Id> done_;
};

ir::Id BufferTypes::structOf(const Struct& members, Packing packing) {
  std::vector<ir::Id> types;
  for (const Struct::Slot& slot : members.slots) types.push_back(typeOf(slot.type, packing, slot.rowMajor));
  const ir::Id id = module_->make(SpvOpTypeStruct, 0, types, ir::Floating);
  (*module_)[id].name = module_->addName(members.name);
  entries_[id] = {nullptr, &members, packing};
  parts_[id] = std::move(types);
  return id;
}

ir::Id BufferTypes::typeOf(const Type* type, Packing packing, bool rowMajor) {
  ir::Module& module = *module_;
  // A resource only keeps its slot's place, and is left out of every layout.
  if (!holdsNumbers(type)) return scalarType_(Scalar::Uint);
  if (const auto known = known_.find({type, packing, rowMajor}); known != known_.end()) return known->second;
  if (type->kind == TypeKind::Struct)
    return known_[{type, packing, rowMajor}] = structOf(*type->structure, packing);
  const MatrixShape shape = type->kind == TypeKind::Matrix && !isTrueMatrix(type)
                                ? shapeInMemory(type, rowMajor)
                                : MatrixShape{1, type->columns};
  const ir::Id element = type->kind == TypeKind::Array
                             ? typeOf(type->element, packing, rowMajor)
                             : module.vectorType(scalarType_(type->scalar), shape.width);
  if (isTrueMatrix(type))
    return module.intern(SpvOpTypeMatrix, 0, std::array<ir::Id, 2>{element, type->rows});
  if (type->kind != TypeKind::Array && shape.count == 1) return element;
  const ir::Id length = module.uintConstant(type->kind == TypeKind::Array ? type->length : shape.count);
  const ir::Id id = known_[{type, packing, rowMajor}] =
      module.make(SpvOpTypeArray, 0, std::array{element, length}, ir::Floating);
  entries_[id] = {type, nullptr, packing, rowMajor};
  parts_[id] = {element};
  return id;
}

ir::Id BufferTypes::blockOf(const Struct& members, Packing packing) {
  const ir::Id id = structOf(members, packing);
  module_->decorate(id, SpvDecorationBlock);
  return id;
}

ir::Id BufferTypes::blockOfElements(const Type* element, bool isWritable) {
  ir::Module& module = *module_;
  const ir::Id stored = typeOf(element, Packing::Storage, false);
  const ir::Id array = module.make(SpvOpTypeRuntimeArray, 0, std::array{stored}, ir::Floating);
  const ir::Id block = module.make(SpvOpTypeStruct, 0, std::array{array}, ir::Floating);
  entries_[array] = entries_[block] = {element, nullptr, Packing::Storage};
  parts_[array] = {stored};
  parts_[block] = {array};
  module.annotate(block, SpvOpMemberName, {0}, "@data");
  module.decorate(block, SpvDecorationBlock);
  module.decorateMember(block, 0, SpvDecorationOffset, {0});
  if (!isWritable) module.decorateMember(block, 0, SpvDecorationNonWritable);
  return block;
}

uint32_t BufferTypes::strideOf(const Type* element, const Presence& isPresent) const {
  return repeated(Placer(*this, isPresent, {}).extentOf(element, Packing::Storage, false), 1,
                  Packing::Storage)
      .stride;
}

std::vector<const Struct*> BufferTypes::structsIn(ir::Id block) const {
  std::vector<const Struct*> found;
  std::set<ir::Id> seen;
  for (std::vector<ir::Id> pending = {block}; !pending.empty();) {
    const auto entry = entries_.find(pending.back());
    pending.pop_back();
    if (entry == entries_.end() || !seen.insert(entry->first).second) continue;
    if (entry->second.structure) found.push_back(entry->second.structure);
    pending.insert(pending.end(), parts_.at(entry->first).begin(), parts_.at(entry->first).end());
  }
  return found;
}

std::vector<Problem> BufferTypes::layOut(ir::Module& copy, std::span<const ir::Id> blocks,
                                         const Presence& isPresent, TokenSpan tokens) const {
  Placer placer(*this, isPresent, tokens);
  for (const ir::Id block : blocks) placer.decorate(copy, block);
  ir::selectMembers(copy, placer.members);
  return std::move(placer.problems);
}

}  // namespace shadetrim::hlsl
