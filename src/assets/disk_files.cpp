#include "assets/disk_files.hpp"

#include <algorithm>
#include <system_error>

#include "assets/readers.hpp"
#include "files/input_file.hpp"
#include "files/text_reader.hpp"

namespace volery::core {
namespace {

Error unreadable(const Error& error) { return {error.fault, "cannot be opened: " + error.message}; }

Result<std::string> text_of_asset(const std::filesystem::path& path) {
  Result<TextReader> reader = TextReader::open(path.string());
  if (!reader.ok()) return unreadable(reader.error());
  for (std::string text;;) {
    const Result<bool> more = reader->append_to(text);
    if (!more.ok()) return unreadable(more.error());
    if (!*more) return text;
  }
}

Status check_asset(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory) {
    return bad_input("is not there; looked for " +
                     std::filesystem::absolute(path, error).lexically_normal().string());
  }
  // A pipe or a device has no size either, and might never end.
  if (error) return bad_input("cannot be opened as a file: " + error.message() + ".");
  if (size == 0) return bad_input("is empty.");
  if (size <= kMaxAssetBytes) return {};
  return bad_input("is larger than the limit of " + std::to_string(kMaxAssetBytes >> 20) + " MB.");
}

bool has_byte_order_mark(std::string_view bytes) {
  return bytes.starts_with("\xEF\xBB\xBF") || bytes.starts_with("\xFF\xFE") ||
         bytes.starts_with("\xFE\xFF");
}

}  // namespace

Result<std::string> read_asset_bytes(const std::filesystem::path& path) {
  VOLERY_TRY(check_asset(path));
  Result<InputFile> file = InputFile::open(path.string());
  if (!file.ok()) return unreadable(file.error());
  std::string bytes;
  const Status status = file->append_rest(bytes, kMaxAssetBytes);
  if (!status.ok()) return unreadable(status.error());
  return bytes;
}

Status DiskFiles::cook(std::vector<Setting>& settings, std::size_t first_override,
                       const Scene* scene) {
  const std::scoped_lock lock(mutex_);
  return FileKeys::cook(settings, first_override, scene);
}

std::vector<std::filesystem::path> DiskFiles::paths_read() {
  const std::scoped_lock lock(mutex_);
  return paths_read_;
}

// An option's file may also be named as the shell completes it.
std::string DiskFiles::locate(const std::string& name, bool is_override) const {
  std::error_code ignored;
  const std::filesystem::path beside_scene = folder_ / name;
  const bool is_here = is_override && !std::filesystem::exists(beside_scene, ignored) &&
                       std::filesystem::exists(name, ignored);
  return is_here ? name : beside_scene.string();
}

Result<FileContents> DiskFiles::read(const std::string& located) {
  paths_read_.emplace_back(located);
  const std::string ending = ending_of(located);
  Result<std::string> bytes = read_asset_bytes(located);
  VOLERY_TRY(bytes);
  if (bytes->starts_with("version https://git-lfs"))
    return bad_input("is only a pointer of Git LFS. Fetch the file with git lfs pull.");
  if (ending == ".png") return read_png(*bytes);
  if (ending == ".svg") return read_svg(*bytes);
  if (ending == ".obj" || has_byte_order_mark(*bytes)) bytes = text_of_asset(located);
  if (bytes.ok() && ending == ".obj") bytes = shape_in_obj(*bytes);
  VOLERY_TRY(bytes);
  return read_mesh(located, *bytes);
}

}  // namespace volery::core
