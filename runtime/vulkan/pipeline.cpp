#include <algorithm>

#include "base/error.h"
#include "shadetrim/vulkan.h"

namespace shadetrim {

struct Pipeline::Handles {
  explicit Handles(VkDevice owner) : device(owner) {}
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles() {
    vkDestroyPipeline(device, pipeline, nullptr);
    vkDestroyPipelineLayout(device, layout, nullptr);
    for (VkDescriptorSetLayout set : setLayouts) vkDestroyDescriptorSetLayout(device, set, nullptr);
  }

  VkDevice device;
  std::vector<VkDescriptorSetLayout> setLayouts;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkPipeline pipeline = VK_NULL_HANDLE;
};

namespace {

/// The shader stages of a pipeline that is being made.
class Stages {
 public:
  Stages(VkDevice device, const Variant& variant) : device_(device) {
    for (const RuntimeKeyword& runtime : variant.runtimeKeywords) {
      if (runtime.keyword.form != KeywordForm::SpecializationConstant) continue;
      const auto offset = static_cast<uint32_t>(values_.size() * sizeof(VkBool32));
      entries_.push_back({runtime.constantId, offset, sizeof(VkBool32)});
      values_.push_back(runtime.on ? VK_TRUE : VK_FALSE);
    }
    constants_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), values_.size() * sizeof(VkBool32),
                  values_.data()};
  }
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;
  ~Stages() {
    for (const auto& stage : stages_) vkDestroyShaderModule(device_, stage.module, nullptr);
  }

  Result<> add(VkShaderStageFlagBits stage, const std::vector<uint32_t>& program) {
    if (program.empty()) return {};
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = program.size() * sizeof(uint32_t),
                                        .pCode = program.data()};
    VkShaderModule module = VK_NULL_HANDLE;
    TRY(checkVulkan(vkCreateShaderModule(device_, &info, nullptr, &module), "vkCreateShaderModule"));
    stages_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                       .stage = stage,
                       .module = module,
                       .pName = "main",
                       .pSpecializationInfo = entries_.empty() ? nullptr : &constants_});
    return {};
  }

  const std::vector<VkPipelineShaderStageCreateInfo>& all() const { return stages_; }

 private:
  VkDevice device_;
  std::vector<VkSpecializationMapEntry> entries_;
  std::vector<VkBool32> values_;
  VkSpecializationInfo constants_{};
  std::vector<VkPipelineShaderStageCreateInfo> stages_;
};

Result<VkDescriptorSetLayout> createSetLayout(VkDevice device, const Variant& variant, uint32_t set) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const auto& [resource, inVertex, inFragment] : variant.resources) {
    if (resource.set != set) continue;
    VkShaderStageFlags stages = 0;
    if (inVertex) stages |= VK_SHADER_STAGE_VERTEX_BIT;
    if (inFragment) stages |= VK_SHADER_STAGE_FRAGMENT_BIT;
    bindings.push_back({resource.binding, descriptorType(resource.kind), resource.count, stages});
  }
  const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = static_cast<uint32_t>(bindings.size()),
                                             .pBindings = bindings.data()};
  VkDescriptorSetLayout layout = VK_NULL_HANDLE;
  TRY(checkVulkan(vkCreateDescriptorSetLayout(device, &info, nullptr, &layout),
                  "vkCreateDescriptorSetLayout"));
  return layout;
}

Result<std::vector<VkVertexInputAttributeDescription>> liveAttributes(const Variant& variant,
                                                                      const PipelineOptions& options) {
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const VertexInput& input : variant.vertexInputs) {
    const auto found = std::ranges::find(options.vertexAttributes, input.location,
                                         &VkVertexInputAttributeDescription::location);
    if (found == options.vertexAttributes.end()) {
      return fail({}, "pass {} reads {}, but the mesh has no attribute at location {}", variant.pass,
                  input.semantic, input.location);
    }
    attributes.push_back(*found);
  }
  return attributes;
}

VkPipelineRasterizationStateCreateInfo rasterization(const RenderState& state,
                                                     const PipelineOptions& options) {
  constexpr VkCullModeFlags cullModes[] = {VK_CULL_MODE_NONE, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_BACK_BIT};
  // Vulkan judges the winding with the first row at the top.
  const bool clockwise = (options.rows == RowOrder::TopFirst) != options.mirrored;
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthClampEnable = options.depthClamp,
          .cullMode = cullModes[static_cast<size_t>(state.cull)],
          .frontFace = clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
          .depthBiasEnable = options.depthBias,
          .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthStencil(const RenderState& state, bool reversedZ) {
  const VkStencilOpState firstOnly{.passOp = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
                                   .compareOp = VK_COMPARE_OP_EQUAL,
                                   .compareMask = 0xFF,
                                   .writeMask = 0xFF};
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
          .depthTestEnable = VK_TRUE,
          .depthWriteEnable = state.depthWrite,
          .depthCompareOp = compareOp(state.depthTest, reversedZ),
          .stencilTestEnable = state.oncePerPixel,
          .front = firstOnly,
          .back = firstOnly};
}

VkBlendFactor blendFactor(BlendFactor factor) {
  static_assert(static_cast<int>(BlendFactor::OneMinusDstAlpha) == VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA);
  return factor == BlendFactor::SrcAlphaSaturate ? VK_BLEND_FACTOR_SRC_ALPHA_SATURATE
                                                 : static_cast<VkBlendFactor>(factor);
}

VkPipelineColorBlendAttachmentState blending(const Variant& variant) {
  const RenderState& state = variant.state;
  const bool replaces = state.sourceColor == BlendFactor::One &&
                        state.destinationColor == BlendFactor::Zero &&
                        state.sourceAlpha == BlendFactor::One && state.destinationAlpha == BlendFactor::Zero;
  return {.blendEnable = !replaces,
          .srcColorBlendFactor = blendFactor(state.sourceColor),
          .dstColorBlendFactor = blendFactor(state.destinationColor),
          .srcAlphaBlendFactor = blendFactor(state.sourceAlpha),
          .dstAlphaBlendFactor = blendFactor(state.destinationAlpha),
          .colorWriteMask = variant.fragment.empty() ? 0U : state.colorMask & 0xFU};
}

Result<VkPipeline> createPipeline(VkDevice device, const Variant& variant, bool reversedZ,
                                  const PipelineOptions& options, VkPipelineLayout layout) {
  Stages stages(device, variant);
  TRY(stages.add(VK_SHADER_STAGE_VERTEX_BIT, variant.vertex));
  TRY(stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, variant.fragment));

  TRY_ASSIGN(const auto attributes, liveAttributes(variant, options));
  const VkPipelineVertexInputStateCreateInfo vertexInput{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = static_cast<uint32_t>(options.vertexBindings.size()),
      .pVertexBindingDescriptions = options.vertexBindings.data(),
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = options.topology};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const auto raster = rasterization(variant.state, options);
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = options.samples};
  const auto depth = depthStencil(variant.state, reversedZ);
  const std::vector attachments(options.colorAttachments, blending(variant));
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = options.colorAttachments,
      .pAttachments = attachments.data()};
  constexpr VkDynamicState dynamicStates[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                              VK_DYNAMIC_STATE_DEPTH_BIAS};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = options.depthBias ? 3U : 2U,
      .pDynamicStates = dynamicStates};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .stageCount = static_cast<uint32_t>(stages.all().size()),
                                          .pStages = stages.all().data(),
                                          .pVertexInputState = &vertexInput,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout,
                                          .renderPass = options.renderPass,
                                          .subpass = options.subpass};
  VkPipeline pipeline = VK_NULL_HANDLE;
  TRY(checkVulkan(vkCreateGraphicsPipelines(device, options.cache, 1, &info, nullptr, &pipeline),
                  "vkCreateGraphicsPipelines"));
  return pipeline;
}

}  // namespace

Result<Pipeline> Pipeline::create(VkDevice device, const ShaderReflection& shader, const Variant& variant,
                                  const PipelineOptions& options) {
  if (variant.vertex.empty()) {
    return fail({}, "pass {} of {} has no vertex stage, which a pipeline needs", variant.pass, shader.name);
  }
  auto handles = std::make_shared<Handles>(device);
  uint32_t lastSet = drawSet;
  for (const UsedResource& used : variant.resources) lastSet = std::max(lastSet, used.resource.set);
  for (uint32_t set = 0; set <= lastSet; ++set) {
    TRY_ASSIGN(handles->setLayouts.emplace_back(), createSetLayout(device, variant, set));
  }
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = lastSet + 1,
                                        .pSetLayouts = handles->setLayouts.data()};
  TRY(checkVulkan(vkCreatePipelineLayout(device, &info, nullptr, &handles->layout),
                  "vkCreatePipelineLayout"));
  TRY_ASSIGN(handles->pipeline, createPipeline(device, variant, shader.reversedZ, options, handles->layout));
  Pipeline pipeline;
  pipeline.handles_ = std::move(handles);
  return pipeline;
}

VkPipeline Pipeline::handle() const {
  return handles_->pipeline;
}

VkPipelineLayout Pipeline::layout() const {
  return handles_->layout;
}

const std::vector<VkDescriptorSetLayout>& Pipeline::setLayouts() const {
  return handles_->setLayouts;
}

}  // namespace shadetrim
