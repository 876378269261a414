#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What an engine needs to know to feed a shader. Packs store the enumerations by number: only append.
namespace shadetrim {

enum class Stage : uint8_t { Vertex, Fragment };

enum class ScalarType : uint8_t { Float, Int, Uint };  // a bool is stored as a Uint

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

  bool operator==(const BufferMember&) const = default;
};

enum class ResourceKind : uint8_t { UniformBuffer, StorageBuffer, Texture, Sampler, TextureWithSampler };
enum class TextureShape : uint8_t { None, Flat, FlatArray, Volume, Cube, CubeArray };

constexpr uint32_t frameSet = 0;
constexpr uint32_t materialSet = 1;
constexpr uint32_t drawSet = 2;

struct Resource {
  std::string name;
  ResourceKind kind = ResourceKind::UniformBuffer;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t count = 1;  // descriptors
  TextureShape shape = TextureShape::None;
  ScalarType texelType = ScalarType::Float;
  bool comparison = false;  // a depth texture or sampler that is used to compare
  uint32_t size = 0;        // bytes of a buffer, without an open-ended array
  std::vector<BufferMember> members;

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

  bool operator==(const Varying&) const = default;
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
  SrcAlphaSaturate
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
  SpecializationConstant,  // set when the pipeline is made; its id is the keyword's index in the pass
  UniformBranch,           // a uint of the keyword's name in the buffer ShadetrimKeywords
};

struct Keyword {
  std::string name;
  KeywordForm form = KeywordForm::Variant;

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
