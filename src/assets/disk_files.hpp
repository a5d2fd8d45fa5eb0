// The files that a scene names, read from disk. Threads may share one.
#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include "cook/file_keys.hpp"

namespace volery::core {

class DiskFiles final : public FileKeys {
 public:
  // Names are relative to that file's folder; for a built-in scene, to the working directory.
  explicit DiskFiles(const std::filesystem::path& scene) : folder_(scene.parent_path()) {}

  Status cook(std::vector<Setting>& settings, std::size_t first_override,
              const Scene* scene) override;
  // So far. No output may replace one of them.
  std::vector<std::filesystem::path> paths_read();

 private:
  std::string locate(const std::string& name, bool is_override) const override;
  Result<FileContents> read(const std::string& located) override;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> paths_read_;
  std::mutex mutex_;
};

}  // namespace volery::core
