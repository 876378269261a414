#include "runtime/pack/specializer/capabilities.h"

#include "runtime/pack/spirv_words.h"

namespace shadetrim {
namespace {

enum Need : uint16_t {
  NeedImageQuery = 1 << 0,
  NeedDerivativeControl = 1 << 1,
  NeedClipDistance = 1 << 2,
  NeedCullDistance = 1 << 3,
  NeedLayer = 1 << 4,
  NeedPrimitiveId = 1 << 5,
  NeedViewIndex = 1 << 6,
  NeedDepth = 1 << 7,
  NeedAnything = UINT16_MAX,
};

uint16_t needsOfBuiltIn(uint32_t builtIn) {
  switch (builtIn) {
    case SpvBuiltInClipDistance: return NeedClipDistance;
    case SpvBuiltInCullDistance: return NeedCullDistance;
    case SpvBuiltInLayer:
    case SpvBuiltInViewportIndex: return NeedLayer;
    case SpvBuiltInPrimitiveId: return NeedPrimitiveId;
    case SpvBuiltInViewIndex: return NeedViewIndex;
    case SpvBuiltInFragDepth: return NeedDepth;
    default: return 0;
  }
}

uint16_t needsServedBy(std::span<const uint32_t> instruction) {
  if ((instruction[0] & SpvOpCodeMask) == SpvOpExtension) {
    const std::string_view name = literalString(instruction.subspan(1));
    if (name == "SPV_EXT_shader_viewport_index_layer") return NeedLayer;
    return name == "SPV_KHR_multiview" ? NeedViewIndex : NeedAnything;
  }
  switch (instruction[1]) {
    case SpvCapabilityImageQuery: return NeedImageQuery;
    case SpvCapabilityDerivativeControl: return NeedDerivativeControl;
    case SpvCapabilityClipDistance: return NeedClipDistance;
    case SpvCapabilityCullDistance: return NeedCullDistance;
    case SpvCapabilityShaderViewportIndexLayerEXT:
    case SpvCapabilityMultiViewport: return NeedLayer;
    case SpvCapabilityGeometry: return NeedLayer | NeedPrimitiveId;
    case SpvCapabilityMultiView: return NeedViewIndex;
    default: return NeedAnything;
  }
}

}  // namespace

uint16_t needsOfOpcode(uint32_t op) {
  if (op >= SpvOpImageQueryFormat && op <= SpvOpImageQuerySamples) return NeedImageQuery;
  return op >= SpvOpDPdxFine && op <= SpvOpFwidthCoarse ? NeedDerivativeControl : 0;
}

uint16_t needsOfDecoration(std::span<const uint32_t> decorationAndOperands) {
  const bool isBuiltIn =
      decorationAndOperands.size() == 2 && decorationAndOperands[0] == SpvDecorationBuiltIn;
  return isBuiltIn ? needsOfBuiltIn(decorationAndOperands[1]) : 0;
}

bool isDeclarationNeeded(std::span<const uint32_t> instruction, uint16_t needs) {
  const uint16_t served = needsServedBy(instruction);
  return served == NeedAnything || (served & needs) != 0;
}

bool isExecutionModeNeeded(uint32_t mode, uint16_t needs) {
  const bool isAboutDepth = mode == SpvExecutionModeDepthReplacing || mode == SpvExecutionModeDepthGreater ||
                            mode == SpvExecutionModeDepthLess || mode == SpvExecutionModeDepthUnchanged;
  return !isAboutDepth || (needs & NeedDepth) != 0;
}

}  // namespace shadetrim
