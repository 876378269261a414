#pragma once

#include <map>
#include <memory>

#include "compiler/shader/syntax/edits.h"

namespace shadetrim {

/// In HLSL an initializer is a flat run of numbers, whatever its braces. glslang takes each entry for one
/// element and pads it with zeros, so the entries are grouped by the declared type.
class InitializerMender {
 public:
  InitializerMender(TokenSpan tokens, Edits& edits) : tokens_(tokens), edits_(edits) {}

  void noteStruct(const Syntax& declaration);
  /// False if the entries are too few or too many, or need grouping and cannot be grouped.
  bool regroup(const Syntax& declarator);

 private:
  struct Shape {
    HlslType type;
    uint64_t numbers = 0;
    int depth = 0;
    uint64_t repeats = 1;             // of the parts
    std::vector<const Shape*> parts;  // a struct's members or an array's element
  };
  struct Span {
    uint32_t begin = 0;
    uint32_t end = 0;
  };
  using Entries = std::vector<const Syntax*>;  // the next one last

  const Shape* keep(Shape shape);
  const Shape* shapeOf(HlslType type, std::span<const Syntax> dimensions);
  uint64_t numbersIn(const Syntax& entry) const;
  bool isSpeltOut(const Syntax& list, const HlslType& type) const;
  void unwrap(Entries& entries);
  bool fill(const Syntax& list, const Shape& shape);
  std::optional<Span> take(Entries& entries, const Shape& shape);
  std::optional<Span> takeParts(Entries& entries, const Shape& shape);
  std::optional<Span> takeNumbers(Entries& entries, const Shape& shape);

  TokenSpan tokens_;
  Edits& edits_;
  std::vector<std::unique_ptr<Shape>> shapes_;
  std::map<std::string_view, const Shape*> structs_;  // null where the shape is not known
};

}  // namespace shadetrim
