#include "compiler/import/materialx/standard_nodes.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/import/materialx/closures.h"
#include "compiler/import/materialx/geometry.h"
#include "compiler/import/materialx/images.h"
#include "compiler/import/materialx/overloads.h"
#include "compiler/import/materialx/shading.h"
#include "compiler/import/materialx/surfaces.h"

namespace shadetrim::mtlx {
namespace {

constexpr std::string_view conversionSuffix = "_to_lin_rec709";

Result<Value> passOn(const Call& call, const char* input) {
  if (const Argument* argument = call.find(input)) {
    TRY(checkArgument(*argument, call.type));
    Value value = GraphBuilder::spread(argument->value, call.type);
    value.type = call.type;
    return value;
  }
  if (componentsOf(call.type) > 0) return uniformValue(call.type, isMatrixType(call.type) ? 1 : 0);
  if (call.type == "surfaceshader")
    return surfaceValue({{.surface = Surface::Unlit}, {{"base_color", scalarValue(0)}}});
  if (call.type == "string" || call.type == "filename") return textValue(call.type, "", *call.node);
  return call.wrongType();
}

Result<Value> addConstant(GraphBuilder&, Call call) {
  TRY(call.allow({"value"}));
  return passOn(call, "value");
}

Result<Value> addDot(GraphBuilder&, Call call) {
  TRY(call.allow({"in", "note"}));
  return passOn(call, "in");
}

Result<Value> addBlur(GraphBuilder& builder, Call call) {
  TRY(call.allow({"in", "size", "filtertype"}));
  if (const Argument* size = call.find("size"); size && !isAll(size->value, 0)) {
    warn(builder.warnings, call.node->where(), "{} passes its input on unblurred", call.node->describe());
  }
  return passOn(call, "in");
}

Result<Value> pickAs(GraphBuilder& builder, const Value& value, const std::string& channels,
                     const Call& call) {
  if (channels.size() != componentsOf(call.type)) return call.wrongType();
  TRY_ASSIGN(Value picked, builder.pick(value, channels, *call.node));
  picked.type = call.type;
  return picked;
}

// Cuts, or pads with z = 0 and w = 1; a scalar fills every component.
Result<Value> convertTo(GraphBuilder& builder, const Value& value, const Call& call) {
  const size_t present = componentsOf(value.type);
  std::string channels;
  for (size_t i = 0; i < std::min<size_t>(componentsOf(call.type), 4); ++i) {
    channels += present == 1 ? 'x' : (i < present ? "xyzw" : "0001")[i];
  }
  return channels.empty() ? call.wrongType() : pickAs(builder, value, channels, call);
}

Result<Value> addConvert(GraphBuilder& builder, Call call) {
  TRY(call.allow({"in"}));
  const Value in = call.find("in") ? call.find("in")->value : uniformValue("float", 0);
  if (call.type == "boolean" && componentsOf(in.type) == 1) {
    return Value{call.type,
                 builder.addNode("mx_not", {{"in", builder.addNode("mx_not", {{"in", in.feed}}, *call.node)}},
                                 *call.node)};
  }
  if (call.type != "surfaceshader") return convertTo(builder, in, call);
  TRY_ASSIGN(Value surface, addUnlitView(builder, in, *call.node));
  if (componentsOf(in.type) != 4) return surface;
  Shading shading = *surface.shading;
  TRY_ASSIGN(const Value alpha, builder.pick(in, "w", *call.node));
  shading.options.blend = Blend::Alpha;
  shading.outputs["alpha"] = alpha.feed;
  return surfaceValue(std::move(shading));
}

Result<Value> addSwizzle(GraphBuilder& builder, Call call) {
  TRY(call.allow({"in", "channels"}));
  const Value in = call.find("in") ? call.find("in")->value : uniformValue("vector4", 0);
  const Argument* stated = call.find("channels");
  if (!stated)
    return pickAs(builder, in, std::string(std::clamp<size_t>(componentsOf(call.type), 1, 4), 'x'), call);
  TRY_ASSIGN(const std::string channels, readChannels(stated->value.text(), *stated->port));
  return pickAs(builder, in, channels, call);
}

// The catalogue has only the widest form of these.
Result<Value> addCutToType(GraphBuilder& builder, Call call) {
  Call widest = call;
  widest.type = call.node->tag() == "geomcolor" ? "color4" : "vector3";
  // A single Worley number in the solid style is not the first of three.
  if (call.node->tag().starts_with("worley") && call.type == "float") widest.type = call.type;
  TRY_ASSIGN(const Outputs outputs, addOverload(builder, call.node->tag(), widest));
  return convertTo(builder, outputs[0].second, call);
}

Result<Value> addColorSpaceNode(GraphBuilder& builder, const Call& call) {
  const std::string& name = call.node->tag();
  TRY(call.allow({"in"}));
  if (!isColorType(call.type)) return call.wrongType();
  TRY_ASSIGN(const ColorSpace space,
             readColorSpace(name.substr(0, name.size() - conversionSuffix.size()), *call.node));
  TRY_ASSIGN(const Value color, passOn(call, "in"));
  return addColorConversion(builder, color, space, *call.node);
}

Result<Value> addMaterial(GraphBuilder& builder, Call call) {
  TRY(call.allow({"surfaceshader", "backsurfaceshader", "displacementshader"}));
  if (!call.find("surfaceshader")) {
    warn(builder.warnings, call.node->where(), "{} has no surface shader, and is drawn black",
         call.node->describe());
  }
  call.type = "surfaceshader";
  TRY_ASSIGN(Value material, passOn(call, "surfaceshader"));
  material.type = "material";
  return material;
}

using Translation = Result<Value> (*)(GraphBuilder&, Call);

// The nodes that are more than their definition in the catalogue.
const std::map<std::string, Translation>& specialNodes() {
  static const std::map<std::string, Translation> nodes = {{"constant", addConstant},
                                                           {"dot", addDot},
                                                           {"blur", addBlur},
                                                           {"convert", addConvert},
                                                           {"swizzle", addSwizzle},
                                                           {"texcoord", addCutToType},
                                                           {"geomcolor", addCutToType},
                                                           {"worleynoise2d", addCutToType},
                                                           {"worleynoise3d", addCutToType},
                                                           {"geompropvalue", addMeshProperty},
                                                           {"geompropvalueuniform", addMeshProperty},
                                                           {"UsdPrimvarReader", addMeshProperty},
                                                           {"surfacematerial", addMaterial}};
  return nodes;
}

bool isImageNode(const std::string& name) {
  static const std::vector<std::string> names = imageNodeNames();
  return std::ranges::count(names, name) > 0;
}

// The catalogue's other `mx_` nodes are steps of the importer, and have an underscore to show it.
bool isNodeOfLibrary(const std::string& name) {
  static const std::set<std::string> withUnderscores = {
      "ramp_gradient",        "artistic_ior",          "gooch_shade",        "roughness_dual",
      "roughness_anisotropy", "glossiness_anisotropy", "open_pbr_anisotropy"};
  return withUnderscores.contains(name) || name.find_first_of("_:") == std::string::npos;
}

/// Why shadetrim lacks a node that MaterialX's libraries have, or once had. Null for any other name.
const char* whyUnsupported(const std::string& name) {
  static const std::pair<const char*, const char*> groups[] = {
      {"chiang_hair_bsdf chiang_hair_roughness chiang_hair_absorption_from_color "
       "deon_hair_absorption_from_melanin",
       "the lit surface has no model of hair"},
      {"volume volumematerial", "only surfaces are drawn, not volumes"},
      {"displacement", "the mesh is not displaced"},
      {"light point_light spot_light directional_light conical_edf measured_edf",
       "lights belong to the scene, not to a material"},
      {"LamaAdd LamaConductor LamaDielectric LamaDiffuse LamaEmission LamaGeneralizedSchlick LamaIridescence "
       "LamaLayer LamaMix LamaSSS LamaSheen LamaSurface LamaTranslucent "
       "open_pbr_surface_to_standard_surface standard_surface_to_UsdPreviewSurface "
       "standard_surface_to_gltf_pbr standard_surface_to_open_pbr_surface",
       "its definition is not built in; <xi:include> the file of MaterialX's library that has it"},
      {"ambientocclusion arrayappend curveadjust curvelookup curveinversecubic curveuniformcubic "
       "curveuniformlinear backfacing thin_surface triplanarblend",
       "shadetrim has no code for it"}};
  for (const auto& [names, reason] : groups) {
    if (std::ranges::count(splitWords(names), name) > 0) return reason;
  }
  return nullptr;
}

Result<> checkExtractIndex(const Call& call) {
  const Argument* in = call.find("in");
  const Argument* index = call.find("index");
  if (!in || !index || index->value.numbers.empty()) return {};
  const size_t components = componentsOf(in->value.type);
  const size_t count = components == 9 ? 3 : std::min<size_t>(components, 4);
  if (index->value.numbers[0] >= 0 && index->value.numbers[0] < static_cast<float>(count)) return {};
  return fail(index->port->where(), "{} is {}, which a {} lacks", index->port->describe(),
              index->value.numbers[0], in->value.type);
}

Result<Value> addValueNode(GraphBuilder& builder, Call call) {
  const std::string& name = call.node->tag();
  if (isSurfaceModel(name)) return addSurfaceModel(builder, call);
  if (name == "mix") return addSurfaceMix(builder, call);
  if (name.ends_with(conversionSuffix)) return addColorSpaceNode(builder, call);
  return specialNodes().at(name)(builder, std::move(call));
}

}  // namespace

Result<> checkNodeIsKnown(const Document& document, const Catalogue& catalogue, const Element& node) {
  const std::string& name = node.tag();
  if (specialNodes().contains(name) || isImageNode(name) || isSurfaceModel(name) || isClosureNode(name) ||
      name.ends_with(conversionSuffix) || (isNodeOfLibrary(name) && catalogue.nodes.contains("mx_" + name))) {
    return {};
  }
  TRY_ASSIGN(const OwnDefinition own, findOwnDefinition(document, node));
  if (own.graph) return {};
  TRY(own.mismatch);
  if (document.definitionsOfNode.contains(withoutNamespace(name))) {
    return fail(node.where(), "{} has a <nodedef>, but no <nodegraph> implements it; source code is not read",
                node.describe());
  }
  if (const char* reason = whyUnsupported(name))
    return fail(node.where(), "{} is a node of MaterialX's library that is unsupported: {}", node.describe(),
                reason);
  std::vector<std::string> known = surfaceModelNames();
  for (std::string& each : closureNodeNames()) known.push_back(std::move(each));
  for (std::string& each : imageNodeNames()) known.push_back(std::move(each));
  for (const auto& [each, translation] : specialNodes()) known.push_back(each);
  for (const auto& [each, definition] : document.definitionsOfNode) known.push_back(each);
  for (const auto& [each, definition] : catalogue.nodes) {
    if (each.starts_with("mx_") && isNodeOfLibrary(each.substr(3))) known.push_back(each.substr(3));
  }
  return fail(node.where(), "{} is an unknown node: neither shadetrim nor the document defines it{}",
              node.describe(), didYouMean(name, known));
}

Result<Outputs> addStandardNode(GraphBuilder& builder, Call call) {
  const std::string& name = call.node->tag();
  if (isImageNode(name)) return addImageNode(builder, std::move(call));
  if (isClosureNode(name) ||
      (isClosureType(call.type) && (name == "mix" || name == "add" || name == "multiply"))) {
    TRY_ASSIGN(Value value, addClosureNode(builder, std::move(call)));
    return Outputs{{"out", std::move(value)}};
  }
  if (specialNodes().contains(name) || isSurfaceModel(name) || name.ends_with(conversionSuffix) ||
      (name == "mix" && call.type == "surfaceshader")) {
    TRY_ASSIGN(Value value, addValueNode(builder, std::move(call)));
    return Outputs{{"out", std::move(value)}};
  }
  if (name == "extract" && call.type == "vector4") call.assume("in", uniformValue("matrix44", 0));
  if (name == "extract") TRY(checkExtractIndex(call));
  if (name == "ifequal" && call.type == "boolean" &&
      !(call.find("value2") && call.find("value2")->value.type == "boolean")) {
    call.assume("value1", uniformValue("float", 1));
  }
  if (name == "randomfloat" && call.find("in") && call.find("in")->value.type == "integer")
    call.assume("whole", textValue("string", "true", *call.node));
  if (name == "atan2") {  // as 1.38 names them
    call.rename("in1", "iny");
    call.rename("in2", "inx");
  }
  call.rename("type", "kind");  // in a graph, `type` is the node's own attribute
  return addOverload(builder, name, call);
}

}  // namespace shadetrim::mtlx
