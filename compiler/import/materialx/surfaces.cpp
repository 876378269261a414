#include "compiler/import/materialx/surfaces.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/import/materialx/overloads.h"
#include "compiler/import/materialx/shading.h"

namespace shadetrim::mtlx {
namespace {

/// Feeds the node `mx_layers` from a model's inputs. Whatever the model does not state has that node's
/// default.
class Layers {
 public:
  Layers(GraphBuilder& builder, const Call& model)
      : builder(builder), model(model), layers_{model.node, "multioutput"} {
    shading.options.specularWorkflow = true;
    shading.options.normalSpace = NormalSpace::World;
  }

  /// Whether the input is linked, or has another value than the one that switches its effect off.
  bool uses(const std::string& input, float off = 0) {
    known_.push_back(input);
    const Argument* argument = model.find(input);
    return argument && !isAll(argument->value, off);
  }

  /// Of an input that chooses the kind of surface.
  Result<float> mode(const std::string& input) {
    if (!uses(input)) return 0.0F;
    const Argument& argument = *model.find(input);
    if (argument.value.numbers.size() == 1) return argument.value.numbers[0];
    return fail(argument.port->where(), "{} must be one number, not computed by a node",
                argument.port->describe());
  }

  void map(const std::string& layer, const std::string& input, std::optional<float> fallback = {}) {
    known_.push_back(input);
    if (const Argument* argument = model.find(input)) {
      layers_.arguments.push_back({layer, argument->value, argument->port});
    } else if (fallback) {
      set(layer, uniformValue("float", *fallback));
    }
  }

  void set(const std::string& layer, Value value) {
    layers_.take(layer);
    layers_.arguments.push_back({layer, std::move(value), model.node});
  }

  /// Passes an input straight to an output of the graph.
  Result<> output(const std::string& name, const std::string& input, const std::string& type) {
    known_.push_back(input);
    const Argument* argument = model.find(input);
    if (!argument) return {};
    TRY(checkArgument(*argument, type));
    shading.outputs[name] = argument->value.feed;
    return {};
  }

  /// Exporters state (0, 0, 1) or zero for a normal that is not linked, and mean that of the mesh.
  Result<> outputNormal(const std::string& input) {
    if (!uses(input) || model.find(input)->value.numbers == std::vector<float>{0, 0, 1}) return {};
    return output("normal", input, "vector3");
  }

  /// Discards the pixels where the mask is under the threshold.
  Result<> cutOut(const std::string& mask, const std::string& threshold) {
    shading.options.alphaClip = true;
    TRY(output("alpha", mask, "float"));
    return output("alpha_clip_threshold", threshold, "float");
  }

  void ignore(std::string_view inputs) {
    for (std::string& input : splitWords(inputs)) known_.push_back(std::move(input));
  }

  bool lacks(const char* lobe, bool inUse) {
    if (inUse) lacking_.emplace_back(lobe);
    return inUse;
  }

  bool has(const std::string& layer) const { return layers_.find(layer) != nullptr; }

  Result<Value> finish() {
    TRY(model.allow(known_));
    SurfaceOptions& options = shading.options;
    const bool transmits = has("transmission");
    options.clearCoat = has("coat");
    options.preserveSpecular = transmits;
    options.castShadows = !transmits;
    if (transmits || has("opacity")) options.blend = Blend::Alpha;
    if (has("sheen") && shading.outputs.contains("normal"))
      set("normal", {"vector3", shading.outputs["normal"]});
    for (const auto& [flag, layer] : {std::pair("scatters", "subsurface"),
                                      {"coated", "coat_color"},
                                      {"fuzzy", "sheen"},
                                      {"transmits", "transmission"}}) {
      if (has(layer)) set(flag, textValue("string", "true", *model.node));
    }
    if (transmits && options.alphaClip) cutOutByOpacity();
    TRY_ASSIGN(const Outputs outputs, addOverload(builder, "layers", layers_));
    for (const auto& [name, value] : outputs) {
      const bool isIdle = (name.starts_with("coat") && !options.clearCoat) ||
                          (name == "emission" && !has("emission_color")) ||
                          (name == "alpha" && options.blend == Blend::Opaque);
      if (!isIdle) shading.outputs.emplace(name, value.feed);
    }
    warnOfLackingLobes(builder, *model.node, lacking_, transmits);
    return surfaceValue(std::move(shading));
  }

  GraphBuilder& builder;
  const Call& model;
  Shading shading;

 private:
  // Alpha must tell how much light passes, so the mask becomes an opacity of 0 or 1.
  void cutOutByOpacity() {
    const auto takeOutput = [&](const char* name, float usual) {
      const auto output = shading.outputs.extract(name);
      return output ? output.mapped() : scalarValue(usual);
    };
    const std::vector<Setting> sides = {{"value1", takeOutput("alpha", 1)},
                                        {"value2", takeOutput("alpha_clip_threshold", 0.5F)}};
    set("opacity", {"float", builder.addNode("mx_ifgreatereq:boolean", sides, *model.node)});
    shading.outputs["alpha_clip_threshold"] = scalarValue(0.00001F);
  }

  Call layers_;
  std::vector<std::string> known_;
  std::vector<std::string> lacking_;
};

/// A layer that is a weight and a colour. Its inputs count only if the weight is in use.
bool mapWeighted(Layers& layers, const std::string& layer, const std::string& weight,
                 const std::string& color, float usualColor = 1) {
  layers.ignore(color);
  if (!layers.uses(weight)) return false;
  layers.map(layer, weight);
  layers.map(layer + "_color", color, usualColor == 1 ? std::nullopt : std::optional(usualColor));
  return true;
}

void mapEmission(Layers& layers, const std::string& weight) {
  layers.ignore(weight + " emission_color");
  if (!layers.model.find(weight)) return;
  layers.map("emission_weight", weight);
  layers.map("emission_color", "emission_color", 1);
}

Result<> mapStandardSurface(Layers& layers) {
  const Element& node = *layers.model.node;
  const bool isFirstVersion = node.get("version") == "1.0.0" || node.get("nodedef").ends_with("_100");
  layers.map("base", "base", isFirstVersion ? 0.8F : 1);
  layers.map("color", "base_color", isFirstVersion ? 1 : 0.8F);
  layers.map("metalness", "metalness");
  layers.map("specular_weight", "specular");
  layers.map("specular_color", "specular_color");
  layers.map("roughness", "specular_roughness", 0.2F);
  layers.map("ior", "specular_IOR");
  const bool coated = mapWeighted(layers, "coat", "coat", "coat_color");
  layers.map("coat_roughness", "coat_roughness", coated ? std::optional(0.1F) : std::nullopt);
  mapEmission(layers, "emission");
  layers.lacks("transmission", mapWeighted(layers, "transmission", "transmission", "transmission_color"));
  layers.lacks("sheen", mapWeighted(layers, "sheen", "sheen", "sheen_color"));
  layers.lacks("subsurface", mapWeighted(layers, "subsurface", "subsurface", "subsurface_color"));
  layers.lacks("thin film", layers.uses("thin_film_thickness"));
  layers.lacks("anisotropy",
               layers.uses("specular_anisotropy") || (coated && layers.uses("coat_anisotropy")));
  if (layers.uses("opacity", 1)) {
    const Argument& opacity = *layers.model.find("opacity");
    TRY(checkArgument(opacity, "color3"));
    const PortValue color = GraphBuilder::spread(opacity.value, "color3").feed;
    layers.set("opacity",
               {"float", Wire{layers.builder.addNode("mx_luminance", {{"in", color}}, node).from, "", "x"}});
  }
  layers.ignore(
      "diffuse_roughness specular_rotation transmission_depth transmission_scatter "
      "transmission_scatter_anisotropy transmission_dispersion transmission_extra_roughness "
      "subsurface_radius subsurface_scale subsurface_anisotropy sheen_roughness coat_anisotropy "
      "coat_rotation coat_IOR coat_normal coat_affect_color coat_affect_roughness thin_film_IOR thin_walled "
      "tangent");
  return layers.outputNormal("normal");
}

Result<> mapOpenPbr(Layers& layers) {
  layers.map("base", "base_weight");
  layers.map("color", "base_color");
  layers.map("metalness", "base_metalness");
  layers.map("specular_weight", "specular_weight");
  layers.map("metal_weight", "specular_weight");
  layers.map("specular_color", "specular_color");
  layers.map("roughness", "specular_roughness", 0.3F);
  layers.map("ior", "specular_ior");
  const bool coated = mapWeighted(layers, "coat", "coat_weight", "coat_color");
  layers.map("coat_roughness", "coat_roughness");
  mapEmission(layers, "emission_luminance");
  layers.lacks("transmission",
               mapWeighted(layers, "transmission", "transmission_weight", "transmission_color"));
  layers.lacks("sheen", mapWeighted(layers, "sheen", "fuzz_weight", "fuzz_color"));
  layers.lacks("subsurface",
               mapWeighted(layers, "subsurface", "subsurface_weight", "subsurface_color", 0.8F));
  layers.lacks("thin film", layers.uses("thin_film_weight"));
  layers.lacks("anisotropy", layers.uses("specular_roughness_anisotropy") ||
                                 (coated && layers.uses("coat_roughness_anisotropy")));
  if (layers.uses("geometry_opacity", 1)) layers.map("opacity", "geometry_opacity");
  layers.ignore(
      "base_diffuse_roughness transmission_depth transmission_scatter transmission_scatter_anisotropy "
      "transmission_dispersion_scale transmission_dispersion_abbe_number subsurface_radius "
      "subsurface_radius_scale subsurface_scatter_anisotropy fuzz_roughness coat_roughness_anisotropy "
      "coat_ior coat_darkening thin_film_thickness thin_film_ior geometry_thin_walled geometry_coat_normal "
      "geometry_tangent geometry_coat_tangent");
  return layers.outputNormal("geometry_normal");
}

Result<> mapGltfPbr(Layers& layers) {
  layers.map("color", "base_color", 1);
  layers.map("metalness", "metallic", 1);
  layers.map("roughness", "roughness", 1);
  layers.map("specular_weight", "specular");
  layers.map("specular_color", "specular_color");
  layers.map("ior", "ior");
  if (layers.uses("clearcoat")) layers.map("coat", "clearcoat");
  layers.map("coat_roughness", "clearcoat_roughness");
  layers.map("emission_color", "emissive");
  layers.map("emission_weight", "emissive_strength");
  layers.lacks("transmission", mapWeighted(layers, "transmission", "transmission", "base_color"));
  if (layers.lacks("sheen", layers.uses("sheen_color"))) {
    layers.set("sheen", uniformValue("float", 1));
    layers.map("sheen_color", "sheen_color");
  }
  layers.lacks("thin film", layers.uses("iridescence"));
  layers.lacks("anisotropy", layers.uses("anisotropy_strength"));
  TRY_ASSIGN(const float alphaMode, layers.mode("alpha_mode"));
  if (alphaMode == 1) {
    TRY(layers.cutOut("alpha", "alpha_cutoff"));
  } else if (alphaMode == 2) {
    layers.map("opacity", "alpha", 1);
  } else if (alphaMode != 0) {
    const Element& port = *layers.model.find("alpha_mode")->port;
    return fail(port.where(), "{} must be 0 (opaque), 1 (mask) or 2 (blend)", port.describe());
  }
  layers.ignore(
      "alpha alpha_cutoff tangent iridescence_ior iridescence_thickness sheen_roughness clearcoat_normal "
      "thickness attenuation_distance attenuation_color anisotropy_rotation dispersion");
  // glTF has occlusion only as a map, and MaterialX gives the input no effect.
  if (layers.uses("occlusion") && layers.model.find("occlusion")->value.numbers.empty())
    TRY(layers.output("occlusion", "occlusion", "float"));
  return layers.outputNormal("normal");
}

Result<> mapUsdPreview(Layers& layers) {
  const Element& node = *layers.model.node;
  layers.map("color", "diffuseColor", 0.18F);
  layers.map("roughness", "roughness", 0.5F);
  layers.map("emission_color", "emissiveColor");
  TRY_ASSIGN(const float specularWorkflow, layers.mode("useSpecularWorkflow"));
  if (specularWorkflow == 0) {
    layers.map("metalness", "metallic");
    layers.map("ior", "ior");
  } else {
    layers.map("specular_color", "specularColor", 0);
    layers.set("ior", uniformValue("float", 0));  // reflects all, which leaves the colour to decide
  }
  if (layers.uses("clearcoat")) layers.map("coat", "clearcoat");
  layers.map("coat_roughness", "clearcoatRoughness",
             layers.has("coat") ? std::optional(0.01F) : std::nullopt);
  TRY_ASSIGN(const float presence, layers.mode("opacityMode"));
  if (layers.uses("opacityThreshold")) {
    TRY(layers.cutOut("opacity", "opacityThreshold"));
  } else if (layers.uses("opacity", 1) && presence == 0) {
    TRY(checkArgument(*layers.model.find("opacity"), "float"));
    layers.lacks("transmission", true);
    layers.set("transmission",
               {"float", layers.builder.addNode("mx_invert",
                                                {{"in", layers.model.find("opacity")->value.feed}}, node)});
  } else if (layers.uses("opacity", 1)) {
    layers.map("opacity", "opacity");
  }
  if (layers.uses("displacement")) {
    const Element& port = *layers.model.find("displacement")->port;
    warn(layers.builder.warnings, port.where(), "{} has no effect: the mesh is not displaced",
         port.describe());
  }
  layers.ignore("metallic ior specularColor opacity");
  TRY(layers.output("occlusion", "occlusion", "float"));
  TRY(layers.outputNormal("normal"));
  if (const auto normal = layers.shading.outputs.find("normal"); normal != layers.shading.outputs.end()) {
    normal->second = layers.builder.addNode("mx_tangent_normal", {{"in", normal->second}}, node);
  }
  return {};
}

Result<> mapDisney(Layers& layers) {
  const Element& node = *layers.model.node;
  constexpr float usualColor = 0.16F;
  layers.map("color", "baseColor", usualColor);
  layers.map("metalness", "metallic");
  layers.map("roughness", "roughness", 0.5F);
  layers.lacks("transmission", mapWeighted(layers, "transmission", "specTrans", "baseColor", usualColor));
  const bool fuzzy = layers.lacks("sheen", layers.uses("sheen"));
  layers.lacks("subsurface", mapWeighted(layers, "subsurface", "subsurface", "baseColor", usualColor));
  layers.lacks("anisotropy", layers.uses("anisotropic"));
  Call tints{&node, "multioutput"};
  for (const std::string& input :
       splitWords(fuzzy ? "baseColor specular specularTint sheenTint" : "baseColor specular specularTint")) {
    if (const Argument* argument = layers.model.find(input)) tints.arguments.push_back(*argument);
  }
  TRY_ASSIGN(const Outputs colors, addOverload(layers.builder, "disney_tints", tints));
  layers.set("specular_color", colors[0].second);
  layers.set("ior", uniformValue("float", 0));  // reflects all, which leaves the colour to decide
  if (fuzzy) {
    layers.map("sheen", "sheen");
    layers.set("sheen_color", colors[1].second);
  }
  if (layers.uses("clearcoat")) layers.map("coat", "clearcoat");
  if (const Argument* gloss = layers.model.find("clearcoatGloss"); gloss && layers.has("coat")) {
    TRY(checkArgument(*gloss, "float"));
    layers.set("coat_roughness",
               {"float", layers.builder.addNode("mx_invert", {{"in", gloss->value.feed}}, node)});
  }
  layers.ignore("specular specularTint sheenTint clearcoatGloss ior subsurfaceDistance");
  return {};
}

Result<Value> addUnlitModel(GraphBuilder& builder, Call call) {
  const auto isOff = [&](const char* input, float off) {
    return !call.find(input) || isAll(call.find(input)->value, off);
  };
  const bool blends = !isOff("opacity", 1) || !isOff("transmission", 0);
  call.type = "multioutput";
  if (!blends) {
    for (const char* idle : {"opacity", "transmission", "transmission_color"}) call.take(idle);
  }
  TRY_ASSIGN(const Outputs outputs, addOverload(builder, "unlit_layers", call));
  Shading shading{{.surface = Surface::Unlit, .blend = blends ? Blend::Alpha : Blend::Opaque}};
  for (const auto& [name, value] : outputs) {
    if (blends || name != "alpha") shading.outputs[name] = value.feed;
  }
  return surfaceValue(std::move(shading));
}

}  // namespace

std::vector<std::string> surfaceModelNames() {
  return {"standard_surface",  "open_pbr_surface",  "gltf_pbr",
          "UsdPreviewSurface", "disney_principled", "surface_unlit"};
}

bool isSurfaceModel(const std::string& name) {
  static const std::vector<std::string> names = surfaceModelNames();
  return std::ranges::count(names, name) > 0;
}

Result<Value> addSurfaceModel(GraphBuilder& builder, const Call& call) {
  const std::string& model = call.node->tag();
  if (model == "surface_unlit") return addUnlitModel(builder, call);
  Layers layers(builder, call);
  TRY(model == "standard_surface"    ? mapStandardSurface(layers)
      : model == "open_pbr_surface"  ? mapOpenPbr(layers)
      : model == "gltf_pbr"          ? mapGltfPbr(layers)
      : model == "disney_principled" ? mapDisney(layers)
                                     : mapUsdPreview(layers));
  return layers.finish();
}

}  // namespace shadetrim::mtlx
