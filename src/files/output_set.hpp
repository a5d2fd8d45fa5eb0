#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/output_file.hpp"

namespace volery::core {

struct OutputOption {
  std::string name;                         // "--metrics"
  std::vector<std::string_view> endings{};  // none allows any; so does a stream
};

struct UsedFile {
  std::string name;  // in a message: "the scene", "--from"
  std::filesystem::path path;
};

// The files that a command writes, by their options. Either all replace their targets, or none.
class OutputSet {
 public:
  // Touches no file. Refuses an output that cannot be written, or names an input or another output.
  Status add(const OutputOption& option, const std::string& file_name,
             std::vector<UsedFile> inputs);
  // Refuses an output that is one of these files, which are known only once the scene is read.
  Status protect_scene_files(std::span<const std::filesystem::path> paths) const;

  // Null if the option was not given.
  const OutputTarget* target(std::string_view option) const;
  // The first that is no stream.
  std::optional<std::filesystem::path> first_file() const;
  bool uses_standard_output() const;

  Status open();
  // Null if the option was not given. Only after open().
  OutputFile* file(std::string_view option);
  // As OutputFile::commit().
  Status commit(const Confirm& confirm = {});

 private:
  struct Output {
    std::string option;
    OutputTarget target;
    std::optional<OutputFile> file{};
  };

  std::vector<Output> outputs_;
};

}  // namespace volery::core
