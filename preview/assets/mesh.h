#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadetrim {

struct VertexStream {
  std::string semantic;  // as in VertexInput: POSITION0, NORMAL0, TANGENT0, TEXCOORD0, BLENDINDICES0
  uint32_t components = 0;
  std::vector<float> values;
};

/// Triangles in Unity's conventions: left-handed, y up, clockwise front faces, UV origin at the bottom left,
/// bitangent = cross(normal, tangent.xyz) * tangent.w.
struct MeshData {
  std::vector<VertexStream> streams;
  std::vector<uint32_t> indices;

  const VertexStream* find(std::string_view semantic) const;
  uint32_t vertexCount() const;
};

/// sphere, box, plane, quad, cylinder, capsule, cone, torus.
std::vector<std::string> shapeNames();

/// A shape that is centred on the origin and one unit wide, with positions, normals, tangents and one UV
/// set. The plane faces +y and the quad faces -z. Empty for an unknown name.
std::optional<MeshData> makeShape(std::string_view name);

/// Adds the normals (flat ones) and tangents that a mesh with positions lacks.
void completeTangentFrame(MeshData& mesh);

}  // namespace shadetrim
