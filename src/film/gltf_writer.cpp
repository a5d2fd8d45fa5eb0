// Animated birds and their camera in one .glb file. docs/films.md describes it.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "draw/projection.hpp"
#include "film/frame_files.hpp"
#include "film/frame_writer.hpp"
#include "film/gltf_motion.hpp"

namespace volery::core {
namespace {

// Each bird is an object of its own, and 3D tools grow slow with more.
constexpr std::int64_t kMostGltfBirds = 10'000;
constexpr std::int64_t kMostGltfFrames = 100'000;  // times are floats
constexpr std::int64_t kMostGltfPoses = 5'000'000;

// A move is a jump if it is so many times as long as the bird's speed explains.
constexpr float kLongestFlownMove = 3;
// In heights of the picture. A flat world looks the same through any lens.
constexpr float kFlatFocalLength = 3;

std::int64_t birds_in(const Frame& frame) {
  std::size_t count = 0;
  for (const FrameFlock& flock : frame.flocks) count += flock.birds.size();
  return static_cast<std::int64_t>(count);
}

bool jumps_between(const Keyframe& from, const Keyframe& to, const Arena& arena) {
  const Point move = to.position - from.position;
  const Point unexplained = move - (from.move + to.move) * 0.5F;
  for (int axis = 0; axis < arena.dimensions && arena.wraps(); ++axis) {
    if (std::abs(unexplained[axis]) > arena.size[axis] / 2) return true;
  }
  return length(move) > kLongestFlownMove * std::max(length(from.move), length(to.move)) + to.size;
}

class GltfWriter final : public FrameWriter {
 public:
  explicit GltfWriter(const Film& film) : film_(film), camera_(film.rate) {}

  Status open() override {
    if (film_.frames <= kMostGltfFrames) return open_film_file(film_, film_.name(), output_);
    return bad_input(fmt::format("{} frames are past a .glb's limit of {}; give fewer --seconds",
                                 film_.frames, kMostGltfFrames));
  }

  bool follows_steps() const override { return true; }

  // As if that frame's birds stayed to the end.
  Status check_limits(const Frame& frame) const override {
    const std::int64_t birds = birds_in(frame);
    const std::int64_t ever = std::max(birds, static_cast<std::int64_t>(birds_.size()));
    if (ever > kMostGltfBirds) {
      return bad_input(
          fmt::format("{} birds are past a .glb's limit of {}; a .pc2 or .ply takes any number",
                      ever, kMostGltfBirds));
    }
    if (poses_ + birds * (film_.frames - added_) <= kMostGltfPoses) return {};
    const double seconds = film_.rate.time_of(added_ + (kMostGltfPoses - poses_) / birds);
    return bad_input(fmt::format(
        "{} birds in {} frames are past a .glb's limit of {} birds times frames; give --seconds "
        "{:g} or fewer",
        birds, film_.frames, kMostGltfPoses, std::floor(seconds * 10) / 10));
  }

  Status add(const Frame& frame) override {
    VOLERY_TRY(check_limits(frame));
    for (std::size_t species = 0; species < frame.flocks.size(); ++species) {
      for (const FrameBird& bird : frame.flocks[species].birds) add_bird(frame, species, bird);
    }
    add_camera(frame);
    poses_ += birds_in(frame);
    ++added_;
    return {};
  }

  Status commit() override {
    const Screen& screen = film_.screen;
    const std::size_t root =
        file_.add("nodes", {{"name", "flock"}, {"translation", with_y_up(film_.origin)}});
    file_.json()["scene"] = file_.add("scenes", {{"nodes", std::array{root}}});
    file_.add("animations", {{"name", "flight"}});
    const std::size_t lens =
        file_.add("cameras", {{"type", "perspective"},
                              {"perspective",
                               {{"yfov", 2 * std::atan(screen.bottom() / 2 / focal_length_)},
                                {"aspectRatio", screen.right() / screen.bottom()},
                                {"znear", farthest_ / 500},
                                {"zfar", farthest_ * 50}}}});
    const auto add_child = [&](nlohmann::json node) {
      const std::size_t index = file_.add("nodes", std::move(node));
      file_.json()["nodes"][root]["children"].push_back(index);
      return index;
    };
    std::move(camera_).write(add_child({{"name", "camera"}, {"camera", lens}}), film_.frames,
                             /*morphs=*/false, file_);
    for (auto& [id, bird] : birds_) {
      const auto [mesh, morphs] = mesh_of(bird);
      const std::size_t node = add_child({{"name", fmt::format("bird_{}", id)},
                                          {"mesh", mesh},
                                          {"extras", {{"id", id}, {"species", bird.species}}}});
      GltfMotion(std::move(bird.motion)).write(node, film_.frames, morphs, file_);
    }
    VOLERY_TRY(file_.write_to(*output_));
    return OutputFile::commit(std::array{&*output_}, [&] { return film_.confirm(); });
  }

 private:
  // It keeps the look that it first had.
  struct Bird {
    std::size_t species;
    Gait gait;
    Rgba color;
    GltfMotion motion;
    Point heading{1, 0, 0};
  };

  void add_bird(const Frame& frame, std::size_t species, const FrameBird& seen) {
    const FrameFlock& flock = frame.flocks[species];
    const Gait& gait = flock;
    Bird& bird = birds_
                     .try_emplace(seen.id, Bird{species, gait, rgba(seen.color, seen.opacity),
                                                GltfMotion(film_.rate)})
                     .first->second;
    const bool sitting = sits(seen.perching);
    bird.heading = sitting ? unit_or({bird.heading[0], bird.heading[1], 0}, {1, 0, 0})
                           : unit_or(seen.velocity, bird.heading);
    const Orientation axes =
        orientation_of(bird.heading, bank_with_z_up(seen.bank, frame.arena.dimensions), false);
    const WingBeat beat =
        wing_beat_of(flock, frame.wing_seconds, seen.id, seen.velocity, seen.bank, seen.perching);
    const auto seconds = static_cast<float>(film_.rate.time_of(1) * frame.view.playback_speed);
    const Keyframe key{added_,
                       seen.position,
                       seen.velocity * seconds,
                       rotation_to(axes.right * -1, axes.up, axes.forward),
                       weights_of(beat, sitting),
                       flock.size};
    bird.motion.add(key, jumps_between(bird.motion.last(), key, frame.arena));
  }

  // glTF can neither animate a lens nor shift it. So the camera looks at the picture's middle, and
  // comes nearer where the film's zooms in.
  void add_camera(const Frame& frame) {
    const Screen& screen = film_.screen;
    const Projection projection(frame, screen);
    if (added_ == 0)
      focal_length_ = frame.flat() ? kFlatFocalLength * screen.bottom() : projection.focal_length();
    const Point middle = projection.unproject({screen.right() / 2, screen.bottom() / 2},
                                              projection.scale_at_target());
    const Point from_eye = frame.flat() ? Point{0, 0, 1} : middle - frame.camera.eye;
    const Point back = from_eye * (-focal_length_ / projection.focal_length());
    const Point backward = unit_or(back, {0, 0, -1});
    const Point& right = frame.camera.right;
    farthest_ = std::max(farthest_, length(back));
    camera_.add({.frame = added_,
                 .position = middle + back,
                 .rotation = rotation_to(right, cross(backward, right), backward)},
                /*jumps=*/false);
  }

  // Its index, and whether it has morph targets.
  std::pair<std::size_t, bool> mesh_of(const Bird& bird) {
    nlohmann::json& body = bodies_[{bird.gait.shape, bird.gait.hunts}];
    if (body.is_null()) body = add_gltf_body(bird.gait, file_);
    const auto [mesh, is_new] = meshes_.try_emplace({bird.gait.shape, bird.gait.hunts, bird.color});
    if (is_new) {
      body["material"] = add_gltf_material(bird.color, file_);
      mesh->second = file_.add("meshes", {{"primitives", nlohmann::json::array({body})}});
    }
    return {mesh->second, body.contains("targets")};
  }

  const Film& film_;
  std::optional<OutputFile> output_;
  std::int64_t added_ = 0, poses_ = 0;
  std::map<std::uint32_t, Bird> birds_;
  GltfMotion camera_;
  float focal_length_ = 1;  // in pixels
  float farthest_ = 1e-9F;  // of the camera from what it looks at

  GltfFile file_;
  std::map<std::pair<BirdShape, bool>, nlohmann::json> bodies_;
  std::map<std::tuple<BirdShape, bool, Rgba>, std::size_t> meshes_;
};

}  // namespace

std::unique_ptr<FrameWriter> gltf_writer(const Film& film) {
  return std::make_unique<GltfWriter>(film);
}

}  // namespace volery::core
