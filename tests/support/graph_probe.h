#pragma once

#include "tests/support/library_probe.h"

// Draws graphs, or reads what is wrong with them. `body` is what stands inside <graph>.
namespace shadetrim::test {

/// A square that fills 4 by 4 pixels, at z = 0.5 before an orthographic camera.
Probe squareProbe(uint32_t pixels = 4);

struct WireValue {
  std::string wire;
  std::vector<float> value;  // its first components
  uint32_t x = 2;            // on the square, this pixel has the UV (0.625, 0.875)
  uint32_t y = 0;
};

/// Compiles the body once as an unlit graph, and draws each wire.
void expectWires(const std::string& body, const std::vector<WireValue>& expected, Probe probe = squareProbe(),
                 const std::string& keywords = {}, const std::string& graphAttributes = {});

/// The usual pixel of a file's ForwardLit pass.
Float4 drawGraphFile(const std::string& path, const std::string& keywords = {},
                     const Probe& probe = squareProbe());

/// The errors and warnings up to the generated source, one a line.
std::string messagesOfFile(const std::string& path, const LoadOptions& options = {});
/// The same for an unlit graph in `graph.xml`, whose body starts on line 1.
std::string messagesOfBody(const std::string& body);
/// The sources of all passes, without the lines that say where they come from.
std::string generatedSource(const std::string& path);

}  // namespace shadetrim::test
