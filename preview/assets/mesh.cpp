#include "preview/assets/mesh.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numeric>

namespace shadetrim {
namespace {

glm::vec3 vec3At(const VertexStream& stream, size_t vertex) {
  const float* value = &stream.values[vertex * stream.components];
  return {value[0], value[1], value[2]};
}

glm::vec2 vec2At(const VertexStream& stream, size_t vertex) {
  const float* value = &stream.values[vertex * stream.components];
  return {value[0], value[1]};
}

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
  const float length = glm::length(vector);
  return length > 1e-20F ? vector / length : fallback;
}

void giveEachCornerItsOwnVertex(MeshData& mesh) {
  for (VertexStream& stream : mesh.streams) {
    std::vector<float> values;
    values.reserve(mesh.indices.size() * stream.components);
    for (const size_t index : mesh.indices) {
      const float* first = &stream.values[index * stream.components];
      values.insert(values.end(), first, first + stream.components);
    }
    stream.values = std::move(values);
  }
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
}

VertexStream flatNormals(const VertexStream& positions) {
  VertexStream normals{"NORMAL0", 3};
  for (size_t first = 0; first < positions.values.size() / 3; first += 3) {
    const glm::vec3 a = vec3At(positions, first);
    const glm::vec3 normal =
        unitOr(glm::cross(vec3At(positions, first + 1) - a, vec3At(positions, first + 2) - a), {0, 1, 0});
    for (int corner = 0; corner < 3; ++corner) {
      normals.values.insert(normals.values.end(), {normal.x, normal.y, normal.z});
    }
  }
  return normals;
}

// Lengyel, Computing Tangent Space Basis Vectors for an Arbitrary Mesh, 2001.
VertexStream tangentsFromUvs(const MeshData& mesh) {
  const VertexStream& positions = *mesh.find("POSITION0");
  const VertexStream& normals = *mesh.find("NORMAL0");
  const VertexStream* uvs = mesh.find("TEXCOORD0");
  std::vector<glm::vec3> alongU(mesh.vertexCount(), glm::vec3(0));
  std::vector<glm::vec3> alongV = alongU;
  for (size_t first = 0; uvs && first < mesh.indices.size(); first += 3) {
    const uint32_t* corners = &mesh.indices[first];
    const glm::vec3 edge1 = vec3At(positions, corners[1]) - vec3At(positions, corners[0]);
    const glm::vec3 edge2 = vec3At(positions, corners[2]) - vec3At(positions, corners[0]);
    const glm::vec2 step1 = vec2At(*uvs, corners[1]) - vec2At(*uvs, corners[0]);
    const glm::vec2 step2 = vec2At(*uvs, corners[2]) - vec2At(*uvs, corners[0]);
    const float sign = step1.x * step2.y < step2.x * step1.y ? -1 : 1;
    for (int corner = 0; corner < 3; ++corner) {
      alongU[corners[corner]] += sign * (edge1 * step2.y - edge2 * step1.y);
      alongV[corners[corner]] += sign * (edge2 * step1.x - edge1 * step2.x);
    }
  }
  VertexStream tangents{"TANGENT0", 4};
  for (size_t vertex = 0; vertex < alongU.size(); ++vertex) {
    const glm::vec3 normal = vec3At(normals, vertex);
    const glm::vec3 anyTangent = unitOr(glm::cross(normal, glm::vec3(0, 1, 0)), {1, 0, 0});
    const glm::vec3 tangent = unitOr(alongU[vertex] - normal * glm::dot(normal, alongU[vertex]), anyTangent);
    const float handedness = glm::dot(glm::cross(normal, tangent), alongV[vertex]) > 0 ? 1 : -1;
    tangents.values.insert(tangents.values.end(), {tangent.x, tangent.y, tangent.z, handedness});
  }
  return tangents;
}

}  // namespace

const VertexStream* MeshData::find(std::string_view semantic) const {
  for (const VertexStream& stream : streams) {
    if (stream.semantic == semantic) return &stream;
  }
  return nullptr;
}

uint32_t MeshData::vertexCount() const {
  return streams.empty() ? 0 : static_cast<uint32_t>(streams[0].values.size() / streams[0].components);
}

void completeTangentFrame(MeshData& mesh) {
  if (!mesh.find("NORMAL0")) {
    giveEachCornerItsOwnVertex(mesh);
    mesh.streams.push_back(flatNormals(*mesh.find("POSITION0")));
  }
  if (!mesh.find("TANGENT0")) mesh.streams.push_back(tangentsFromUvs(mesh));
}

}  // namespace shadetrim
