#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <numeric>

#include "preview/assets/shapes.h"

namespace shadetrim {
namespace {

glm::vec3 xyzOf(const Float4& value) {
  return {value[0], value[1], value[2]};
}

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
  const float length = glm::length(vector);
  return length > 1e-20F ? vector / length : fallback;
}

void giveEachCornerItsOwnVertex(gpu::MeshData& mesh) {
  for (auto& [location, values] : mesh.attributes) {
    std::vector<Float4> corners;
    corners.reserve(mesh.indices.size());
    for (const uint32_t index : mesh.indices) corners.push_back(values[index]);
    values = std::move(corners);
  }
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
}

std::vector<Float4> flatNormals(const std::vector<Float4>& corners) {
  std::vector<Float4> normals;
  for (size_t first = 0; first < corners.size(); first += 3) {
    const glm::vec3 a = xyzOf(corners[first]);
    const glm::vec3 normal =
        unitOr(glm::cross(xyzOf(corners[first + 1]) - a, xyzOf(corners[first + 2]) - a), {0, 1, 0});
    normals.insert(normals.end(), 3, {normal.x, normal.y, normal.z, 0});
  }
  return normals;
}

// Lengyel, Computing Tangent Space Basis Vectors for an Arbitrary Mesh, 2001.
std::vector<Float4> tangentsFromUvs(const gpu::MeshData& mesh) {
  const std::vector<Float4>& positions = mesh.attributes.at(gpu::attribute::position);
  const std::vector<Float4>& normals = mesh.attributes.at(gpu::attribute::normal);
  const auto uvs = mesh.attributes.find(gpu::attribute::texcoord0);
  std::vector<glm::vec3> alongU(positions.size(), glm::vec3(0));
  std::vector<glm::vec3> alongV = alongU;
  for (size_t first = 0; uvs != mesh.attributes.end() && first < mesh.indices.size(); first += 3) {
    const uint32_t* corners = &mesh.indices[first];
    const auto edge = [&](const std::vector<Float4>& values, int to) {
      return xyzOf(values[corners[to]]) - xyzOf(values[corners[0]]);
    };
    const glm::vec3 step1 = edge(uvs->second, 1);
    const glm::vec3 step2 = edge(uvs->second, 2);
    const float sign = step1.x * step2.y < step2.x * step1.y ? -1 : 1;
    for (int corner = 0; corner < 3; ++corner) {
      alongU[corners[corner]] += sign * (edge(positions, 1) * step2.y - edge(positions, 2) * step1.y);
      alongV[corners[corner]] += sign * (edge(positions, 2) * step1.x - edge(positions, 1) * step2.x);
    }
  }
  std::vector<Float4> tangents;
  for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
    const glm::vec3 normal = xyzOf(normals[vertex]);
    const glm::vec3 anyTangent = unitOr(glm::cross(normal, glm::vec3(0, 1, 0)), {1, 0, 0});
    const glm::vec3 tangent = unitOr(alongU[vertex] - normal * glm::dot(normal, alongU[vertex]), anyTangent);
    const float handedness = glm::dot(glm::cross(normal, tangent), alongV[vertex]) > 0 ? 1 : -1;
    tangents.push_back({tangent.x, tangent.y, tangent.z, handedness});
  }
  return tangents;
}

}  // namespace

void completeTangentFrame(gpu::MeshData& mesh) {
  if (!mesh.attributes.contains(gpu::attribute::normal)) {
    giveEachCornerItsOwnVertex(mesh);
    mesh.attributes[gpu::attribute::normal] = flatNormals(mesh.attributes.at(gpu::attribute::position));
  }
  if (!mesh.attributes.contains(gpu::attribute::tangent)) {
    mesh.attributes[gpu::attribute::tangent] = tangentsFromUvs(mesh);
  }
}

}  // namespace shadetrim
