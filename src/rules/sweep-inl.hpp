// Runs a rule's sums for one block of birds. A row holds a neighbor of some of them, and the rows
// are collected until the registers are full.
#if defined(VOLERY_RULES_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_RULES_SWEEP_INL
#undef VOLERY_RULES_SWEEP_INL
#else
#define VOLERY_RULES_SWEEP_INL
#endif

#include <new>
#include <type_traits>

#include "rules/company.hpp"
#include "rules/influences-inl.hpp"
#include "rules/tally-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// The registers of a program, and the birds that it reads.
struct Registers {
  // 48 KB of the stack. A GPU thread has less, and runs one bird.
#ifdef VOLERY_OWN_SEARCHES
  static constexpr std::size_t kVectors = kMaxRuleRegisters;
  static constexpr std::size_t kMostBlocks = 1;
  static constexpr std::size_t kMostRows = 32;
#else
  static constexpr std::size_t kVectors = 12288 / kLanes;
  static constexpr std::size_t kMostBlocks = 8;
  static constexpr std::size_t kMostRows = 256;
#endif
  static_assert(kVectors >= kMaxRuleRegisters && kMostRows <= kTermsPerCarry);

  // The birds' registers take up to a quarter of the room, unless one block needs more.
  HWY_INLINE Registers(const ProgramView& program, const BirdsView& read)
      : birds(read),
        blocks(held(kVectors / 4 / (program.bird_registers + 1), kMostBlocks)),
        first_of_pairs(blocks * program.bird_registers),
        rows(held((kVectors - first_of_pairs) / program.pair_registers, kMostRows)) {
    for (std::size_t row = 0; row < kMostRows; ++row) in_order[row] = row_at(row);
  }

  HWY_INLINE Floats* of_birds(int number) {
    return values + static_cast<std::size_t>(number & ~Instruction::kOfBird) * blocks;
  }
  HWY_INLINE Floats* of_pairs(int number) {
    return values + first_of_pairs + static_cast<std::size_t>(number) * rows;
  }

  // The birds' column for one of the program's.
  HWY_INLINE int column(std::uint32_t of_program) const {
    return column(birds.layout(), of_program);
  }
  static HWY_INLINE int column(const Layout& layout, std::uint32_t of_program) {
    const int past_motion = static_cast<int>(of_program) - layout.memory();
    return past_motion < 0 ? static_cast<int>(of_program) : layout.rule_memory() + past_motion;
  }

  static constexpr std::size_t held(std::size_t count, std::size_t most) {
    return count < 1 ? 1 : count > most ? most : count;
  }

  BirdsView birds;
  std::size_t blocks, first_of_pairs, rows;
  Row in_order[kMostRows];
  Floats values[kVectors];
};

// Whether this load is of a velocity, which the rule sees without its bird's pace. So a rule keeps
// to one scale of speed however birds vary, and the model puts the pace back in.
HWY_INLINE bool is_paced_load(const Step& step, const Instruction& load) {
  return step.rule.is_paced && static_cast<int>(load.detail) / step.arena.dimensions == 1;
}

class NeighborSweep {
 public:
  // `code` begins with the instruction `sweep`.
  HWY_INLINE NeighborSweep(const Step& step, const Instruction* code, Registers& registers,
                           std::size_t block)
      : step_(step),
        code_(code + 1, code->detail),
        registers_(registers),
        block_(block),
        is_gathered_(step.traits.sight.neighbors > 0) {}

  template <int D>
  HWY_NOINLINE void run(std::size_t slot) {
    for (const Instruction& instruction : code_) {
      if (is_tally(instruction)) ::new (&tallies_[instruction.detail]) Tally;
    }
    Block<D> block = load_block<D>(registers_.birds, slot);
    const std::size_t home = enter_company(step_, block, slot);
    const Sight& sight = step_.traits.sight;
    if (sight.neighbors > 0) {
      const Wanted wanted{sight.neighbors, sight.view_radius};
      const Nearest<D> nearest(step_.company(), observer_of(block, sight.cone), home,
                               sight.cone.all_round ? wanted : Wanted{sight.neighbors, 0}, wanted,
                               sight.cone);
      in_passes<D>([&](Collector<D> rows) HWY_ATTR {
        nearest.for_each_in_view([&](const Neighbor<D>& other) HWY_ATTR {
          rows.add(other.slots, other.offset, other.distance_squared, other.lanes);
        });
        return rows;
      });
    } else {
      in_passes<D>([&](Collector<D> rows) HWY_ATTR {
        InView<D> in_view{rows, observer_of(block, sight.cone), sight};
        add_birds_within(step_.company(), sight.reach(), block, home, in_view);
        return in_view.rows;
      });
    }
    for (const Instruction& instruction : code_) {
      if (!is_tally(instruction)) continue;
      Tally& tally = tallies_[instruction.detail];
      registers_.of_birds(instruction.out)[block_] =
          instruction.op == Op::sum ? tally.sum() : tally.highest();
    }
  }

 private:
  // If all neighbors fit in the rows, one pass measures and adds them.
  enum class Pass : std::uint8_t { measure, add, both };

  template <int D>
  struct Collector {
    NeighborSweep& sweep;
    Pass pass;
    Floats* filled;
    std::size_t room;
    std::size_t count = 0;

    // No branch depends on the bird: each is written down, and kept by moving on.
    HWY_INLINE void add(Ints slots, const Vec<D>& offset, Floats distance_squared, Mask lanes) {
      sweep.slots_[count] = slots;
      Floats* const row = filled + count;
      row[PairRegisters::kIsNeighbor * room] = from_bits(only(lanes, ints(-1)));
      row[PairRegisters::kDistanceSquared * room] = distance_squared;
      for (int axis = 0; axis < D; ++axis)
        row[(PairRegisters::kOffset + axis) * room] = offset[axis];
      count += any(lanes) ? 1 : 0;
      if (count < room) [[likely]]
        return;
      if (pass == Pass::both) pass = Pass::measure;
      sweep.work(pass, count);
      count = 0;
    }
  };

  // Those whom the model heeds, as in space/heeded.cpp.
  template <int D>
  struct InView {
    Collector<D> rows;
    Observer<D> observer;
    Sight sight;

    HWY_INLINE void add(std::size_t slot, const Vec<D>& offset) {
      const Floats distance_squared = squared(offset);
      Mask seen = distance_squared < sight.view_radius * sight.view_radius;
      if (!sight.cone.all_round) {
        seen = seen & observer.sees(sight.cone, offset, distance_squared);
        if (sight.heeds_near)
          seen = seen | (distance_squared < sight.near_radius * sight.near_radius);
      }
      const Ints slots = ints(static_cast<std::int32_t>(slot));
      rows.add(slots, offset, distance_squared, except(seen, equal(observer.slots, slots)));
    }
    HWY_INLINE void carry() {}
  };

  static constexpr bool is_tally(const Instruction& instruction) {
    return instruction.op == Op::sum || instruction.op == Op::highest;
  }

  template <int D, class Search>
  HWY_INLINE void in_passes(const Search& search) {
    for (Pass pass = Pass::both;; pass = Pass::add) {
      // By value, so that it stays in the CPU's registers.
      const auto rows = search(Collector<D>{*this, pass, registers_.of_pairs(0), registers_.rows});
      if (rows.count > 0) work(rows.pass, rows.count);
      if (rows.pass != Pass::measure) return;
    }
  }

  HWY_INLINE Register pairs(int number) const { return {registers_.of_pairs(number)}; }

  static constexpr bool is_of_bird(int number) { return (number & Instruction::kOfBird) != 0; }

  HWY_INLINE Operand operand(int number) const {
    return is_of_bird(number) ? Operand{{registers_.of_birds(number) + block_}, 0}
                              : Operand{pairs(number), Operand::kEachRow};
  }

  // The rows that the instructions after a `where` run over.
  struct Selection {
    Rows rows;
    Register counted;
    Mask unsure;  // the lanes for which the condition was NaN
  };

  // Those rows in which some lane meets the condition.
  HWY_INLINE Selection narrow(Operand condition, std::size_t count) {
    const Register neighbors = pairs(PairRegisters::kIsNeighbor);
    const Register counted = pairs(PairRegisters::kIsCounted);
    Ints largest = ints(0);
    std::size_t kept = 0;
    for (const Row row : Rows(registers_.in_order, count)) {
      const Ints size = bits_of(abs(condition[row])) & bits_of(neighbors[row]);
      const Mask lanes = less(ints(0), size);
      largest = max(largest, size);
      counted[row] = from_bits(only(lanes, ints(-1)));
      narrowed_[kept] = row;
      kept += any(lanes) ? 1 : 0;
    }
    return {{narrowed_, kept}, counted, is_nan(from_bits(largest))};
  }

  // Within a radius, all lanes of a row have the same neighbor.
  template <class Number>
  HWY_INLINE auto read(const Number* column, Row row) const {
    const Ints& slots = slots_[number_of(row)];
    if (is_gathered_) return gather(column, slots);
    if constexpr (std::is_same_v<Number, float>) {
      return floats(column[lane_of(slots, 0)]);
    } else {
      return ints(column[lane_of(slots, 0)]);
    }
  }

  HWY_INLINE void load_from_neighbors(const Instruction& instruction, Rows rows) {
    const Register out = pairs(instruction.out);
    const auto& others = step_.company().birds();
    if (instruction.op == Op::load_id) {
      for (const Row row : rows) out[row] = from_bits(read(others.ids(), row));
    } else {
      const float* const column =
          others.column(Registers::column(others.layout(), instruction.detail));
      for (const Row row : rows) out[row] = read(column, row);
      if (is_paced_load(step_, instruction)) take_out_paces(out, rows);
    }
  }

  HWY_INLINE void take_out_paces(Register velocities, Rows rows) const {
    const auto& others = step_.company().birds();
    for (const Row row : rows) {
      const Floats variation = step_.company_slots() != nullptr
                                   ? read(others.column(variation_column(others.layout())), row)
                                   : floats(step_.species.variation);
      if (!any(variation > 0.0F)) continue;
      velocities[row] =
          velocities[row] / pace_of(step_.pace_key, variation, read(others.ids(), row));
    }
  }

  template <class Terms, std::size_t N>
  HWY_INLINE void add_up(Tally* tallies, const Terms (&terms)[N], Pass pass, const Selection& in) {
    if (pass != Pass::add) Tally::measure(tallies, in.rows, terms, in.counted);
    for (std::size_t i = 0; i < N; ++i) tallies[i].spoil(in.unsure);
    if (pass != Pass::measure) Tally::add(tallies, in.rows, terms, in.counted);
  }

  // Takes the tally that this code begins with, or two sums at once. Returns how many it took.
  HWY_INLINE std::size_t take_tallies(std::span<const Instruction> code, Pass pass,
                                      const Selection& in) {
    const auto sums_pairs = [&](std::size_t place) {
      return place < code.size() && code[place].op == Op::sum && !is_of_bird(code[place].in[0]);
    };
    Tally* const tally = &tallies_[code[0].detail];
    if (sums_pairs(0) && sums_pairs(1)) {
      const Register terms[] = {pairs(code[0].in[0]), pairs(code[1].in[0])};
      add_up(tally, terms, pass, in);
      return 2;
    }
    const Operand terms[] = {operand(code[0].in[0])};
    add_up(tally, terms, code[0].op == Op::sum ? pass : Pass::measure, in);
    if (code[0].op == Op::highest) tally->raise(in.rows, terms[0], in.counted);
    return 1;
  }

  HWY_NOINLINE void work(Pass pass, std::size_t count) {
    Selection selection{
        {registers_.in_order, count}, pairs(PairRegisters::kIsNeighbor), no_lanes()};
    for (std::size_t place = 0; place < code_.size(); ++place) {
      const Instruction& instruction = code_[place];
      const auto& in = instruction.in;
      if (instruction.op == Op::where) {
        selection = narrow(operand(in[0]), count);
      } else if (instruction.op == Op::load || instruction.op == Op::load_id) {
        load_from_neighbors(instruction, selection.rows);
      } else if (is_tally(instruction)) {
        place += take_tallies(code_.subspan(place), pass, selection) - 1;
      } else {
        calculate(instruction, {operand(in[0]), operand(in[1]), operand(in[2])},
                  pairs(instruction.out), selection.rows,
                  {step_.rule.random_key, step_.arena.dimensions});
      }
    }
  }

  const Step& step_;
  std::span<const Instruction> code_;
  Registers& registers_;
  std::size_t block_;  // among those in the birds' registers
  bool is_gathered_;
  Ints slots_[Registers::kMostRows];
  Row narrowed_[Registers::kMostRows];
  union {  // only those that the code uses are set up
    Tally tallies_[kMaxRuleSums];
  };
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
