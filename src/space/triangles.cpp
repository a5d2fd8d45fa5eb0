#include "space/triangles.hpp"
#include "base/sort.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace volery::core {
namespace {

struct SharedEdge {
  std::uint64_t ends;  // the lower vertex, then the higher
  std::uint32_t face;
  std::int32_t direction;
};

std::vector<SharedEdge> sorted_edges(std::span<const Triangle> faces) {
  std::vector<SharedEdge> edges;
  edges.reserve(3 * faces.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (int side = 0; side < 3; ++side) {
      const std::uint64_t from = faces[face].corners[side];
      const std::uint64_t to = faces[face].corners[(side + 1) % 3];
      if (from != to)
        edges.push_back({std::min(from, to) << 32U | std::max(from, to), face, from < to ? 1 : -1});
    }
  }
  sort_by(edges, &SharedEdge::ends);
  return edges;
}

// Sets of faces that are joined by edges.
class JoinedFaces {
 public:
  explicit JoinedFaces(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t root_of(std::uint32_t face) {
    while (parents_[face] != face) face = parents_[face] = parents_[parents_[face]];
    return face;
  }
  void join(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t root = root_of(other);
    parents_[root_of(one)] = root;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

// One vertex for each cube of a grid, at the mean of those in it.
Triangles clustered(const Triangles& fine, const Box& bounds, std::uint32_t across) {
  float side = 1e-20F;
  for (int axis = 0; axis < 3; ++axis) side = std::max(side, bounds.high[axis] - bounds.low[axis]);
  std::vector<std::uint32_t> cluster_in(std::size_t{across} * across * across);  // from 1
  std::vector<std::uint32_t> cluster_of;
  std::vector<float> counts;
  Triangles coarse;
  for (const Point& vertex : fine.vertices) {
    std::uint32_t cube = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float place = (vertex[axis] - bounds.low[axis]) / side * static_cast<float>(across);
      cube = cube * across + std::min(static_cast<std::uint32_t>(place), across - 1);
    }
    if (cluster_in[cube] == 0) {
      coarse.vertices.push_back(vertex);
      counts.push_back(0);
      cluster_in[cube] = static_cast<std::uint32_t>(counts.size());
    }
    const std::uint32_t cluster = cluster_of.emplace_back(cluster_in[cube] - 1);
    Point& mean = coarse.vertices[cluster];
    ++counts[cluster];
    for (int axis = 0; axis < 3; ++axis)
      mean[axis] += (vertex[axis] - mean[axis]) / counts[cluster];
  }
  for (Triangle face : fine.faces) {
    for (std::uint32_t& corner : face.corners) corner = cluster_of[corner];
    const auto [a, b, c] = face.corners;
    if (a == b || b == c || c == a) continue;
    sort_by(face.corners);
    coarse.faces.push_back({face.corners});
  }
  sort_by(coarse.faces, &Triangle::corners);
  coarse.faces.erase(std::ranges::unique(coarse.faces, {}, &Triangle::corners).begin(),
                     coarse.faces.end());
  return coarse;
}

}  // namespace

Box Triangles::bounds() const {
  Box box;
  for (const Point& vertex : vertices) box.enclose({vertex, vertex});
  return box;
}

void Triangles::weld() {
  std::vector<std::uint32_t> renamed(vertices.size());
  std::vector<std::pair<Point, std::uint32_t>> used;
  for (const Triangle& face : faces) {
    for (const std::uint32_t corner : face.corners) {
      const auto [x, y, z] = vertices[corner];
      // Adding 0 makes the two zeros one.
      if (std::exchange(renamed[corner], 1) == 0) used.push_back({{x + 0, y + 0, z + 0}, corner});
    }
  }
  sort_by(used);
  vertices.clear();
  for (const auto& [place, corner] : used) {
    if (vertices.empty() || vertices.back() != place) vertices.push_back(place);
    renamed[corner] = static_cast<std::uint32_t>(vertices.size() - 1);
  }
  vertices.shrink_to_fit();
  for (Triangle& face : faces) {
    for (std::uint32_t& corner : face.corners) corner = renamed[corner];
  }
}

void Triangles::find_closed_parts() {
  const std::vector<SharedEdge> edges = sorted_edges(faces);
  JoinedFaces parts(faces.size());
  std::vector<std::pair<std::uint32_t, int>> unbalanced;  // a face, and its edge's sum
  for (std::size_t first = 0, next = 0; first < edges.size(); first = next) {
    int sum = 0;
    for (; next < edges.size() && edges[next].ends == edges[first].ends; ++next) {
      sum += edges[next].direction;
      parts.join(edges[next].face, edges[first].face);
    }
    if (sum != 0) unbalanced.emplace_back(edges[first].face, sum);
  }
  std::vector<Encloses> of_part(faces.size(), Encloses::by_winding);
  for (const auto& [face, sum] : unbalanced) {
    Encloses& part = of_part[parts.root_of(face)];
    if (part != Encloses::nothing) part = sum % 2 == 0 ? Encloses::by_parity : Encloses::nothing;
  }
  for (std::uint32_t face = 0; face < faces.size(); ++face)
    faces[face].encloses = of_part[parts.root_of(face)];
}

Triangles Triangles::simplified(std::size_t most) const {
  if (faces.size() <= most) return *this;
  const Box box = bounds();
  const Triangles fine = clustered(*this, box, 128);
  Triangles coarse = fine;
  for (std::uint32_t across = 96; coarse.faces.size() > most; across = across * 5 / 6)
    coarse = clustered(fine, box, across);
  return coarse;
}

Triangles Triangles::subdivided(std::size_t most) const {
  Triangles fine = *this;
  const auto squared_length = [&](std::uint32_t from, std::uint32_t to) {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float along = fine.vertices[to][axis] - fine.vertices[from][axis];
      sum += along * along;
    }
    return sum;
  };
  const Box box = bounds();
  const float side = box.high[box.widest_axis()] - box.low[box.widest_axis()];
  for (const float longest : {side / 2, side / 4, side / 8}) {
    for (std::size_t face = 0; face < fine.faces.size() && fine.faces.size() < most;) {
      auto [a, b, c] = fine.faces[face].corners;
      for (int turn = 0; turn < 2; ++turn) {
        if (squared_length(a, b) < std::max(squared_length(b, c), squared_length(c, a)))
          a = std::exchange(b, std::exchange(c, a));
      }
      if (squared_length(a, b) <= longest * longest) {
        ++face;
        continue;
      }
      const auto middle = static_cast<std::uint32_t>(fine.vertices.size());
      Point& added = fine.vertices.emplace_back();
      for (int axis = 0; axis < 3; ++axis)
        added[axis] = (fine.vertices[a][axis] + fine.vertices[b][axis]) / 2;
      fine.faces[face].corners = {a, middle, c};
      fine.faces.push_back({{middle, b, c}, fine.faces[face].encloses});
    }
  }
  return fine;
}

}  // namespace volery::core
