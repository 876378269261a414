#pragma once

#include "compiler/import/materialx/builder.h"

// MaterialX's node X is the catalogue's `mx_X`, or one of its overloads `mx_X:...`.
namespace shadetrim::mtlx {

/// The one named for the type comes first.
std::vector<const NodeDefinition*> overloadsOf(const Catalogue& catalogue, const std::string& name,
                                               const std::string& type);

/// The names of a definition's inputs and options.
std::vector<std::string> settingNamesOf(const NodeDefinition& definition);

/// Adds the first overload of `mx_<name>` that takes the call's arguments and gives its type.
Result<Outputs> addOverload(GraphBuilder& builder, const std::string& name, const Call& call);

/// Fails unless the argument has as many components as the type, or is a scalar to fill it with.
Result<> checkArgument(const Argument& argument, const std::string& type);

}  // namespace shadetrim::mtlx
