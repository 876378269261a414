#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "base/formats/xml.h"
#include "compiler/graph/graph.h"

// How the XML spells enumerations, each in the order of its type. The reader and the writer share them.
namespace shadetrim::xml_names {

using Names = std::vector<std::string>;

inline const Names precisions = {"graph", "single", "half"};
inline const Names surfaces = {"lit",        "simple_lit",   "unlit",
                               "sprite_lit", "sprite_unlit", "sprite_custom_lit",
                               "fullscreen", "decal",        "canvas"};
inline const Names blends = {"opaque", "alpha", "premultiply", "additive", "multiply"};
inline const Names cullModes = {"off", "front", "back"};
inline const Names depthWrites = {"auto", "on", "off"};
inline const Names comparisons = {"never",   "less",      "equal",         "less_equal",
                                  "greater", "not_equal", "greater_equal", "always"};
inline const Names blendFactors = {"zero",
                                   "one",
                                   "src_color",
                                   "one_minus_src_color",
                                   "dst_color",
                                   "one_minus_dst_color",
                                   "src_alpha",
                                   "one_minus_src_alpha",
                                   "dst_alpha",
                                   "one_minus_dst_alpha",
                                   "src_alpha_saturate"};
inline const Names blendOps = {"add", "subtract", "reverse_subtract", "min", "max"};
inline const Names stencilOps = {
    "keep",   "zero",           "replace",       "increment_saturate", "decrement_saturate",
    "invert", "increment_wrap", "decrement_wrap"};
inline const Names normalSpaces = {"tangent", "object", "world"};
inline const Names keywordKinds = {"multi_compile", "shader_feature", "dynamic_branch", "predefined"};
inline const Names stages = {"vertex", "fragment", "all"};
inline const Names propertyTypes = {
    "float",   "int",     "bool",    "vector2",   "vector3",         "vector4",   "color",
    "matrix2", "matrix3", "matrix4", "texture2d", "texture2d_array", "texture3d", "cubemap"};

/// Leaves `value` as it is if the attribute is absent.
template <class Enum>
Result<> readEnum(const XmlElement& element, const char* attribute, const Names& names, Enum& value) {
  TRY_ASSIGN(const size_t index, element.choice(attribute, names, static_cast<size_t>(value)));
  value = static_cast<Enum>(index);
  return {};
}

/// Writes nothing for the `usual` value.
template <class Enum>
void writeEnum(XmlElement& element, const char* attribute, const Names& names, Enum value, Enum usual) {
  if (value != usual) element.attributes.emplace_back(attribute, names[static_cast<size_t>(value)]);
}

struct SurfaceFlag {
  const char* name;
  bool SurfaceOptions::* member;
};

inline constexpr SurfaceFlag surfaceFlags[] = {
    {"alpha_clip", &SurfaceOptions::alphaClip},
    {"specular_workflow", &SurfaceOptions::specularWorkflow},
    {"clear_coat", &SurfaceOptions::clearCoat},
    {"preserve_specular", &SurfaceOptions::preserveSpecular},
    {"cast_shadows", &SurfaceOptions::castShadows},
    {"receive_shadows", &SurfaceOptions::receiveShadows},
    {"planar_shadow", &SurfaceOptions::planarShadow},
    {"lod_crossfade", &SurfaceOptions::lodCrossFade},
    {"material_override", &SurfaceOptions::materialOverride},
    {"sprite_tint", &SurfaceOptions::spriteTint},
    {"keywords_in_every_pass", &SurfaceOptions::keywordsInEveryPass},
    {"motion_vectors", &SurfaceOptions::motionVectors},
    {"motion_from_time", &SurfaceOptions::motionFromTime},
    {"motion_from_velocity", &SurfaceOptions::motionFromVelocity},
    {"decal_color", &SurfaceOptions::decalColor},
    {"decal_normal", &SurfaceOptions::decalNormal},
    {"decal_material", &SurfaceOptions::decalMaterial},
    {"decal_emission", &SurfaceOptions::decalEmission},
    {"decal_angle_fade", &SurfaceOptions::decalAngleFade}};

}  // namespace shadetrim::xml_names
