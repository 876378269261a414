#include "preview/scene/orientation.h"

#include <glm/ext/matrix_transform.hpp>

#include "runtime/lighting/packing_math.h"

namespace shadetrim {

Matrix4 rotationMatrix(const Float3& degrees) {
  glm::mat4 matrix = glm::rotate(glm::mat4(1), glm::radians(degrees[1]), {0, 1, 0});
  matrix = glm::rotate(matrix, glm::radians(degrees[0]), {1, 0, 0});
  return packing::fromGlm(glm::rotate(matrix, glm::radians(degrees[2]), {0, 0, 1}));
}

}  // namespace shadetrim
