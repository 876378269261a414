#include "compiler/backend/translation.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"

namespace shadetrim {
namespace {

// `depth` counts the structs around this one: the reflection's `a[1].b` is member b at depth 1. Returns a
// text that stands for the members.
std::string nameMembers(spirv_cross::Compiler& compiler, uint32_t structId, const Resource& buffer,
                        uint32_t base, size_t depth) {
  const spirv_cross::SPIRType& type = compiler.get_type(structId);
  std::string contents = buffer.kind == ResourceKind::UniformBuffer ? "uniform" : "storage";
  for (uint32_t i = 0; i < type.member_types.size(); ++i) {
    const uint32_t offset = base + compiler.type_struct_member_offset(type, i);
    const spirv_cross::SPIRType& memberType = compiler.get_type(type.member_types[i]);
    const bool isOpenEnded = !memberType.array.empty() && memberType.array.back() == 0;
    const auto member = std::ranges::find(buffer.members, offset, &BufferMember::offset);
    const std::vector<std::string> path =
        member == buffer.members.end() ? std::vector<std::string>() : splitWords(member->name, ".");
    if (isOpenEnded) {
      compiler.set_member_name(type.self, i, "elements");
    } else if (depth < path.size()) {
      compiler.set_member_name(type.self, i, path[depth].substr(0, path[depth].find('[')));
    }
    contents += fmt::format(" {} {} {} {} {}", compiler.get_member_name(type.self, i), offset - base,
                            static_cast<int>(memberType.basetype), memberType.vecsize, memberType.columns);
    for (const uint32_t length : memberType.array) contents += fmt::format("[{}]", length);
    if (compiler.has_member_decoration(type.self, i, spv::DecorationRelaxedPrecision)) contents += " mediump";
    if (memberType.basetype != spirv_cross::SPIRType::Struct) continue;
    // OpenGL links two stages only if their structs have the same names, and a struct may serve buffers that
    // only one of them has. So its name comes from its members.
    const std::string inner =
        nameMembers(compiler, memberType.self, buffer, offset, isOpenEnded ? depth : depth + 1);
    compiler.set_name(memberType.self, structNamePrefix + hashOf(inner).hex().substr(0, 8));
    contents += inner;
  }
  return contents;
}

void nameResource(spirv_cross::Compiler& compiler, const ProgramResource& used) {
  const Resource& resource = *used.resource;
  if (resource.kind != ResourceKind::UniformBuffer && resource.kind != ResourceKind::StorageBuffer)
    return compiler.set_name(used.id, resource.name);
  const std::string name = replaceAll(resource.name, "$", "");
  compiler.set_name(used.typeId, resource.kind == ResourceKind::UniformBuffer ? name : name + "Buffer");
  compiler.set_name(used.id, resource.kind == ResourceKind::UniformBuffer ? "u" + name : name);
  nameMembers(compiler, used.typeId, resource, 0, 0);
}

void nameVarying(spirv_cross::Compiler& compiler, uint32_t id, const PassReflection& pass) {
  const auto varying = std::ranges::find(pass.varyings, compiler.get_decoration(id, spv::DecorationLocation),
                                         &Varying::location);
  if (varying == pass.varyings.end()) return;
  compiler.set_name(id, fmt::format("vary_{}", varying->semantic.empty() ? std::to_string(varying->location)
                                                                         : varying->semantic));
  // Vulkan reads these on the fragment side only; OpenGL ES wants both sides to agree.
  if (varying->flat) compiler.set_decoration(id, spv::DecorationFlat);
  if (varying->noPerspective) compiler.set_decoration(id, spv::DecorationNoPerspective);
}

}  // namespace

std::vector<ProgramResource> nameProgram(spirv_cross::Compiler& compiler, const Translation& translation) {
  const spirv_cross::ShaderResources found = compiler.get_shader_resources();
  std::vector<ProgramResource> resources;
  for (const auto* list : {&found.uniform_buffers, &found.storage_buffers, &found.separate_images,
                           &found.separate_samplers, &found.sampled_images}) {
    for (const spirv_cross::Resource& variable : *list) {
      const std::pair place(compiler.get_decoration(variable.id, spv::DecorationDescriptorSet),
                            compiler.get_decoration(variable.id, spv::DecorationBinding));
      const auto resource = std::ranges::find(translation.reflection.resources, place,
                                              [](const Resource& r) { return std::pair(r.set, r.binding); });
      if (resource == translation.reflection.resources.end())
        throw spirv_cross::CompilerError("a resource is not in the reflection");
      nameResource(compiler,
                   resources.emplace_back(ProgramResource{variable.id, variable.base_type_id, &*resource}));
    }
  }
  std::ranges::stable_sort(resources, {}, &ProgramResource::resource);

  const bool isVertex = compiler.get_execution_model() == spv::ExecutionModelVertex;
  for (const spirv_cross::Resource& varying : isVertex ? found.stage_outputs : found.stage_inputs)
    nameVarying(compiler, varying.id, translation.pass);
  for (const spirv_cross::Resource& variable : isVertex ? found.stage_inputs : found.stage_outputs) {
    const uint32_t location = compiler.get_decoration(variable.id, spv::DecorationLocation);
    const auto input = std::ranges::find(translation.pass.vertexInputs, location, &VertexInput::location);
    if (!isVertex) compiler.set_name(variable.id, fmt::format("target{}", location));
    if (isVertex && input != translation.pass.vertexInputs.end())
      compiler.set_name(variable.id, "in_" + input->semantic);
  }
  return resources;
}

Result<> checkLimits(const char* target, std::initializer_list<SlotCounter> counters) {
  for (const SlotCounter& counter : counters) {
    if (counter.used > counter.limit)
      return fail({}, "it needs {} {}, and {} allows {}", counter.used, counter.what, target, counter.limit);
  }
  return {};
}

Result<> checkUniformBufferSizes(const char* target, std::span<const ProgramResource> resources,
                                 uint32_t limit) {
  for (const ProgramResource& used : resources) {
    if (used.resource->kind != ResourceKind::UniformBuffer || used.resource->size <= limit) continue;
    return fail({},
                "the uniform buffer '{}' has {} bytes, and {} allows {}; if it is the library's, use a "
                "profile with fewer lights, such as `mobile`",
                used.resource->name, used.resource->size, target, limit);
  }
  return {};
}

Result<TextProgram> translate(std::span<const uint32_t> program, TextTarget target,
                              const ShaderReflection& reflection, const PassReflection& pass,
                              bool glClipRange) {
  const Translation translation{program, reflection, pass};
  try {
    if (target == TextTarget::Hlsl) return translateToHlsl(translation);
    if (target == TextTarget::Msl) return translateToMsl(translation);
    return translateToGlsl(translation, target == TextTarget::Essl, glClipRange);
  } catch (const spirv_cross::CompilerError& error) {
    return fail({}, "SPIRV-Cross cannot translate it: {}", error.what());
  }
}

}  // namespace shadetrim
