#include "scene/file_key.hpp"

#include "base/words.hpp"

namespace volery::core {

bool is_file_key(const Address& address) {
  return address.key == "file" &&
         (address.table == Table::obstacles || address.table == Table::fields);
}

std::span<const std::string_view> keys_from_file(Table table, Variant variant) {
  static constexpr std::string_view kOfMesh[] = {"vertices", "triangles"};
  static constexpr std::string_view kOfTerrain[] = {"heights"};
  static constexpr std::string_view kOfFigure[] = {"points"};
  if (find_key(table, "triangles", variant) != nullptr) return kOfMesh;
  if (find_key(table, "heights", variant) != nullptr) return kOfTerrain;
  if (find_key(table, "text", variant) != nullptr) return kOfFigure;
  return {};
}

std::string refusal_of_file(const Address& address, Variant variant) {
  if (const auto keys = keys_from_file(address.table, variant); !keys.empty()) {
    return excerpt(dotted(address)) + " cannot be read here; give its numbers as " +
           list_words(keys, "and") +
           ". The command line and Python read files, and the page does when they are dropped on "
           "it together with their scene.";
  }
  std::vector<std::string_view> readers;
  for (const Variant other : variants_of(address.table)) {
    if (!keys_from_file(address.table, other).empty())
      readers.push_back(name_of(address.table, other));
  }
  return only_read_by(address, variant, readers);
}

}  // namespace volery::core
