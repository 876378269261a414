#include "compiler/import/materialx/closures.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "compiler/import/materialx/overloads.h"
#include "compiler/import/materialx/shading.h"

namespace shadetrim::mtlx {
namespace {

struct BsdfKind {
  std::string name;
  std::string lobes;    // the catalogue's node that gives them; empty if the lit surface has nothing like it
  std::string ignored;  // inputs that have no effect
  std::string lacking;  // what the warning calls it, if it is only approximated
};

const std::vector<BsdfKind>& bsdfKinds() {
  static const std::string glossy = "tangent distribution retroreflective thinfilm_ior ";
  static const std::vector<BsdfKind> kinds = {
      {"oren_nayar_diffuse_bsdf", "diffuse_lobe", "roughness energy_compensation"},
      {"burley_diffuse_bsdf", "diffuse_lobe", "roughness"},
      {"subsurface_bsdf", "diffuse_lobe", "radius anisotropy", "subsurface"},
      {"translucent_bsdf", "diffuse_lobe", "", "translucency"},
      {"sheen_bsdf", "sheen_lobe", "roughness mode", "sheen"},
      {"dielectric_bsdf", "dielectric_lobe", glossy},
      {"conductor_bsdf", "conductor_lobe", glossy},
      {"generalized_schlick_bsdf", "schlick_lobe", glossy + "color82 color90 exponent"},
      {"thin_film_bsdf", "", "", "thin film"},
      {"absorption_vdf", "", "", "volume"},
      {"anisotropic_vdf", "", "", "volume"}};
  return kinds;
}

class ClosureNode {
 public:
  ClosureNode(GraphBuilder& builder, Call call) : builder_(builder), call_(std::move(call)) {}

  Result<Value> add() {
    const std::string& name = call_.node->tag();
    if (name == "surface") return addSurface();
    const std::string ownType = toUpper(name.substr(name.rfind('_') + 1));
    if (isClosureType(ownType) ? call_.type != ownType : !isClosureType(call_.type)) return call_.wrongType();
    TRY_ASSIGN(Closure closure, closureOf(name));
    return Value{.type = call_.type, .closure = std::make_shared<Closure>(std::move(closure))};
  }

 private:
  Result<Closure> closureOf(const std::string& name) {
    if (name == "mix") return mix();
    if (name == "add") return sum();
    if (name == "multiply") return multiply();
    if (name == "layer") return layer();
    if (name == "uniform_edf") return uniformEdf();
    if (name == "generalized_schlick_edf") return schlickEdf();
    return bsdf(bsdfKinds()[*findNamed(bsdfKinds(), name)]);
  }

  /// An input that is not linked has no lobes.
  Result<Closure> takeClosure(const char* input, const std::string& type) {
    const std::optional<Argument> argument = call_.take(input);
    if (!argument) return Closure();
    TRY(checkArgument(*argument, type));
    return argument->value.closure ? *argument->value.closure : Closure();
  }

  Result<Value> takeNumbers(const char* input, const std::string& type, float usual) {
    const std::optional<Argument> argument = call_.take(input);
    if (!argument) return uniformValue("float", usual);
    TRY(checkArgument(*argument, type));
    return argument->value;
  }

  Wire compute(const char* type, const PortValue& first, const PortValue& second) {
    return builder_.addNode(type, {{"in1", first}, {"in2", second}}, *call_.node);
  }

  Wire complement(const PortValue& value) {
    return builder_.addNode("mx_invert", {{"in", value}}, *call_.node);
  }

  Closure scaled(Closure closure, const PortValue& factor) {
    for (auto& [name, lobe] : closure.lobes) lobe = compute("mx_multiply", lobe, factor);
    return closure;
  }

  Closure added(Closure closure, const Closure& other) {
    for (const auto& [name, lobe] : other.lobes) {
      const auto [entry, isNew] = closure.lobes.emplace(name, lobe);
      if (!isNew) entry->second = compute("mx_add", entry->second, lobe);
    }
    if (!isSet(closure.normal)) closure.normal = other.normal;
    closure.lacking.insert(other.lacking.begin(), other.lacking.end());
    closure.isOpaque |= other.isOpaque;
    return closure;
  }

  /// What has no weight must not make the surface transparent, nor cause a warning.
  static void switchOff(Closure& closure) {
    closure.lobes.erase("transmitted");
    closure.lacking.clear();
  }

  Result<Closure> bsdf(const BsdfKind& kind) {
    Closure closure{.isOpaque = kind.lobes == "diffuse_lobe" || kind.lobes == "conductor_lobe"};
    if (!kind.lacking.empty()) closure.lacking.insert(kind.lacking);
    if (kind.lobes.empty()) return closure;
    for (const std::string& input : splitWords(kind.ignored)) call_.take(input);
    if (const auto film = call_.take("thinfilm_thickness"); film && !isAll(film->value, 0))
      closure.lacking.insert("thin film");
    TRY_ASSIGN(const Value normal, takeNumbers("normal", "vector3", 0));
    if (!isAll(normal, 0) && normal.numbers != std::vector<float>{0, 0, 1}) closure.normal = normal.feed;
    if (const Argument* widths = call_.find("roughness");
        widths && widths->value.numbers.size() == 2 && widths->value.numbers[0] != widths->value.numbers[1])
      closure.lacking.insert("anisotropy");
    if (kind.name == "translucent_bsdf") call_.assume("color", uniformValue("color3", 1));
    const std::optional<Argument> scatter = call_.take("scatter_mode");
    const std::string mode = scatter ? toUpper(trimSpace(scatter->value.text())) : "R";
    if (mode != "R" && mode != "T" && mode != "RT")
      return fail(scatter->port->where(), "{} must be R, T or RT", scatter->port->describe());

    TRY_ASSIGN(const Outputs outputs,
               addOverload(builder_, kind.lobes, {call_.node, "multioutput", call_.arguments}));
    for (const auto& [name, value] : outputs) closure.lobes[name] = value.feed;
    if (mode == "R") closure.lobes.erase("transmitted");
    if (mode == "T")
      std::erase_if(closure.lobes, [](const auto& lobe) { return lobe.first != "transmitted"; });
    if (const auto passing = closure.lobes.find("transmitted");
        mode == "RT" && passing != closure.lobes.end())
      passing->second = compute("mx_multiply", passing->second, complement(closure.lobes.at("covered")));
    if (const Argument* weight = call_.find("weight"); weight && isAll(weight->value, 0)) switchOff(closure);
    return closure;
  }

  Result<Closure> uniformEdf() {
    TRY(call_.allow({"color"}));
    TRY_ASSIGN(const Value color, takeNumbers("color", "color3", 1));
    return Closure{{{"emitted", color.feed}}};
  }

  Result<Closure> schlickEdf() {
    TRY_ASSIGN(Closure base, takeClosure("base", "EDF"));
    TRY_ASSIGN(const Outputs falloff,
               addOverload(builder_, "schlick_falloff", {call_.node, "color3", call_.arguments}));
    return scaled(std::move(base), falloff[0].second.feed);
  }

  Result<Closure> mix() {
    TRY(call_.allow({"fg", "bg", "mix"}));
    TRY_ASSIGN(Closure front, takeClosure("fg", call_.type));
    TRY_ASSIGN(Closure back, takeClosure("bg", call_.type));
    TRY_ASSIGN(const Value amount, takeNumbers("mix", "float", 0));
    if (isAll(amount, 0)) switchOff(front);
    if (isAll(amount, 1)) switchOff(back);
    if (front.normal != back.normal) {
      const auto normalOf = [](const Closure& side) {
        return isSet(side.normal) ? side.normal : BuiltinValue{"world_normal"};
      };
      front.normal = builder_.addNode(
          "mx_mix", {{"fg", normalOf(front)}, {"bg", normalOf(back)}, {"mix", amount.feed}}, *call_.node);
    }
    front = scaled(std::move(front), amount.feed);
    return added(std::move(front), scaled(std::move(back), complement(amount.feed)));
  }

  Result<Closure> sum() {
    TRY(call_.allow({"in1", "in2"}));
    TRY_ASSIGN(Closure first, takeClosure("in1", call_.type));
    TRY_ASSIGN(const Closure second, takeClosure("in2", call_.type));
    return added(std::move(first), second);
  }

  Result<Closure> multiply() {
    TRY(call_.allow({"in1", "in2"}));
    TRY_ASSIGN(Closure closure, takeClosure("in1", call_.type));
    TRY_ASSIGN(const Value factor, takeNumbers("in2", "color3", 1));
    if (isAll(factor, 0)) switchOff(closure);
    return scaled(std::move(closure), factor.feed);
  }

  Result<Closure> layer() {
    TRY(call_.allow({"top", "base"}));
    const bool overVolume = call_.find("base") && call_.find("base")->value.type == "VDF";
    TRY_ASSIGN(Closure top, takeClosure("top", "BSDF"));
    TRY_ASSIGN(Closure base, takeClosure("base", overVolume ? "VDF" : "BSDF"));
    if (base.lobes.empty()) return added(std::move(top), base);
    top.lobes.erase("transmitted");
    // A clear reflection over another is the surface's coat, which dims what is below by itself.
    if (!top.isOpaque && top.lobes.contains("specular") && base.lobes.contains("specular")) {
      Closure coat{{{"coat", top.lobes.at("specular")}, {"coat_rough", top.lobes.at("rough")}}};
      for (const char* moved : {"specular", "rough", "covered"}) top.lobes.erase(moved);
      top = added(std::move(top), coat);
      top.normal = {};
    }
    if (const auto covered = top.lobes.find("covered"); covered != top.lobes.end())
      base = scaled(std::move(base), complement(covered->second));
    return added(std::move(base), top);
  }

  Result<Value> addSurface() {
    TRY(call_.allow({"bsdf", "edf", "opacity", "thin_walled"}));
    TRY_ASSIGN(Closure reflecting, takeClosure("bsdf", "BSDF"));
    TRY_ASSIGN(const Closure emitting, takeClosure("edf", "EDF"));
    TRY_ASSIGN(const Value opacity, takeNumbers("opacity", "float", 1));
    Closure all = added(std::move(reflecting), emitting);
    all.lobes.erase("covered");
    const bool transmits = all.lobes.contains("transmitted");
    const bool blends = transmits || !isAll(opacity, 1);
    Shading shading{{.blend = blends ? Blend::Alpha : Blend::Opaque,
                     .normalSpace = NormalSpace::World,
                     .specularWorkflow = true,
                     .clearCoat = all.lobes.contains("coat"),
                     .preserveSpecular = transmits,
                     .castShadows = !transmits}};
    std::vector<Setting> settings;
    for (const auto& [name, lobe] : all.lobes) settings.push_back({name, lobe});
    if (blends) settings.push_back({"opacity", opacity.feed});
    if (transmits) settings.push_back({"transmits", OptionValue{"true"}});
    if (all.lobes.contains("sheen")) settings.push_back({"fuzzy", OptionValue{"true"}});
    if (isSet(all.normal)) settings.push_back({"normal", shading.outputs["normal"] = all.normal});

    const std::string node = builder_.addNode("mx_surface_lobes", std::move(settings), *call_.node).from;
    shading.outputs["specular"] = Wire{node, "reflectance"};
    for (const auto& [output, isUsed] : {std::pair("base_color", true),
                                         {"smoothness", true},
                                         {"emission", all.lobes.contains("emitted")},
                                         {"alpha", blends},
                                         {"coat_mask", shading.options.clearCoat},
                                         {"coat_smoothness", shading.options.clearCoat}}) {
      if (isUsed) shading.outputs[output] = Wire{node, output};
    }
    if (transmits) all.lacking.insert("transmission");
    warnOfLackingLobes(builder_, *call_.node, {all.lacking.begin(), all.lacking.end()}, transmits);
    return surfaceValue(std::move(shading));
  }

  GraphBuilder& builder_;
  Call call_;
};

}  // namespace

bool isClosureType(const std::string& type) {
  return type == "BSDF" || type == "EDF" || type == "VDF";
}

std::vector<std::string> closureNodeNames() {
  std::vector<std::string> names = namesOf(bsdfKinds());
  names.insert(names.end(), {"surface", "layer", "uniform_edf", "generalized_schlick_edf"});
  return names;
}

bool isClosureNode(const std::string& name) {
  static const std::vector<std::string> names = closureNodeNames();
  return std::ranges::count(names, name) > 0;
}

Result<Value> addClosureNode(GraphBuilder& builder, Call call) {
  return ClosureNode(builder, std::move(call)).add();
}

}  // namespace shadetrim::mtlx
