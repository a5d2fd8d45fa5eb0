// A point for each bird, for 3D tools. docs/films.md gives both formats.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "draw/flock_drawing.hpp"
#include "film/frame_files.hpp"
#include "film/reel.hpp"
#include "rules/model.hpp"
#include "scene/keys.hpp"
#include "world/id_order.hpp"

namespace volery::core {
namespace {

static_assert(std::endian::native == std::endian::little, "records are written as they lie");

struct Vertex {
  Point position, velocity;
  float bank, wing_phase, flapping, size;
  std::int32_t id, species;
};

constexpr std::string_view kVertexProperties =
    "property float x\nproperty float y\nproperty float z\n"
    "property float vx\nproperty float vy\nproperty float vz\n"
    "property float bank\nproperty float wing_phase\nproperty float flapping\nproperty float size\n"
    "property int id\nproperty int species\n";

struct CacheHeader {
  std::array<char, 12> signature{"POINTCACHE2"};
  std::int32_t version = 1;
  std::int32_t points = 0;
  float start_frame = 0;
  float frames_per_sample = 1;
  std::int32_t samples = 0;
};

static_assert(sizeof(Vertex) == 48 && sizeof(CacheHeader) == 32);

template <class Record>
std::string_view bytes_of(const Record* records, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(records), count * sizeof(Record)};
}

// In id order, placed and posed as in the picture of this shot.
std::vector<Vertex> vertices_of(const Shot& shot) {
  const Scene& scene = shot.world.scene();
  const float lag = shot.behind * scene.dt;
  const double seconds = (shot.world.seconds() - lag) / time_scale_of(scene.model);
  const bool banks = rules_of(scene.model).banks;
  // A flat world's y points down the page, so with z up its right is the left.
  const float handedness = scene.dimensions() == 2 ? -1 : 1;
  // Triangles have no beat to hand on.
  const BirdShape shape =
      scene.view.shape == BirdShape::triangle ? BirdShape::raven : scene.view.shape;

  std::vector<Vertex> vertices;
  vertices.reserve(shot.world.bird_count());
  for_each_by_id(shot.world.flocks(), [&](std::size_t species, std::size_t slot) {
    const Flock& flock = shot.world.flocks()[species];
    const Birds& birds = flock.birds;
    const std::int32_t id = birds.ids()[slot];
    const Point velocity = birds.point(birds.layout().velocity(), slot);
    const float bank = banks ? birds.column(birds.layout().memory())[slot] : 0;
    const float haste = (2 * length(velocity) - flock.habits.slowest - flock.habits.fastest) *
                        flock.habits.per_speed_range();
    const Beat beat = beat_of(plumage_of(shape, flock.chases != 0), id, seconds, {bank, haste});
    vertices.push_back({birds.point(Layout::position(), slot) - velocity * lag, velocity,
                        bank * handedness, beat.phase, beat.flapping,
                        size_of_species(shot.world, species), id,
                        static_cast<std::int32_t>(species)});
  });
  return vertices;
}

std::string ply_of(const std::vector<Vertex>& vertices, FrameRate rate) {
  return fmt::format(
      "ply\nformat binary_little_endian 1.0\ncomment fps {}\nelement vertex {}\n{}end_header\n{}",
      rate.per_second(), vertices.size(), kVertexProperties,
      bytes_of(vertices.data(), vertices.size()));
}

class PlyReel final : public Reel {
 public:
  explicit PlyReel(const Film& film) : rate_(film.rate), files_(film) {}

  Status open() { return files_.open(); }
  Status add(const Shot& shot) override { return files_.add(ply_of(vertices_of(shot), rate_)); }
  Status commit() override { return files_.commit(); }

 private:
  FrameRate rate_;
  FrameFiles files_;
};

class CacheReel final : public Reel {
 public:
  explicit CacheReel(const Film& film) : film_(film) {}

  Status open() {
    VOLERY_TRY(open_film_file(film_, film_.name, cache_));
    return open_film_file(film_, base_mesh_name(film_), mesh_);
  }

  Status add(const Shot& shot) override {
    const std::vector<Vertex> vertices = vertices_of(shot);
    VOLERY_TRY(added_ == 0 ? begin(vertices) : check_same_birds(vertices));
    ++added_;
    for (const Vertex& vertex : vertices) VOLERY_TRY(cache_->write(bytes_of(&vertex.position)));
    return {};
  }

  Status commit() override { return OutputFile::commit(std::array{&*cache_, &*mesh_}); }

 private:
  Status begin(const std::vector<Vertex>& vertices) {
    for (const Vertex& vertex : vertices) ids_.push_back(vertex.id);
    const CacheHeader header{.points = static_cast<std::int32_t>(vertices.size()),
                             .samples = static_cast<std::int32_t>(film_.frames)};
    VOLERY_TRY(cache_->write(bytes_of(&header)));
    return mesh_->write(ply_of(vertices, film_.rate));
  }

  Status check_same_birds(const std::vector<Vertex>& vertices) const {
    if (std::ranges::equal(vertices, ids_, {}, &Vertex::id)) return {};
    const std::string change =
        vertices.size() == ids_.size()
            ? "some birds give way to others"
            : fmt::format("the count goes from {} to {}", ids_.size(), vertices.size());
    return bad_input(
        fmt::format("a .pc2 cache holds the same birds in every frame, but at frame {} ({:.6g} s "
                    "into the film) "
                    "{}; end before that with --seconds, or write numbered files: -o f_####.ply",
                    added_, film_.rate.time_of(added_), change));
  }

  const Film& film_;
  std::optional<OutputFile> cache_, mesh_;
  std::vector<std::int32_t> ids_;
  std::int64_t added_ = 0;
};

}  // namespace

Result<std::unique_ptr<Reel>> open_point_reel(const Film& film) {
  return film.format == FilmFormat::pc2 ? open_reel_of<CacheReel>(film)
                                        : open_reel_of<PlyReel>(film);
}

}  // namespace volery::core
