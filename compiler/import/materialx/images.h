#pragma once

#include "compiler/import/materialx/builder.h"
#include "compiler/import/materialx/color_space.h"

namespace shadetrim::mtlx {

/// The nodes that read image files.
std::vector<std::string> imageNodeNames();
Result<Outputs> addImageNode(GraphBuilder& builder, Call call);

/// The colour in linear Rec. 709, converted by the shader.
Value addColorConversion(GraphBuilder& builder, const Value& color, const ColorSpace& space,
                         const Element& origin);

}  // namespace shadetrim::mtlx
