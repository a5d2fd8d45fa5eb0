// The word that a visitor has the birds form, as the field `word`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draw/screen.hpp"
#include "frame/frame.hpp"
#include "scene/script.hpp"

namespace volery::core {

// What a visitor sees: the word is made to face them, and to fit beside the page's controls.
struct Showing {
  const Frame& frame;
  Screen screen;
  Point2 covered;  // pixels along the right and the bottom
};

// As it was typed; empty if there is none, or its strength is 0.
std::string word_of(const Scene& scene);

// A word can be read only with enough birds that are small enough, free to climb and not busy
// elsewhere. This changes such keys for as long as the word stands, and remembers what they were.
class Word {
 public:
  // The scene with this text in place of any earlier one. Blank text lets the birds go.
  Result<Scene> spell(Scene scene, std::string_view text, const Showing& showing);

 private:
  struct Override {
    std::string key;
    Value before, given;
  };

  // Keys that the visitor has changed since keep their values.
  Status restore_keys(Scene& scene);

  std::vector<Override> overrides_;
  bool is_shown_ = false;
  // Of a field of that name that the scene came with. It must stay, since a timeline may set it.
  std::vector<Setting> written_field_;
};

}  // namespace volery::core
