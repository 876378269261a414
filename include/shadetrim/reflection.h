#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// What an engine needs to know to feed a shader. Packs store the enumerations by number: only append.
namespace shadetrim {

enum class Stage : uint8_t { Vertex, Fragment };

/// A bool is stored as a Uint, and a buffer reference as a Uint64. HLSL's `half` is stored as a Float.
enum class ScalarType : uint8_t {
  Float,
  Int,
  Uint,
  Float16,
  Int16,
  Uint16,
  Double,
  Int64,
  Uint64,
  Int8,
  Uint8
};

constexpr uint32_t bytesOfScalar(ScalarType type) {
  if (type >= ScalarType::Int8) return 1;
  if (type >= ScalarType::Double) return 8;
  return type >= ScalarType::Float16 ? 2 : 4;
}

/// A scalar, vector or matrix in a buffer. Structs are flattened to names such as `lights[1].color`.
struct BufferMember {
  std::string name;
  ScalarType type = ScalarType::Float;
  uint32_t rows = 1;  // as HLSL counts them: float3 is 1 x 3, float3x4 is 3 x 4
  uint32_t columns = 1;
  uint32_t offset = 0;
  uint32_t arrayLength = 0;  // 0: not an array, or the open-ended array of a storage buffer
  uint32_t arrayStride = 0;
  uint32_t matrixStride = 0;  // bytes between columns, or between rows if rowMajor; 0: not a matrix
  bool rowMajor = false;
  std::vector<double> defaultValue;  // its initializer, matrices by rows; empty if it has none

  bool operator==(const BufferMember&) const = default;
};

enum class ResourceKind : uint8_t {
  UniformBuffer,
  StorageBuffer,
  Texture,
  Sampler,
  TextureWithSampler,
  StorageImage,
  TexelBuffer,
  StorageTexelBuffer,
  InputAttachment,
  PushConstants,  // a block that takes no descriptor; its set is noSet
};

/// Whether a resource of this kind has members and a size.
constexpr bool isBlock(ResourceKind kind) {
  return kind == ResourceKind::UniformBuffer || kind == ResourceKind::StorageBuffer ||
         kind == ResourceKind::PushConstants;
}

enum class TextureShape : uint8_t {
  None,
  Flat,
  FlatArray,
  Volume,
  Cube,
  CubeArray,
  Line,
  LineArray,
  Multisampled,
  MultisampledArray
};

constexpr uint32_t frameSet = 0;
constexpr uint32_t materialSet = 1;
constexpr uint32_t drawSet = 2;
constexpr uint32_t noSet = UINT32_MAX;

/// Two resources share a set and binding only where the source says so: in variants that exclude each other,
/// or as two views of one array of descriptors.
struct Resource {
  std::string name;
  ResourceKind kind = ResourceKind::UniformBuffer;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t count = 1;  // descriptors; 0 for an array without a size
  TextureShape shape = TextureShape::None;
  ScalarType texelType = ScalarType::Float;
  bool comparison = false;  // a depth texture or sampler that is used to compare
  uint32_t size = 0;        // bytes of a buffer, without an open-ended array
  std::vector<BufferMember> members;
  bool writable = false;         // a storage buffer or image that is not declared read-only
  bool scalarLayout = false;     // a block that needs the device's scalarBlockLayout
  std::string format;            // of a storage image, as GLSL names it; empty if it names none
  uint32_t attachmentIndex = 0;  // of an input attachment
  std::string sourceRegister;    // `t3` for HLSL's register(t3, space2); empty if the source names none
  uint32_t sourceSpace = 0;
  bool placedBySource = false;  // its source gives this very set and binding

  bool operator==(const Resource&) const = default;
};

struct VertexInput {
  std::string semantic;  // upper case, with its index: POSITION0, TEXCOORD1
  uint32_t location = 0;
  ScalarType type = ScalarType::Float;
  uint32_t components = 4;

  bool operator==(const VertexInput&) const = default;
};

/// What a pass's vertex stage hands to its fragment stage. A matrix or array takes several locations.
struct Varying {
  std::string semantic;  // empty in GLSL and SPIR-V sources, which match by location
  uint32_t location = 0;
  ScalarType type = ScalarType::Float;
  uint32_t components = 4;
  bool flat = false;
  bool noPerspective = false;
  bool centroid = false;
  bool perSample = false;

  bool operator==(const Varying&) const = default;
};

/// What the fragment stage writes to a render target.
struct FragmentOutput {
  std::string semantic;  // empty in GLSL and SPIR-V sources
  uint32_t location = 0;
  uint32_t index = 0;  // 1 for the second colour of dual-source blending
  ScalarType type = ScalarType::Float;
  uint32_t components = 4;

  bool operator==(const FragmentOutput&) const = default;
};

/// A specialization constant that the source declares itself.
struct SpecializationConstant {
  std::string name;
  uint32_t id = 0;
  ScalarType type = ScalarType::Float;
  double defaultValue = 0;

  bool operator==(const SpecializationConstant&) const = default;
};

enum class TextureWrap : uint8_t { Repeat, Clamp, Mirror, MirrorOnce };
enum class TextureFilter : uint8_t { Point, Bilinear, Trilinear };

/// How the image of a texture property wants to be sampled.
struct TextureSampling {
  TextureWrap wrapU = TextureWrap::Repeat;
  TextureWrap wrapV = TextureWrap::Repeat;
  TextureWrap wrapW = TextureWrap::Repeat;
  TextureFilter filter = TextureFilter::Trilinear;
  bool mipmaps = true;

  bool operator==(const TextureSampling&) const = default;
};

enum class PropertyType : uint8_t {
  Float,
  Int,
  Bool,
  Vector2,
  Vector3,
  Vector4,
  Color,
  Matrix2,
  Matrix3,
  Matrix4,
  Texture2D,
  Texture2DArray,
  Texture3D,
  Cubemap
};

/// A value that a material sets. Its name is that of a buffer member or a texture.
struct Property {
  std::string name;
  std::string label;
  PropertyType type = PropertyType::Float;
  std::vector<float> value;  // the default as the shader reads it: colours linear, matrices by rows
  std::vector<float> range;  // empty, or a slider's two limits
  bool hdr = false;
  std::string defaultTexture;  // white, black, grey, linear_grey, normal or red
  std::string imagePath;       // the image that the source names, as written there
  std::string colorSpace;      // of that image: srgb, linear, or empty if the source does not say
  TextureSampling sampling;

  bool operator==(const Property&) const = default;
};

enum class CullMode : uint8_t { Off, Front, Back };
/// Named for ordinary Z, as in ShaderLab: Less means nearer, whichever way depth is stored.
enum class Comparison : uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
enum class BlendFactor : uint8_t {
  Zero,
  One,
  SrcColor,
  OneMinusSrcColor,
  DstColor,
  OneMinusDstColor,
  SrcAlpha,
  OneMinusSrcAlpha,
  DstAlpha,
  OneMinusDstAlpha,
  SrcAlphaSaturate,
  Src1Color,
  OneMinusSrc1Color,
  Src1Alpha,
  OneMinusSrc1Alpha
};

/// In the order of Unity's numbers. The logical and the advanced operations need device features.
enum class BlendOp : uint8_t {
  Add,
  Subtract,
  ReverseSubtract,
  Min,
  Max,
  LogicalClear,
  LogicalSet,
  LogicalCopy,
  LogicalCopyInverted,
  LogicalNoop,
  LogicalInvert,
  LogicalAnd,
  LogicalNand,
  LogicalOr,
  LogicalNor,
  LogicalXor,
  LogicalEquivalence,
  LogicalAndReverse,
  LogicalAndInverted,
  LogicalOrReverse,
  LogicalOrInverted,
  Multiply,
  Screen,
  Overlay,
  Darken,
  Lighten,
  ColorDodge,
  ColorBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
  HslHue,
  HslSaturation,
  HslColor,
  HslLuminosity
};

/// The blending of one render target.
struct TargetBlend {
  uint32_t target = 0;
  BlendFactor sourceColor = BlendFactor::One;
  BlendFactor destinationColor = BlendFactor::Zero;
  BlendFactor sourceAlpha = BlendFactor::One;
  BlendFactor destinationAlpha = BlendFactor::Zero;
  BlendOp colorOp = BlendOp::Add;
  BlendOp alphaOp = BlendOp::Add;
  uint8_t colorMask = 0xF;

  bool operator==(const TargetBlend&) const = default;
};

/// In the order of Unity's numbers.
enum class StencilOp : uint8_t {
  Keep,
  Zero,
  Replace,
  IncrementSaturate,
  DecrementSaturate,
  Invert,
  IncrementWrap,
  DecrementWrap
};

struct StencilFace {
  Comparison comparison = Comparison::Always;  // the reference is on its left, the stored value on its right
  StencilOp pass = StencilOp::Keep;
  StencilOp fail = StencilOp::Keep;
  StencilOp depthFail = StencilOp::Keep;

  bool operator==(const StencilFace&) const = default;
};

/// The defaults neither test nor write.
struct StencilState {
  uint8_t reference = 0;
  uint8_t readMask = 0xFF;
  uint8_t writeMask = 0xFF;
  StencilFace front;
  StencilFace back;

  bool operator==(const StencilState&) const = default;
};

/// One value of a RenderState.
enum class StateField : uint8_t {
  Cull,
  DepthTest,
  DepthWrite,
  DepthClip,
  OffsetFactor,
  OffsetUnits,
  AlphaToMask,
  Conservative,
  SourceColor,
  DestinationColor,
  SourceAlpha,
  DestinationAlpha,
  ColorOp,
  AlphaOp,
  ColorMask,
  StencilReference,
  StencilReadMask,
  StencilWriteMask,
  StencilFrontComparison,
  StencilFrontPass,
  StencilFrontFail,
  StencilFrontDepthFail,
  StencilBackComparison,
  StencilBackPass,
  StencilBackFail,
  StencilBackDepthFail
};

constexpr uint32_t allRenderTargets = UINT32_MAX;

/// A state that a material sets, as in ShaderLab's `Cull [_Cull]`.
struct StateProperty {
  StateField field = StateField::Cull;
  std::string property;
  uint32_t target = allRenderTargets;  // of the fields from SourceColor to ColorMask

  bool operator==(const StateProperty&) const = default;
};

struct RenderState {
  CullMode cull = CullMode::Back;
  Comparison depthTest = Comparison::LessEqual;
  bool depthWrite = true;
  BlendFactor sourceColor = BlendFactor::One;
  BlendFactor destinationColor = BlendFactor::Zero;
  BlendFactor sourceAlpha = BlendFactor::One;
  BlendFactor destinationAlpha = BlendFactor::Zero;
  uint8_t colorMask = 0xF;    // bit 0 is red
  bool oncePerPixel = false;  // the stencil buffer must keep a pixel from being drawn twice
  uint32_t queue = 2000;      // Unity's numbers: 2000 opaque, 2450 clipped, 3000 transparent
  BlendOp colorOp = BlendOp::Add;
  BlendOp alphaOp = BlendOp::Add;
  std::vector<TargetBlend> targets;  // those that do not blend as the fields above say
  StencilState stencil;
  float offsetFactor =
      0;  // the depth bias by slope; a positive one pushes away, whichever way depth is stored
  float offsetUnits = 0;
  bool alphaToMask = false;
  bool depthClip = true;
  bool conservative = false;
  std::vector<StateProperty> properties;  // the fields hold these properties' defaults

  TargetBlend blendOf(uint32_t target) const;
  /// Sets a field from Unity's number for the value. False, with nothing changed, if the field has no such
  /// value.
  bool set(StateField field, float number, uint32_t target = allRenderTargets);
  /// Sets each state that names one of these properties. False if a value is not one that its state has.
  bool apply(std::span<const Property> material);

  bool operator==(const RenderState&) const = default;
};

/// Replaces a pass's render state in the variants that have the keyword. The last match wins.
struct KeywordRenderState {
  std::string keyword;
  RenderState state;

  bool operator==(const KeywordRenderState&) const = default;
};

enum class KeywordForm : uint8_t {
  Variant,                 // chooses the program
  SpecializationConstant,  // set when the pipeline is made
  UniformBranch,           // a uint of the keyword's name in the buffer ShadetrimKeywords
};

struct Keyword {
  std::string name;
  KeywordForm form = KeywordForm::Variant;
  /// Of a specialization constant: the keyword's index in the pass, or a free id if the source uses that one.
  uint32_t constantId = 0;

  bool operator==(const Keyword&) const = default;
};

struct PassReflection {
  std::string name;
  std::string lightMode;
  std::vector<Keyword> keywords;
  std::vector<VertexInput> vertexInputs;  // of all variants together
  std::vector<Varying> varyings;          // likewise
  RenderState state;
  std::vector<KeywordRenderState> keywordStates;
  std::vector<FragmentOutput> outputs;  // of all variants together
  std::vector<SpecializationConstant> constants;

  bool operator==(const PassReflection&) const = default;
};

struct ShaderReflection {
  std::string name;
  bool reversedZ = true;
  bool halfArithmetic = false;  // the programs need the device's shaderFloat16
  std::vector<Property> properties;
  std::vector<Resource> resources;  // of all passes and variants together, by set and binding
  std::vector<PassReflection> passes;

  bool operator==(const ShaderReflection&) const = default;
};

}  // namespace shadetrim
