// Which columns the birds of a scene have, and what becomes of them when it changes.
#pragma once

#include <span>
#include <vector>

#include "rules/flock.hpp"
#include "scene/scene.hpp"
#include "state/birds.hpp"

namespace volery::core {

Layout layout_of(const Scene& scene, const Species& species);

// Those of this species' company, or none.
std::vector<CompanyPart> company_parts(const Scene& scene, std::size_t species);

// For each place that birds keep in the next scene, which of their present ones goes on as it. It
// is -1 for a field that is new, or has another number of points.
std::vector<int> place_sources(const Scene& now, const Scene& next);

// As Birds::set_layout(), and takes the places and the rule's memories from their sources.
void set_layout_from(Birds& birds, const Layout& layout, std::span<const int> places,
                     std::span<const int> memories);

// Sends the bird up if it sits, before a change clears its perch columns or takes them away.
void unseat_bird(Flock& flock, std::size_t slot, std::vector<Outcome>& take_offs);

}  // namespace volery::core
