#include <spirv_cross/spirv_msl.hpp>

#include "base/error.h"
#include "compiler/backend/slots.h"
#include "compiler/backend/text_writer.h"
#include "compiler/backend/translation.h"

namespace shadetrim {
namespace {

struct MetalTable {
  SlotTable slots;
  uint32_t size;
  bool (*holds)(ResourceKind);
  uint32_t spirv_cross::MSLResourceBinding::* field;
};

}  // namespace

Result<TextProgram> translateToMsl(const Translation& translation) {
  using Binding = spirv_cross::MSLResourceBinding;
  using enum ResourceKind;
  TRY(checkArraysAreSized("Metal 2.1", translation.resources));
  const Formulas formulas(translation.program, translation.locals, TextTarget::Msl);
  TextWriter<spirv_cross::CompilerMSL> compiler(formulas, translation.locals, TextTarget::Msl);
  spirv_cross::CompilerMSL::Options options;
  options.set_msl_version(2, 1);
  options.texture_buffer_native = true;
  compiler.set_msl_options(options);
  nameProgram(compiler, translation);

  std::array<MetalTable, 3> tables = {{
      {{"buffers", 31}, 31, [](ResourceKind kind) { return isBlock(kind); }, &Binding::msl_buffer},
      {{"textures", 128},
       128,
       [](ResourceKind kind) { return !isBlock(kind) && kind != Sampler; },
       &Binding::msl_texture},
      {{"samplers", 16},
       16,
       [](ResourceKind kind) { return kind == Sampler || kind == TextureWithSampler; },
       &Binding::msl_sampler},
  }};
  for (MetalTable& table : tables) {
    std::vector<const Resource*> held;
    for (const ProgramResource& used : translation.resources) {
      if (table.holds(used.kind())) held.push_back(used.resource);
    }
    table.slots.keepSourceNumbers(held, table.size);
  }

  TextProgram result;
  std::vector<uint32_t> ids;
  for (uint32_t i = 0; i < translation.resources.size(); ++i) {
    const ProgramResource& used = translation.resources[i];
    Binding binding{.stage = compiler.get_execution_model(), .binding = i, .count = used.resource->count};
    for (MetalTable& table : tables) {
      if (!table.holds(used.kind())) continue;
      const ResourceKind half = table.field == &Binding::msl_sampler ? Sampler : Texture;
      table.slots.use(used.resource->count);
      binding.*table.field = table.slots.slotOf(*used.resource);
      result.slots.push_back({used.resource->name,
                              {},
                              {},
                              used.kind() == TextureWithSampler ? half : used.kind(),
                              binding.*table.field});
      ids.push_back(used.id);
    }
    compiler.add_msl_resource_binding(binding);
  }
  for (const MetalTable& table : tables) TRY(table.slots.checkLimit("Metal"));
  result.text = compiler.compile();
  for (size_t i = 0; i < ids.size(); ++i) result.slots[i].name = compiler.get_name(ids[i]);
  return result;
}

}  // namespace shadetrim
