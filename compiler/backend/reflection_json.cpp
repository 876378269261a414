#include "compiler/backend/reflection_json.h"

#include <array>

namespace shadetrim {
namespace {

template <class Enum, size_t Size>
const char* nameIn(const std::array<const char*, Size>& names, Enum value) {
  return names[static_cast<size_t>(value)];
}

const char* scalarName(ScalarType type) {
  return nameIn(std::array{"float", "int", "uint"}, type);
}

const char* blendName(BlendFactor factor) {
  return nameIn(std::array{"zero", "one", "src_color", "one_minus_src_color", "dst_color",
                           "one_minus_dst_color", "src_alpha", "one_minus_src_alpha", "dst_alpha",
                           "one_minus_dst_alpha", "src_alpha_saturate"},
                factor);
}

Json::Value describeItem(float number) {
  return number;
}

template <class Item>
Json::Value describeEach(const std::vector<Item>& items);

Json::Value describeItem(const BufferMember& member) {
  Json::Value json;
  json["name"] = member.name;
  json["type"] = scalarName(member.type);
  json["rows"] = member.rows;
  json["columns"] = member.columns;
  json["offset"] = member.offset;
  if (member.arrayStride != 0) {
    json["array_length"] = member.arrayLength;
    json["array_stride"] = member.arrayStride;
  }
  if (member.matrixStride != 0) {
    json["matrix_stride"] = member.matrixStride;
    json["row_major"] = member.rowMajor;
  }
  return json;
}

Json::Value describeItem(const Resource& resource) {
  Json::Value json;
  json["name"] = resource.name;
  json["kind"] = nameOf(resource.kind);
  json["set"] = resource.set;
  json["binding"] = resource.binding;
  json["count"] = resource.count;
  if (resource.kind == ResourceKind::UniformBuffer || resource.kind == ResourceKind::StorageBuffer) {
    json["size"] = resource.size;
    json["members"] = describeEach(resource.members);
  } else {
    json["comparison"] = resource.comparison;
  }
  if (resource.shape != TextureShape::None) {
    json["shape"] = nameIn(std::array{"", "2d", "2d_array", "3d", "cube", "cube_array"}, resource.shape);
    json["type"] = scalarName(resource.texelType);
  }
  return json;
}

Json::Value describeItem(const Property& property) {
  Json::Value json;
  json["name"] = property.name;
  json["label"] = property.label;
  json["type"] =
      nameIn(std::array{"float", "int", "bool", "vector2", "vector3", "vector4", "color", "matrix2",
                        "matrix3", "matrix4", "texture2d", "texture2d_array", "texture3d", "cubemap"},
             property.type);
  json["default"] = property.type >= PropertyType::Texture2D ? Json::Value(property.defaultTexture)
                                                             : describeEach(property.value);
  if (!property.range.empty()) json["range"] = describeEach(property.range);
  if (property.hdr) json["hdr"] = true;
  if (!property.imagePath.empty()) json["image"] = property.imagePath;
  if (!property.colorSpace.empty()) json["color_space"] = property.colorSpace;
  return json;
}

Json::Value describeItem(const VertexInput& input) {
  Json::Value json;
  json["semantic"] = input.semantic;
  json["location"] = input.location;
  json["type"] = scalarName(input.type);
  json["components"] = input.components;
  return json;
}

Json::Value describeItem(const Varying& varying) {
  return describeItem(VertexInput{varying.semantic, varying.location, varying.type, varying.components});
}

Json::Value describeItem(const RenderState& state) {
  Json::Value json;
  json["cull"] = nameIn(std::array{"off", "front", "back"}, state.cull);
  json["depth_test"] = nameIn(
      std::array{"never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal", "always"},
      state.depthTest);
  json["depth_write"] = state.depthWrite;
  json["source_color"] = blendName(state.sourceColor);
  json["destination_color"] = blendName(state.destinationColor);
  json["source_alpha"] = blendName(state.sourceAlpha);
  json["destination_alpha"] = blendName(state.destinationAlpha);
  json["color_mask"] = state.colorMask;
  json["once_per_pixel"] = state.oncePerPixel;
  json["queue"] = state.queue;
  return json;
}

Json::Value describeItem(const KeywordRenderState& replaced) {
  Json::Value json = describeItem(replaced.state);
  json["keyword"] = replaced.keyword;
  return json;
}

Json::Value describeItem(const Keyword& keyword) {
  Json::Value json;
  json["name"] = keyword.name;
  json["form"] = nameIn(std::array{"variant", "specialization_constant", "uniform_branch"}, keyword.form);
  return json;
}

Json::Value describeItem(const PassReflection& pass) {
  Json::Value json;
  json["name"] = pass.name;
  json["light_mode"] = pass.lightMode;
  json["keywords"] = describeEach(pass.keywords);
  json["vertex_inputs"] = describeEach(pass.vertexInputs);
  json["varyings"] = describeEach(pass.varyings);
  json["render_state"] = describeItem(pass.state);
  json["keyword_render_states"] = describeEach(pass.keywordStates);
  return json;
}

template <class Item>
Json::Value describeEach(const std::vector<Item>& items) {
  Json::Value list(Json::arrayValue);
  for (const Item& item : items) list.append(describeItem(item));
  return list;
}

}  // namespace

Json::Value describeReflection(const ShaderReflection& reflection) {
  Json::Value json;
  json["name"] = reflection.name;
  json["reversed_z"] = reflection.reversedZ;
  json["half_arithmetic"] = reflection.halfArithmetic;
  json["properties"] = describeEach(reflection.properties);
  json["resources"] = describeEach(reflection.resources);
  json["passes"] = describeEach(reflection.passes);
  return json;
}

const char* nameOf(Stage stage) {
  return nameIn(std::array{"vertex", "fragment"}, stage);
}

const char* nameOf(ResourceKind kind) {
  return nameIn(std::array{"uniform_buffer", "storage_buffer", "texture", "sampler", "texture_with_sampler"},
                kind);
}

}  // namespace shadetrim
