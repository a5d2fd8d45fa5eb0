#include "files/output_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/words.hpp"

namespace volery::core {
namespace {

Status check_output(const OutputOption& option, const OutputTarget& target,
                    const std::vector<UsedFile>& used) {
  const auto ends_name = [&](std::string_view ending) {
    const auto is_same = [](char lower, unsigned char any) { return lower == std::tolower(any); };
    return target.name.size() >= ending.size() &&
           std::equal(ending.rbegin(), ending.rend(), target.name.rbegin(), is_same);
  };
  if (!target.is_stream && !option.endings.empty() &&
      std::ranges::none_of(option.endings, ends_name)) {
    return bad_input(fmt::format("{} is {}; its name must end in {}", option.name, target.name,
                                 list_words(option.endings, "or")));
  }
  for (const auto& [other, path] : used) {
    if ((option.name == "--save" && other == "--resume") || !target.overwrites(path)) continue;
    return bad_input(fmt::format("{} and {} are the same file, {}; give each its own", other,
                                 option.name, target.name));
  }
  return {};
}

}  // namespace

Status OutputSet::add(const OutputOption& option, const std::string& file_name,
                      std::vector<UsedFile> inputs) {
  Result<OutputTarget> target = find_output_target(file_name);
  VOLERY_TRY(target);
  for (const Output& output : outputs_) inputs.push_back({output.option, output.target.path});
  VOLERY_TRY(check_output(option, *target, inputs));
  outputs_.push_back({option.name, std::move(*target)});
  return {};
}

Status OutputSet::protect_scene_files(std::span<const std::filesystem::path> paths) const {
  std::vector<UsedFile> inputs;
  for (const std::filesystem::path& path : paths) inputs.push_back({"a file of the scene", path});
  for (const Output& output : outputs_)
    VOLERY_TRY(check_output({output.option}, output.target, inputs));
  return {};
}

const OutputTarget* OutputSet::target(std::string_view option) const {
  const auto found = std::ranges::find(outputs_, option, &Output::option);
  return found == outputs_.end() ? nullptr : &found->target;
}

std::optional<std::filesystem::path> OutputSet::first_file() const {
  for (const Output& output : outputs_) {
    if (!output.target.is_stream) return output.target.path;
  }
  return std::nullopt;
}

bool OutputSet::uses_standard_output() const {
  return std::ranges::any_of(outputs_, &OutputTarget::is_standard_output, &Output::target);
}

Status OutputSet::open() {
  for (Output& output : outputs_) {
    Result<OutputFile> opened = OutputFile::open(output.target);
    VOLERY_TRY(opened);
    output.file.emplace(std::move(*opened));
  }
  return {};
}

OutputFile* OutputSet::file(std::string_view option) {
  const auto found = std::ranges::find(outputs_, option, &Output::option);
  return found != outputs_.end() && found->file ? &*found->file : nullptr;
}

Status OutputSet::commit(const Confirm& confirm) {
  std::vector<OutputFile*> files;
  for (const Output& output : outputs_) files.push_back(file(output.option));
  return OutputFile::commit(files, confirm);
}

}  // namespace volery::core
