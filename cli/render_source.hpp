// What `volery render` films: SCENE, or --tracks.
#pragma once

#include <memory>
#include <vector>

#include "command.hpp"
#include "film/reel.hpp"

namespace volery::core {

std::vector<Option> source_options();

Result<std::unique_ptr<Footage>> load_footage(const Arguments& arguments, const Film& film,
                                              double skip, const Runtime& runtime);

}  // namespace volery::core
