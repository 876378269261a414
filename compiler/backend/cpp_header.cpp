#include "compiler/backend/cpp_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"

namespace shadetrim {
namespace {

// Users' names as identifiers of one scope.
class CppNames {
 public:
  explicit CppNames(std::string_view ours = {}) {
    // The words of C++, and the macros of its usual headers, that a shader or a file may have as a name.
    constexpr std::string_view reserved =
        "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t "
        "char32_t class "
        "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
        "decltype default "
        "delete do double dynamic_cast else enum errno explicit export extern false float for friend goto if "
        "inline int linux "
        "long mutable namespace new noexcept not not_eq NULL nullptr offsetof operator or or_eq private "
        "protected public "
        "register reinterpret_cast requires return short signed sizeof static static_assert static_cast std "
        "struct switch "
        "template this thread_local throw true try typedef typeid typename union unix unsigned using virtual "
        "void volatile "
        "wchar_t while xor xor_eq";
    for (const std::string_view words : {reserved, ours}) {
      for (std::string& word : splitWords(words)) taken_.insert(std::move(word));
    }
  }

  std::string add(std::string_view name) {
    std::string identifier;
    for (const char c : name) {
      const bool isAllowed = isIdentifier(std::string{'_', c});
      if (isAllowed || (!identifier.empty() && !identifier.ends_with('_'))) identifier += isAllowed ? c : '_';
    }
    if (!isIdentifier(identifier)) identifier.insert(0, "n");
    std::string unique = identifier;
    for (int copy = 2; !taken_.insert(unique).second; ++copy) unique = fmt::format("{}_{}", identifier, copy);
    return unique;
  }

 private:
  std::set<std::string> taken_;
};

const char* cppTypeOf(ScalarType type) {
  // C++20 has no 16-bit float, so the field holds its bits.
  constexpr std::array names = {"float",         "std::int32_t",  "std::uint32_t", "std::uint16_t",
                                "std::int16_t",  "std::uint16_t", "double",        "std::int64_t",
                                "std::uint64_t", "std::int8_t",   "std::uint8_t"};
  return names[static_cast<size_t>(type)];
}

struct CppField {
  std::string extents;
  uint32_t bytes = 0;
  const char* remark = "";
};

// Padding is part of the extents: a float3x3 is [3][4], and a float[8] of a uniform buffer is [8][4]. `room`
// is the distance to the next member.
CppField fieldFor(const BufferMember& member, uint32_t room) {
  const uint32_t scalarBytes = bytesOfScalar(member.type);
  CppField field{.bytes = scalarBytes};
  if (member.matrixStride != 0) {
    const uint32_t vectors = member.rowMajor ? member.rows : member.columns;
    field = {fmt::format("[{}][{}]", vectors, member.matrixStride / scalarBytes),
             vectors * member.matrixStride, member.rowMajor ? "  // [row][column]" : "  // [column][row]"};
  } else if (const uint32_t width =
                 member.arrayLength > 0 ? member.arrayStride / scalarBytes : member.columns;
             width > 1) {
    field = {fmt::format("[{}]", width), width * scalarBytes};
  }
  if (member.arrayLength > 0) {
    field.extents = fmt::format("[{}]{}", member.arrayLength, field.extents);
    field.bytes = member.arrayLength * member.arrayStride;
  }
  if (field.bytes <= room) return field;
  return {fmt::format("[{}]", room / scalarBytes), room,
          "  // with its padding, but for the last, where the next member lies"};
}

std::string writeStruct(const std::string& name, std::vector<BufferMember> members, uint32_t base,
                        uint32_t size) {
  std::ranges::stable_sort(members, {}, &BufferMember::offset);
  CppNames names(name);
  std::string fields;
  std::string checks;
  uint32_t end = 0;
  uint32_t alignment = 1;
  const auto padTo = [&](uint32_t offset) {
    if (offset <= end) return;
    const uint32_t unit = end % 4 == 0 && offset % 4 == 0 ? 4 : 1;
    fields += fmt::format("  std::uint{}_t {}[{}];\n", unit * 8, names.add(fmt::format("padding{}", end)),
                          (offset - end) / unit);
  };
  for (size_t i = 0; i < members.size(); ++i) {
    const BufferMember& member = members[i];
    const uint32_t offset = member.offset - base;
    const CppField field =
        fieldFor(member, (i + 1 < members.size() ? members[i + 1].offset - base : size) - offset);
    const std::string identifier = names.add(member.name);
    padTo(offset);
    fields += fmt::format("  {} {}{};{}\n", cppTypeOf(member.type), identifier, field.extents, field.remark);
    checks += fmt::format("static_assert(offsetof({}, {}) == {});\n", name, identifier, offset);
    end = offset + field.bytes;
    alignment = std::max(alignment, bytesOfScalar(member.type));
  }
  size = roundUp(size, alignment);
  padTo(size);
  return fmt::format("struct {0} {{\n{1}}};\n{2}static_assert(sizeof({0}) == {3});\n\n", name, fields, checks,
                     size);
}

std::string writeBuffer(const Resource& buffer, CppNames& names) {
  std::vector<BufferMember> fixed;
  std::vector<BufferMember> element;
  for (const BufferMember& member : buffer.members) {
    if (member.arrayLength == 0 && member.arrayStride != 0) {
      element.push_back(member);
    } else {
      fixed.push_back(member);
    }
  }
  std::string text;
  if (!fixed.empty()) text += writeStruct(names.add(buffer.name), fixed, 0, buffer.size);
  if (!element.empty())
    text +=
        writeStruct(names.add(buffer.name + "Element"), element, element[0].offset, element[0].arrayStride);
  return text;
}

}  // namespace

std::string writeCppHeader(const ShaderReflection& reflection) {
  std::string text =
      fmt::format("{}#pragma once\n\n#include <cstddef>\n#include <cstdint>\n\nnamespace shaders::{} {{\n\n",

#include "base/round_up.h"
                  cppHeaderFirstLine, CppNames().add(reflection.name));
  CppNames structNames("Binding bindings");
  for (const Resource& resource : reflection.resources) text += writeBuffer(resource, structNames);

  text += "struct Binding {\n  std::uint32_t set;\n  std::uint32_t binding;\n};\n\nnamespace bindings {\n";
  CppNames bindingNames("Binding");
  for (const Resource& resource : reflection.resources) {
    if (resource.kind == ResourceKind::PushConstants) continue;
    text += fmt::format("inline constexpr Binding {}{{{}, {}}};\n", bindingNames.add(resource.name),
                        resource.set, resource.binding);
  }
  return text + "}  // namespace bindings\n\n}\n";
}

}  // namespace shadetrim
