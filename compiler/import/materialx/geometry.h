#pragma once

#include "compiler/import/materialx/builder.h"

namespace shadetrim::mtlx {

/// What a port's `defaultgeomprop` names.
Result<Value> addDefaultGeometry(GraphBuilder& builder, const Element& port);

/// <geompropvalue> or <UsdPrimvarReader>: an attribute of the mesh if the name is a usual one for it, else a
/// material property.
Result<Value> addMeshProperty(GraphBuilder& builder, Call call);

}  // namespace shadetrim::mtlx
