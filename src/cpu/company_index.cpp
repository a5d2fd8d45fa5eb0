#include "cpu/company_index.hpp"

#include <algorithm>
#include <bit>

namespace volery::core {
namespace {

template <class Body>
void for_each_slot(std::size_t count, const ParallelFor& parallel, const Body& body) {
  constexpr std::size_t kTask = 4096;
  parallel((count + kTask - 1) / kTask, [&](std::size_t task) {
    for (std::size_t slot = task * kTask; slot < std::min(count, (task + 1) * kTask); ++slot)
      body(slot);
  });
}

}  // namespace

void index_company(const StepInputs& species, std::span<Flock> flocks, const SimdTarget& simd,
                   const ParallelFor& parallel, bool needs_tree) {
  Flock& flock = flocks[species.species_number];
  Company& company = flock.company;
  if (!company.exists()) return;
  const Layout layout = company_layout(flock.birds.layout());
  std::size_t count = 0;
  for (const CompanyPart& part : company.parts) count += flocks[part.species].birds.size();
  company.birds.shape_like(layout, count);

  const BirdsView all = company.birds.view();
  std::size_t first = 0;
  for (const CompanyPart& part : company.parts) {
    const BirdsView birds = view_of(flocks[part.species].index.birds());
    const bool is_own = part.species == species.species_number;
    for_each_slot(birds.size(), parallel, [&](std::size_t slot) {
      part.copy(birds, slot, all, first + slot);
      all.column(mark_column(layout))[first + slot] =
          std::bit_cast<float>(is_own ? static_cast<std::int32_t>(slot) : kGuest);
    });
    first += birds.size();
  }
  company.birds.pad();
  company.index.build(company.birds, species.company_request(needs_tree), simd, parallel);
  company.index.set_host(flock.index, mark_column(layout));

  const float* const marks = company.index.birds().column(mark_column(layout));
  for_each_slot(count, parallel, [&](std::size_t slot) {
    const auto mark = std::bit_cast<std::int32_t>(marks[slot]);
    if (mark != kGuest) company.slots[mark] = static_cast<std::int32_t>(slot);
  });
}

}  // namespace volery::core
