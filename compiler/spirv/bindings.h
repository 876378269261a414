#pragma once

#include "compiler/spirv/locations.h"

// The source's own word decides a binding. The others are ours to assign, the same in all stages and
// variants.
namespace shadetrim {

/// Adds the resources that `assigned` lacks. A register gives its place through `shifts`, and the fragment
/// stage's shift applies unless it is among `ofVertexStage`. Binding 0 of the material set is what a resource
/// has when its source names none; it then takes a free one.
Result<> assignBindings(std::vector<Resource> wanted, std::vector<Resource>& assigned,
                        const std::string& file, const RegisterShifts& shifts = {},
                        std::span<const Resource> ofVertexStage = {});

/// The module with the assigned bindings, locations and ids of constants. It keeps its names and lines.
Words applyBindingsWithNames(std::span<const uint32_t> words, const Interface& interface, Language language,
                             const std::vector<Resource>& resources, const PassReflection& pass);

/// Leaves only the names that tell apart resources at one binding; see ProgramScanner.
Words withoutDebugInfo(std::span<const uint32_t> words);

/// Both of those.
Words applyBindings(std::span<const uint32_t> words, const Interface& interface, Language language,
                    const std::vector<Resource>& resources, const PassReflection& pass);

}  // namespace shadetrim
