#include "tests/compiler/hlsl/typed_program.h"

#include "preview/verify/recompile.h"
#include "tests/support/compiled.h"
#include "tests/support/gpu.h"
#include "tests/support/results.h"
#include "tests/support/seeds.h"

namespace shadetrim::test {
namespace {

constexpr uint32_t typedColumns = 8;
constexpr uint32_t typedRows = 8;

void expectItsValues(const TypedProgram& program, const ShaderReflection& shader, const Variant& variant) {
  const ProbeResult drawn =
      must(drawProbe(device(), shader, variant, {.width = typedColumns, .height = typedRows}));
  for (uint32_t pixel = 0; pixel < typedColumns * typedRows; ++pixel) {
    const uint32_t column = pixel % typedColumns;
    const uint32_t row = pixel / typedColumns;
    ASSERT_EQ(drawn.integers[0][size_t{4} * pixel], program.expected(column, row))
        << "column " << column << ", row " << row << " of\n"
        << program.text;
  }
}

TEST(TypedPrograms, ComputeOnTheGpuWhatTheyDoOnTheCpuAsSpirvAndAsText) {
  for (auto [seed, end] = seedRange(0, 4); seed < end; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const TypedProgram program = makeTypedProgram(seed, typedColumns);
    const Compiled compiled = must(compileText(program.text));
    const ShaderReflection& shader = compiled.pack->reflection();
    const Variant variant = compiled.load("");
    expectItsValues(program, shader, variant);
    for (const TextTarget target : {TextTarget::Hlsl, TextTarget::Glsl, TextTarget::Essl}) {
      SCOPED_TRACE(testing::Message() << "target " << static_cast<int>(target));
      const TextPair text = {std::nullopt,
                             must(translate(variant.fragment, target, shader, shader.passes[0], false))};
      expectItsValues(program, shader, must(recompile(text, target, variant)));
    }
  }
}

}  // namespace
}  // namespace shadetrim::test
