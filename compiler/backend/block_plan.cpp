#include "compiler/backend/block_plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/round_up.h"
#include "compiler/backend/text_target.h"
#include "compiler/spirv/buffer_layout.h"

namespace shadetrim {
namespace {

constexpr uint32_t rowBytes = 16;

/// A type as GLSL would lay it out, beside how the module does.
struct TypeExtent {
  uint32_t size = 0;
  uint32_t alignment = 1;
  uint32_t usedBytes = 0;     // up to the end of its last scalar, in the module
  bool isStandard = true;     // the two agree within it
  unsigned matrixOrders = 0;  // bit 0 if it holds a column-major matrix, and bit 1 if a row-major one
};

struct StandardLayout {
  const Declarations& declarations;
  uint32_t leastAlignment = 1;  // of arrays and structs: 16 in std140

  static TypeExtent ofVector(uint32_t scalarBytes, uint32_t count) {
    return {scalarBytes * count, scalarBytes * (count == 3 ? 4 : count), scalarBytes * count};
  }

  TypeExtent ofRepeated(TypeExtent element, uint32_t count, uint32_t stride) const {
    element.alignment = std::max(element.alignment, leastAlignment);
    element.isStandard = element.isStandard && stride == roundUp(element.size, element.alignment);
    element.usedBytes += count == 0 ? 0 : (count - 1) * stride;
    element.size = count * stride;
    return element;
  }

  TypeExtent ofMember(uint32_t owner, uint32_t member) const {
    TypeExtent extent =
        of(declarations.definition(owner).operands[member], matrixLayoutOf(declarations, owner, member));
    // GLSL gives all the matrices in a member of a block one order.
    extent.isStandard = extent.isStandard && extent.matrixOrders != 3;
    return extent;
  }

  TypeExtent ofStruct(uint32_t type) const {
    TypeExtent whole{.alignment = leastAlignment};
    for (uint32_t i = 0; i < declarations.definition(type).operands.size(); ++i) {
      const TypeExtent member = ofMember(type, i);
      const uint32_t offset = declarations.decorationValue(type, SpvDecorationOffset, i);
      whole.isStandard =
          whole.isStandard && member.isStandard && offset == roundUp(whole.size, member.alignment);
      whole.size = offset + member.size;
      whole.usedBytes = std::max(whole.usedBytes, offset + member.usedBytes);
      whole.alignment = std::max(whole.alignment, member.alignment);
      whole.matrixOrders |= member.matrixOrders;
    }
    whole.size = roundUp(whole.size, whole.alignment);
    return whole;
  }

  TypeExtent of(uint32_t type, const MatrixLayout& matrices) const {
    const auto& [op, operands] = declarations.definition(type);
    if (op == SpvOpTypeStruct) return ofStruct(type);
    if (declarations.isArray(type)) {
      return ofRepeated(of(operands[0], matrices), declarations.arrayLength(type),
                        declarations.decorationValue(type, SpvDecorationArrayStride));
    }
    const uint32_t scalarBytes = bytesOfScalar(scalarTypeOf(declarations, type));
    if (op != SpvOpTypeMatrix) return ofVector(scalarBytes, op == SpvOpTypeVector ? operands[1] : 1);
    uint32_t vectors = operands[1];
    uint32_t width = declarations.definition(operands[0]).operands[1];
    if (matrices.rowMajor) std::swap(vectors, width);
    TypeExtent matrix = ofRepeated(ofVector(scalarBytes, width), vectors, matrices.stride);
    matrix.matrixOrders = matrices.rowMajor ? 2 : 1;
    return matrix;
  }
};

std::string outerNameAt(const Resource& buffer, uint32_t offset) {
  const auto member = std::ranges::find(buffer.members, offset, &BufferMember::offset);
  const std::string name = member == buffer.members.end() ? "member" : member->name;
  return name.substr(0, name.find_first_of(".["));
}

std::vector<BlockPart> partsOfMembers(const StandardLayout& layout, uint32_t block, const Resource& buffer) {
  const Declarations& declarations = layout.declarations;
  const std::span<const uint32_t> members = declarations.definition(block).operands;
  std::map<uint32_t, uint32_t> byOffset;
  for (uint32_t i = 0; i < members.size(); ++i)
    byOffset[declarations.decorationValue(block, SpvDecorationOffset, i)] = i;
  std::vector<BlockPart> parts;
  for (const auto& [offset, member] : byOffset) {
    const TypeExtent extent = layout.ofMember(block, member);
    const auto next = byOffset.upper_bound(offset);
    const std::string name = outerNameAt(buffer, offset) + std::string(blockPartMark);
    if (extent.isStandard && offset % extent.alignment == 0 &&
        (next == byOffset.end() || offset + extent.size <= next->first)) {
      parts.push_back({BlockPart::Kind::Member, offset, extent.size, member, {}, extent.alignment});
    } else if (declarations.definition(members[member]).op == SpvOpTypeVector) {
      for (uint32_t i = 0; i < extent.size / 4; ++i)
        parts.push_back({BlockPart::Kind::Scalar, offset + 4 * i, 4, member, name + std::to_string(i)});
    } else {
      const uint32_t start = offset / rowBytes * rowBytes;
      parts.push_back({BlockPart::Kind::Rows, start, roundUp(offset + extent.usedBytes, rowBytes) - start,
                       member, name + "s", rowBytes});
    }
  }
  return parts;
}

/// Rows take in whatever else lies in them.
std::vector<BlockPart> withoutOverlaps(std::vector<BlockPart> parts) {
  std::vector<BlockPart> merged;
  for (BlockPart& part : parts) {
    while (!merged.empty() && part.offset < merged.back().offset + merged.back().size) {
      const BlockPart earlier = std::move(merged.back());
      merged.pop_back();
      const uint32_t start = std::min(earlier.offset, part.offset) / rowBytes * rowBytes;
      const uint32_t end =
          roundUp(std::max(earlier.offset + earlier.size, part.offset + part.size), rowBytes);
      part = {BlockPart::Kind::Rows,
              start,
              end - start,
              earlier.member,
              earlier.kind == BlockPart::Kind::Rows ? earlier.name : part.name,
              rowBytes};
    }
    merged.push_back(std::move(part));
  }
  return merged;
}

std::vector<BlockPart> withPadding(std::vector<BlockPart> parts) {
  std::vector<BlockPart> padded;
  uint32_t end = 0;
  for (BlockPart& part : parts) {
    while (roundUp(end, part.alignment) < part.offset) {
      const uint32_t rows = end % rowBytes == 0 ? (part.offset - end) / rowBytes : 0;
      padded.push_back({BlockPart::Kind::Padding, end, rows == 0 ? 4 : rows * rowBytes, 0,
                        fmt::format("unused{}{}", blockPartMark, end)});
      end += padded.back().size;
    }
    end = part.offset + part.size;
    padded.push_back(std::move(part));
  }
  return padded;
}

}  // namespace

MatrixLayout matrixLayoutOf(const Declarations& declarations, uint32_t owner, uint32_t member) {
  return {declarations.decorationValue(owner, SpvDecorationMatrixStride, member),
          declarations.decoration(owner, SpvDecorationRowMajor, member).has_value()};
}

std::optional<std::vector<BlockPart>> planBlock(const Declarations& declarations, uint32_t block,
                                                const Resource& buffer) {
  const bool isStorage = buffer.kind == ResourceKind::StorageBuffer;
  const StandardLayout layout{declarations, isStorage ? 1 : rowBytes};
  if (layout.ofStruct(block).isStandard) return std::nullopt;
  if (isStorage)
    return std::vector<BlockPart>{
        {.kind = BlockPart::Kind::Words, .name = fmt::format("all{}s", blockPartMark)}};
  return withPadding(withoutOverlaps(partsOfMembers(layout, block, buffer)));
}

}  // namespace shadetrim
