#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shadetrim/reflection.h"
#include "shadetrim/result.h"

namespace shadetrim {

struct PackContents;

struct UsedResource {
  Resource resource;
  bool inVertex = false;
  bool inFragment = false;
};

/// A keyword that the profile left for the engine to set, with the value that was asked for.
struct RuntimeKeyword {
  Keyword keyword;
  uint32_t constantId = 0;
  bool on = false;
};

/// All that is needed to make a pipeline.
struct Variant {
  std::string pass;
  std::vector<std::string> keywords;
  std::vector<uint32_t> vertex;  // SPIR-V with the entry point `main`; empty if the pass lacks the stage
  std::vector<uint32_t> fragment;
  std::vector<UsedResource> resources;    // only those that the two programs use
  std::vector<VertexInput> vertexInputs;  // likewise
  std::vector<RuntimeKeyword> runtimeKeywords;
  RenderState state;
};

/// One compiled shader: its templates, kept variants and reflection. Cheap to copy, safe to share
/// between threads.
class Pack {
 public:
  static Result<Pack> open(const std::string& path);
  /// `name` stands for the file in diagnostics.
  static Result<Pack> fromBytes(std::string_view bytes, const std::string& name);
  explicit Pack(PackContents contents);

  const ShaderReflection& reflection() const;

  /// Specializes the variant that has exactly these keywords, given in any order. A set that was pruned or
  /// cannot exist is an error.
  Result<Variant> load(std::string_view pass, std::span<const std::string> keywords) const;
  bool contains(std::string_view pass, std::span<const std::string> keywords) const;

  /// For shadetrim's own tools; PackContents is not public.
  const PackContents& contents() const;

 private:
  std::shared_ptr<const PackContents> contents_;
};

}  // namespace shadetrim
