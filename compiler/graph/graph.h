#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/graph/port_value.h"
#include "compiler/graph/value_type.h"
#include "compiler/shader/shader.h"

// A graph as its XML states it (docs/graphs.md). Importers fill it in; resolveGraph gives it types.
namespace shadetrim {

/// An input or option of a node, or an output of the graph.
struct Setting {
  std::string name;
  PortValue value;
};

enum class Precision { OfGraph, Single, Half };

struct Node {
  std::string id;
  std::string type;  // a node of the catalogue, or the name of a sub-graph or function
  std::vector<Setting> settings;
  Precision precision = Precision::OfGraph;
  Location where;
  /// Why a reader could not translate the node: an error if it reaches an output, else a warning.
  Diagnostics problem;
  std::optional<std::array<float, 2>> position;  // in its author's editor, in pixels to the right and down
};

/// An input or output of a sub-graph or function, or a custom interpolator.
struct Port {
  std::string name;
  ValueType type = ValueType::Float;
  PortValue value;                   // an input's default; the source of an output or interpolator
  std::vector<std::string> choices;  // makes an input of a sub-graph a dropdown
  std::string parameter;             // its name in a function's code, if not `name`
  bool bare = false;                 // a function takes the texture or sampler itself, not Unity's struct
  Location where;
};

struct Subgraph {
  std::string name;
  Precision precision = Precision::OfGraph;  // OfGraph: that of the calling node
  std::vector<Port> inputs;
  std::vector<Node> nodes;
  std::vector<Port> outputs;
  Location where;
};

/// Users' HLSL: `void <symbol>_float(inputs..., out outputs...)`, or `_half`.
struct CustomFunction {
  std::string name;
  std::string symbol;       // empty: the name
  std::string file;         // defines the function; as the process opens it. Empty: `code` is its body
  bool usesPragmas = true;  // the keywords that the file declares count
  std::string code;
  Location codeStart;  // where errors in `code` point
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  Location where;
};

struct GraphProperty : Property {
  bool srgb = false;     // `value` is an sRGB-encoded colour
  bool tiling = false;   // a 2D texture is sampled through <name>_ST
  bool declared = true;  // false: users' own HLSL declares it
  Location where;
};

struct GraphKeyword {
  std::string name;
  KeywordSet set;           // a Boolean keyword has the entries "" and `name`
  bool predefined = false;  // the pipeline or users' HLSL sets it: it adds no variants
};

enum class Surface {
  Lit,
  SimpleLit,
  Unlit,
  SpriteLit,
  SpriteUnlit,
  SpriteCustomLit,
  Fullscreen,
  Decal,
  Canvas
};
/// A lit, simple lit or unlit surface: one with passes for shadows and depth.
bool isMeshSurface(Surface surface);
bool isSpriteSurface(Surface surface);

enum class Blend { Opaque, Alpha, Premultiply, Additive, Multiply };
enum class DepthWrite { Auto, On, Off };
enum class NormalSpace { Tangent, Object, World };

struct SurfaceOptions {
  Surface surface = Surface::Lit;
  Blend blend = Blend::Opaque;
  CullMode cull = CullMode::Back;
  DepthWrite depthWrite = DepthWrite::Auto;
  Comparison depthTest = Comparison::LessEqual;
  NormalSpace normalSpace = NormalSpace::Tangent;
  bool alphaClip = false;
  bool specularWorkflow = false;
  bool clearCoat = false;
  bool preserveSpecular = false;
  bool castShadows = true;
  bool receiveShadows = true;
  bool planarShadow = false;
  bool lodCrossFade = false;
  bool materialOverride = false;
  bool spriteTint = true;
  bool keywordsInEveryPass = false;
  bool motionVectors = false;       // it has the MotionVectors pass
  bool motionFromTime = false;      // which also runs the vertex stage at the time of the frame before
  bool motionFromVelocity = false;  // and subtracts the velocity in TEXCOORD5
  bool decalColor = true;           // what a decal replaces of the surface below it
  bool decalNormal = true;
  bool decalMaterial = false;
  bool decalEmission = false;
  bool decalAngleFade = false;
  std::optional<TargetBlend> customBlend;  // replaces the factors and operations that `blend` gives
  std::optional<StencilState> stencil;     // the same for both faces
};

/// The options that a surface has where the graph says nothing: sprites blend and show both sides.
SurfaceOptions defaultOptions(Surface surface);

struct Graph {
  std::string name;
  Location where;
  SurfaceOptions options;
  Precision precision = Precision::Single;
  bool gamma = false;  // shading works on sRGB-encoded colours, as in a Unity project set to Gamma
  std::vector<GraphProperty> properties;
  std::vector<GraphKeyword> keywords;
  std::vector<CustomFunction> functions;
  std::vector<Subgraph> subgraphs;  // all of them, however they nest
  std::vector<Node> nodes;
  std::vector<Port> interpolators;
  std::vector<Setting> outputs;
  Location outputsWhere;
};

/// Of each: properties, keywords, functions and sub-graphs. Readers look them up one by one.
constexpr size_t maxGraphDeclarations = 1'024;
Result<> checkDeclarationCounts(const Graph& graph, const Location& where);

const PortValue* findSetting(std::span<const Setting> settings, std::string_view name);

/// The shortest text that reads back as the same floats.
std::string formatNumbers(std::span<const float> numbers);

}  // namespace shadetrim
