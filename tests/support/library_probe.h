#pragma once

#include "compiler/variants/selection.h"
#include "shadetrim/lighting.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"

// Runs one variant of library code. Keywords are given as in "A B".
namespace shadetrim::test {

struct LibraryVariant {
  Pack pack;
  Variant variant;

  ProbeResult draw(const Probe& probe) const;
};

LibraryVariant compileVariant(const std::string& path, const std::string& pass, const std::string& keywords,
                              const CodeOptions& options = {});
LibraryVariant compileGraph(const std::string& xml, const std::string& pass, const std::string& keywords,
                            const CodeOptions& options = {});
/// The body of a fragment shader that sees the whole library, and `uv` from 0 at the bottom left to 1.
LibraryVariant compileBody(const std::string& body, const std::string& keywords,
                           const CodeOptions& options = {});

/// The value of a scalar or vector expression, padded with zeros.
Float4 evaluate(const std::string& expression, const std::string& keywords, const gpu::Inputs& inputs,
                const CodeOptions& options = {});

CodeOptions ordinaryZ();

gpu::Texture flatTexture(const Float4& color);
/// Red and green above, blue and yellow below.
gpu::Texture quadrantTexture();
gpu::Texture flatDepth(float depth);

/// Matches the first components of a Float4.
testing::Matcher<Float4> isNear(const std::vector<float>& expected, float tolerance = 1e-4f);

/// A row of `#` and `.` for each row of the picture, joined by spaces.
std::string coverageOf(const ProbeResult& result);

}  // namespace shadetrim::test
