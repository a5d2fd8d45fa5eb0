#pragma once

#include <array>

#include "measure/vectors.hpp"

namespace volery::core {

using Matrix3d = std::array<Vector3d, 3>;

struct PrincipalAxis {
  double variance;     // the eigenvalue
  Vector3d direction;  // of length 1
};

// The eigenvalues and eigenvectors of a symmetric matrix, the largest first.
std::array<PrincipalAxis, 3> principal_axes(Matrix3d covariance);

}  // namespace volery::core
