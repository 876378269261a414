#include <spirv_cross/spirv_msl.hpp>

#include "base/error.h"
#include "compiler/backend/temporaries.h"
#include "compiler/backend/translation.h"

namespace shadetrim {

Result<TextProgram> translateToMsl(const Translation& translation) {
  WithTemporaries<spirv_cross::CompilerMSL> compiler(translation.program);
  spirv_cross::CompilerMSL::Options options;
  options.set_msl_version(2, 1);
  compiler.set_msl_options(options);

  SlotCounter buffers{"buffers", 31};
  SlotCounter textures{"textures", 128};
  SlotCounter samplers{"samplers", 16};
  TextProgram result;
  std::vector<uint32_t> ids;
  for (const ProgramResource& used : nameProgram(compiler, translation)) {
    const Resource& resource = *used.resource;
    spirv_cross::MSLResourceBinding binding{.stage = compiler.get_execution_model(),
                                            .desc_set = resource.set,
                                            .binding = resource.binding,
                                            .count = resource.count};
    const auto place = [&](ResourceKind kind, SlotCounter& counter) {
      ids.push_back(used.id);
      return result.slots.emplace_back(Slot{resource.name, {}, {}, kind, counter.take(resource.count)}).index;
    };
    if (resource.kind == ResourceKind::UniformBuffer || resource.kind == ResourceKind::StorageBuffer) {
      binding.msl_buffer = place(resource.kind, buffers);
    } else {
      if (resource.kind != ResourceKind::Sampler)
        binding.msl_texture = place(ResourceKind::Texture, textures);
      if (resource.kind != ResourceKind::Texture)
        binding.msl_sampler = place(ResourceKind::Sampler, samplers);
    }
    compiler.add_msl_resource_binding(binding);
  }
  TRY(checkLimits("Metal", {buffers, textures, samplers}));
  result.text = compiler.compile();
  for (size_t i = 0; i < ids.size(); ++i) result.slots[i].name = compiler.get_name(ids[i]);
  return result;
}

}  // namespace shadetrim
