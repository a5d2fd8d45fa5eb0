// The scenes among which a fit chooses. Each is a point whose coordinates run from 0 to 1, one for
// each key's range.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fit/fit.hpp"
#include "scene/script.hpp"

namespace volery::core {

class Candidates {
 public:
  // Refuses a key that cannot be fitted, and a range that it cannot take.
  static Result<Candidates> of(const FitRequest& request);

  std::size_t size() const { return keys_.size(); }
  const std::string& name(std::size_t key) const { return keys_[key].range.key; }
  double value(std::size_t key, double coordinate) const;
  // The distance between two values of a whole number, and 0 for any other key.
  double grain(std::size_t key) const;

  // As the request gives it.
  const Script& given() const { return given_; }
  // For all scenes from now on.
  void set(Setting setting) { scene_.overrides.push_back(std::move(setting)); }
  // Coordinates past size() are ignored. Threads may call it at once.
  Result<Script> script_at(std::span<const double> point) const;

 private:
  struct Varied {
    FitRange range;
    std::string key;                    // without its axis
    std::optional<std::size_t> axis{};  // of a point
    Value given{};
    bool is_whole = false;
  };

  explicit Candidates(SceneSource scene) : scene_(std::move(scene)) {}

  Status add(FitRange range);
  Status check_ends() const;

  SceneSource scene_;
  Script given_;
  std::vector<Varied> keys_;
};

}  // namespace volery::core
