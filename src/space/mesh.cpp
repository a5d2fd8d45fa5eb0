#include "space/mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "base/sort.hpp"
#include "space/mesh_queries.hpp"

namespace volery::core {
namespace {

// Of the mesh's longest side. Beyond it, any point of the mesh is within kMeshSureness of the
// nearest.
constexpr float kOctreeSide = 2.5F;
constexpr int kOctreeLevels = 14;
constexpr std::size_t kCellsPerTriangle = 8;
constexpr std::size_t kFewestCells = 1200;
constexpr std::size_t kMostCells = 120'000;

struct PlacedFace {
  Point center;  // three times over
  Triangle face;
};

void sort_faces(std::span<PlacedFace> faces) {
  if (faces.size() <= kTrianglesInLeaf) return;
  Box centers;
  for (const PlacedFace& face : faces) centers.enclose({face.center, face.center});
  const int axis = centers.widest_axis();
  const std::size_t split = std::bit_ceil(faces.size()) / 2;
  std::nth_element(faces.begin(), faces.begin() + static_cast<std::ptrdiff_t>(split), faces.end(),
                   [&](const auto& a, const auto& b) { return a.center[axis] < b.center[axis]; });
  sort_faces(faces.first(split));
  sort_faces(faces.subspan(split));
}

struct OctreeCell {
  exact::Vector middle;
  double distance = 0;  // negative inside
  exact::Vector normal;
  std::size_t number = 0;
};

// The distance changes no faster than the place, so the parent's bounds the search, and mostly
// tells the side.
OctreeCell cell_at(const MeshView& mesh, const exact::Vector& middle, const OctreeCell* parent) {
  const double apart = parent != nullptr ? std::sqrt((middle - parent->middle).squared()) : 0;
  const double reach = parent != nullptr ? std::abs(parent->distance) + apart : mesh.side;
  const exact::Gap gap = exact::nearest(mesh, middle, reach * 1.001);
  const bool keeps_side = parent != nullptr && std::abs(parent->distance) > apart * 1.001;
  const bool is_inside = mesh.has_solid_parts &&
                         (keeps_side ? parent->distance < 0 : exact::depth_of(mesh, middle) > 0);
  const double sign = is_inside ? -1 : 1;
  return {middle, sign * std::sqrt(gap.squared), gap.away.unit() * sign};
}

class LivingMeshes {
 public:
  std::shared_ptr<const Mesh> find(std::uint64_t digest) {
    const std::lock_guard lock(mutex_);
    const auto found = meshes_.find(digest);
    return found != meshes_.end() ? found->second.lock() : nullptr;
  }

  void add(const std::shared_ptr<const Mesh>& mesh) {
    const std::lock_guard lock(mutex_);
    meshes_[mesh->view().digest] = mesh;
    if (meshes_.size() < 2 * kept_) return;
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.expired(); });
    kept_ = meshes_.size();
  }

 private:
#ifdef __wasi__
  struct {  // the page has one thread, and its C++ library no mutex
    void lock() {}
    void unlock() {}
  } mutex_;
#else
  std::mutex mutex_;
#endif
  std::map<std::uint64_t, std::weak_ptr<const Mesh>> meshes_;
  std::size_t kept_ = 0;
};

}  // namespace

std::shared_ptr<const Mesh> Mesh::shared(std::uint64_t digest,
                                         const std::function<MeshSource()>& source) {
  // Never destroyed, since a host's threads may outlive main().
  static auto* const living = new LivingMeshes;  // NOLINT(cppcoreguidelines-*)
  if (auto known = living->find(digest)) return known;
  auto mesh = std::make_shared<const Mesh>(digest, source());
  living->add(mesh);
  return mesh;
}

Mesh::Mesh(std::uint64_t digest, MeshSource source)
    : triangles_(std::move(source.triangles)), sketches_(std::move(source.sketches)) {
  const Box bounds = triangles_.bounds();
  const float floor = source.is_ground ? sketches_[0].bounds().low[2] : bounds.low[2];
  const float relief = bounds.high[2] - floor;
  float farthest = 1e-17F;
  for (int axis = 0; axis < 3; ++axis) {
    view_.middle[axis] = (bounds.low[axis] + bounds.high[axis]) / 2;
    half_[axis] =
        std::max(bounds.high[axis] - view_.middle[axis], view_.middle[axis] - bounds.low[axis]);
    farthest = std::max(farthest, std::abs(view_.middle[axis]) + half_[axis]);
    for (Triangles& sketch : sketches_) {
      for (Point& vertex : sketch.vertices) vertex[axis] -= view_.middle[axis];
    }
  }
  view_.side = std::max(kOctreeSide * 2 * std::ranges::max(half_), farthest / 1024);
  view_.dimensions = source.dimensions;
  view_.is_ground = source.is_ground;
  view_.digest = digest;
  for (const Triangle& face : triangles_.faces)
    (face.encloses == Encloses::nothing ? view_.has_sheets : view_.has_solid_parts) = true;
  build_boxes(farthest * 0x1p-21F);
  build_octree(floor - view_.side / 100);
  if (source.is_ground) thickness_ = relief / 2;
  thickness_ = std::max(thickness_, (source.is_ground ? half_[0] : std::ranges::max(half_)) / 25);
}

// The padding is more than rounding, so that a box is never farther off than a face in it.
void Mesh::build_boxes(float padding) {
  std::vector<PlacedFace> placed;
  placed.reserve(triangles_.faces.size());
  for (const Triangle& face : triangles_.faces) {
    Point center{};
    for (const std::uint32_t corner : face.corners) {
      for (int axis = 0; axis < 3; ++axis) center[axis] += triangles_.vertices[corner][axis];
    }
    placed.push_back({center, face});
  }
  sort_faces(placed);
  const std::size_t first_leaf =
      std::bit_ceil((placed.size() + kTrianglesInLeaf - 1) / kTrianglesInLeaf);
  boxes_.resize(2 * first_leaf);
  for (std::size_t face = 0; face < placed.size(); ++face) {
    triangles_.faces[face] = placed[face].face;
    for (const std::uint32_t corner : placed[face].face.corners) {
      boxes_[first_leaf + face / kTrianglesInLeaf].enclose(
          box_around(triangles_.vertices[corner], {}, padding));
    }
  }
  for (std::size_t node = first_leaf - 1; node > 0; --node) {
    boxes_[node] = boxes_[2 * node];
    boxes_[node].enclose(boxes_[2 * node + 1]);
  }
  view_.vertices = triangles_.vertices;
  view_.faces = triangles_.faces;
  view_.boxes = boxes_;
}

// Level by level, it splits the cells that reach beyond their trust, the nearest first, until it
// has as many as it may. Cells within the ground or below `floor` stay whole.
void Mesh::build_octree(float floor) {
  const std::size_t most =
      std::clamp(kCellsPerTriangle * triangles_.faces.size(), kFewestCells, kMostCells);
  const std::uint32_t ways = 1U << view_.dimensions;
  std::vector<OctreeCell> level, parents;
  const auto add = [&](OctreeCell cell) {
    cell.number = children_.size();
    children_.push_back(0);
    for (const double number :
         {cell.normal.x, cell.normal.y, cell.normal.z, cell.distance / view_.side})
      planes_.push_back(static_cast<float>(number));
    thickness_ = std::max(thickness_, static_cast<float>(-cell.distance));
    level.push_back(cell);
  };
  add(cell_at(view_, exact::Vector::of(view_.middle), nullptr));
  for (int depth = 0; depth < kOctreeLevels; ++depth) {
    const double half = double{view_.side} / (2 << depth);
    parents = std::exchange(level, {});
    const double trusted = half * std::sqrt(static_cast<double>(view_.dimensions)) / kCellTrust;
    std::erase_if(parents, [&](const OctreeCell& cell) {
      const bool is_buried = view_.is_ground && cell.distance < -trusted * kCellTrust;
      return std::abs(cell.distance) > trusted || is_buried || cell.middle.z + half < floor;
    });
    if (const std::size_t room = (most - children_.size()) / ways; parents.size() > room) {
      sort_by(parents, [](const OctreeCell& cell) {
        return std::pair(std::abs(cell.distance), cell.number);
      });
      parents.resize(room);
      sort_by(parents, &OctreeCell::number);
    }
    for (const OctreeCell& parent : parents) {
      children_[parent.number] = static_cast<std::int32_t>(children_.size());
      for (std::uint32_t way = 0; way < ways; ++way) {
        const auto along = [&](std::uint32_t bit) {
          return bit < ways ? ((way & bit) != 0 ? half : -half) / 2 : 0;
        };
        add(cell_at(view_, parent.middle + exact::Vector{along(1), along(2), along(4)}, &parent));
      }
    }
  }
  view_.children = children_;
  view_.planes = planes_;
}

}  // namespace volery::core
