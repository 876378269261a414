#include "compiler/import/materialx/images.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compiler/graph/relative_path.h"
#include "compiler/import/materialx/overloads.h"

namespace shadetrim::mtlx {
namespace {

/// The steps of an image node, as graphs/nodes/materialx_images.xml describes them.
struct ImageKind {
  std::string name;
  std::string coordinates;  // empty: the reader takes them as they are
  std::string reader = "read_image";
  std::string texelType;  // empty: the node's type
  std::vector<float> fallback;
};

const std::vector<ImageKind>& imageKinds() {
  static const std::vector<ImageKind> kinds = {
      {"image"},
      {"tiledimage", "tiledimage_uv"},
      {"latlongimage", "latlongimage_uv"},
      {"triplanarprojection", "triplanarprojection_uv"},
      {"hextiledimage", "", "read_hex_color"},
      {"hextilednormalmap", "", "read_hex_normals", "vector3", {0.5F, 0.5F, 1}},
      {"UsdUVTexture", "", "read_image", "color4", {0, 0, 0, 1}},
      {"gltf_image", "gltf_uv"},
      {"gltf_colorimage", "gltf_uv", "read_image", "color4"},
      {"gltf_normalmap", "gltf_uv", "read_image", "vector3", {0.5F, 0.5F, 1}},
      {"gltf_iridescence_thickness", "gltf_uv", "read_image", "vector3"},
      {"gltf_anisotropy_image", "gltf_uv", "read_image", "vector3", {1, 0.5F, 1}}};
  return kinds;
}

const Element* findToken(const Place& port, const std::string& name) {
  std::vector<const Element*> holders = {port.element->parent};
  for (const Scope* scope = port.scope; scope; scope = scope->outer) {
    holders.insert(holders.end(), scope->caller.begin(), scope->caller.end());
    holders.push_back(scope->graph);
    holders.insert(holders.end(), scope->definition.begin(), scope->definition.end());
  }
  for (const Element* holder : holders) {
    const Element* token = holder->child(name);
    if (token && token->tag() == "token" && token->xml->find("value")) return token;
  }
  return nullptr;
}

// With its prefix and its [tokens], as seen from the main document.
std::string imagePathOf(const Document& document, const Value& file) {
  const Element& port = *file.source.element;
  std::string path;
  const std::string stated = port.inherited("fileprefix") + file.text();
  size_t done = 0;
  for (size_t close = stated.find(']'); close != std::string::npos; close = stated.find(']', done)) {
    const std::string_view before = std::string_view(stated).substr(done, close - done);
    const size_t open = before.rfind('[');
    const Element* token = open == std::string_view::npos
                               ? nullptr
                               : findToken(file.source, std::string(before.substr(open + 1)));
    path += token ? std::string(before.substr(0, open)) + token->get("value") : std::string(before) + "]";
    done = close + 1;
  }
  path = replaceAll(path + stated.substr(done), "\\", "/");
  const std::string home = folderOf(document.root->where().file);
  const std::string folder = folderOf(port.where().file);
  const bool isAbsolute = path.starts_with('/') || path.find(':') != std::string::npos;
  return isAbsolute || folder == home ? path : relativePath(joinPath(folder, path), home);
}

std::string nearestPlainTexture(const std::vector<float>& color, bool isColor) {
  const auto isNear = [&](size_t channel, float wanted) { return std::abs(color[channel] - wanted) < 0.25F; };
  if (color.size() >= 3 && isNear(0, 0.5F) && isNear(1, 0.5F) && isNear(2, 1) && !isColor) return "normal";
  if (color.size() >= 3 && isNear(0, 1) && isNear(1, 0) && isNear(2, 0)) return "red";
  const float level = color.size() >= 3 ? (color[0] + color[1] + color[2]) / 3 : color[0];
  return level < 0.1F ? "black" : level < 0.35F ? "grey" : level < 0.75F ? "linear_grey" : "white";
}

class ImageNode {
 public:
  ImageNode(GraphBuilder& builder, Call call)
      : builder_(builder),
        call_(std::move(call)),
        kind_(imageKinds()[*findNamed(imageKinds(), call_.node->tag())]),
        texelType_(kind_.texelType.empty() ? call_.type : kind_.texelType) {}

  Result<Outputs> add() {
    if (componentsOf(texelType_) == 0 || isMatrixType(texelType_)) {
      return call_.wrongType();
    }
    adaptInputs();
    const bool isTriplanar = kind_.name == "triplanarprojection";
    const std::vector<std::string> files = splitWords(isTriplanar ? "filex filey filez" : "file");
    const std::string last = kind_.name + "_result";
    std::vector<std::string> known = files;
    for (const std::string& step : {kind_.coordinates, kind_.reader, last}) {
      for (std::string& name : namesOfStep(step)) known.push_back(std::move(name));
    }
    TRY(call_.allow(known));

    Outputs coordinates;
    if (!kind_.coordinates.empty()) {
      TRY_ASSIGN(coordinates,
                 addOverload(builder_, kind_.coordinates,
                             partFor(kind_.coordinates, isTriplanar ? "multioutput" : "vector2")));
    }
    Call result = partFor(last, call_.type);
    for (size_t i = 0; i < files.size(); ++i) {
      TRY_ASSIGN(const Value texel,
                 read(call_.find(files[i]), coordinates.empty() ? nullptr : &coordinates[i].second));
      if (namesOfStep(last).empty()) return Outputs{{"out", texel}};
      result.take(files[i]);
      result.arguments.push_back({files[i], texel, call_.node});
    }
    return addOverload(builder_, last, result);
  }

 private:
  void adaptInputs() {
    for (const char* name : {"layer", "layerx", "layery", "layerz", "framerange"}) {
      const auto ignored = call_.take(name);
      if (!ignored || ignored->value.text().empty()) continue;
      warn(builder_.warnings, ignored->port->where(),
           "{} has no effect: a file is one texture, without layers or frames", ignored->port->describe());
    }
    call_.take("frameoffset");
    call_.take("frameendaction");
    // MaterialX declares this input and gives it no effect.
    if (kind_.name == "gltf_colorimage") call_.take("operationorder");
    if (kind_.name == "gltf_image" && call_.type == "color4")
      call_.assume("operationorder", uniformValue("integer", 1));
    if (kind_.name == "gltf_iridescence_thickness") call_.assume("pivot", uniformValue("vector2", 0));
    if (kind_.name == "latlongimage")
      call_.assume("vaddressmode", textValue("string", "mirror", *call_.node));
    if (kind_.name != "UsdUVTexture") return;
    call_.rename("st", "texcoord");
    call_.rename("fallback", "default");
    call_.rename("wrapS", "uaddressmode");
    call_.rename("wrapT", "vaddressmode");
    for (Argument& argument : call_.arguments) {
      if (!argument.name.ends_with("addressmode")) continue;
      auto* option = std::get_if<OptionValue>(&argument.value.feed);
      if (!option) continue;
      std::string& mode = option->text;
      mode = mode == "black" ? "constant" : mode == "repeat" || mode == "useMetadata" ? "periodic" : mode;
    }
  }

  std::vector<std::string> namesOfStep(const std::string& step) const {
    const auto overloads = overloadsOf(builder_.catalogue, step, "");
    return overloads.empty() ? std::vector<std::string>() : settingNamesOf(*overloads[0]);
  }

  Call partFor(const std::string& step, const std::string& type) const {
    Call part{call_.node, type, call_.arguments};
    const std::vector<std::string> names = namesOfStep(step);
    std::erase_if(part.arguments,
                  [&](const Argument& each) { return std::ranges::count(names, each.name) == 0; });
    return part;
  }

  Result<Value> fallback() const {
    const Argument* given = call_.find("default");
    if (!given)
      return kind_.fallback.empty() ? uniformValue(texelType_, 0) : constantValue(texelType_, kind_.fallback);
    TRY(checkArgument(*given, texelType_));
    return GraphBuilder::spread(given->value, texelType_);
  }

  // Stated on the file name, or where it is used, or else around the file name.
  Result<ColorSpace> colorSpaceOf(const Argument& file) const {
    if (!isColorType(texelType_)) return ColorSpace();
    const Element& stated = *file.value.source.element;
    for (const Element* element : {&stated, file.port, call_.node}) {
      if (element->xml->find("colorspace")) return readColorSpace(element->get("colorspace"), *element);
    }
    return readColorSpace(stated.inherited("colorspace"), stated);
  }

  std::string standIn() const {
    const Argument* given = call_.find("default");
    // Exporters state a default of 0 for every image, which says nothing of its looks.
    if (given && !given->value.numbers.empty() &&
        given->value.numbers[0] + given->value.numbers[componentsOf(given->value.type) / 2] > 0) {
      return nearestPlainTexture(given->value.numbers, isColorType(texelType_));
    }
    if (kind_.name.ends_with("normalmap")) return "normal";
    return call_.standIn.empty() ? "linear_grey" : call_.standIn;
  }

  std::string textureFor(const Value& file, const std::string& colorSpace) {
    const auto [entry, isNew] = builder_.textures.try_emplace({file.source, colorSpace});
    if (!isNew) return entry->second;
    const Element& port = *file.source.element;
    GraphProperty texture;
    texture.name = propertyNameOf(port);
    texture.label = port.get("uiname");
    texture.where = port.where();
    texture.type = PropertyType::Texture2D;
    texture.defaultTexture = standIn();
    texture.imagePath = imagePathOf(builder_.document, file);
    texture.colorSpace = colorSpace;
    if (texture.imagePath.find("<UDIM>") != std::string::npos ||
        texture.imagePath.find("<UVTILE>") != std::string::npos) {
      warn(builder_.warnings, port.where(),
           "{} names a set of UV tiles, which becomes one texture: bind one tile for each draw",
           port.describe());
    }
    return entry->second = builder_.addProperty(std::move(texture));
  }

  Result<Value> read(const Argument* file, const Value* coordinates) {
    if (file) TRY(checkArgument(*file, file->value.type == "string" ? "string" : "filename"));
    TRY_ASSIGN(Value border, fallback());
    if (!file || file->value.text().empty()) return border;
    TRY_ASSIGN(ColorSpace space, colorSpaceOf(*file));
    Call reader = partFor(kind_.reader, texelType_);
    reader.take("file");
    reader.assume("default", std::move(border));
    reader.arguments.push_back(
        {"file",
         {"filename", Wire{textureFor(file->value, space.srgbCurve ? "srgb" : "linear")}},
         file->port});
    if (coordinates) {
      reader.take("texcoord");
      reader.arguments.push_back({"texcoord", *coordinates, call_.node});
    }
    TRY_ASSIGN(const Outputs outputs, addOverload(builder_, kind_.reader, reader));
    space.srgbCurve = false;  // the sampler undoes it
    Value texel = addColorConversion(builder_, outputs[0].second, space, *call_.node);
    TRY_ASSIGN(const double unit, unitScaleOf(builder_.document, *file->value.source.element));
    if (unit != 1)
      texel.feed = builder_.addNode(
          "mx_multiply", {{"in1", texel.feed}, {"in2", scalarValue(static_cast<float>(unit))}}, *call_.node);
    return texel;
  }

  GraphBuilder& builder_;
  Call call_;
  const ImageKind& kind_;
  std::string texelType_;
};

}  // namespace

std::vector<std::string> imageNodeNames() {
  return namesOf(imageKinds());
}

Result<Outputs> addImageNode(GraphBuilder& builder, Call call) {
  return ImageNode(builder, std::move(call)).add();
}

Value addColorConversion(GraphBuilder& builder, const Value& color, const ColorSpace& space,
                         const Element& origin) {
  std::vector<Setting> settings = {{"in", color.feed}};
  if (space.srgbCurve) settings.push_back({"curve", OptionValue{"srgb"}});
  if (space.gamma != 1)
    settings.insert(settings.end(), {{"curve", OptionValue{"gamma"}}, {"gamma", scalarValue(space.gamma)}});
  if (space.gamut) settings.push_back({"gamut", LiteralValue{{space.gamut->begin(), space.gamut->end()}}});
  return settings.size() == 1
             ? color
             : Value{color.type, builder.addNode("mx_to_linear", std::move(settings), origin)};
}

}  // namespace shadetrim::mtlx
