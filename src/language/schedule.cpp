#include "language/schedule.hpp"
#include "base/sort.hpp"

#include <algorithm>
#include <string>

namespace volery::core {
namespace {

// An instruction whose result and operands are still nodes.
struct Planned {
  Node node;
  int number = Node::kNone;  // of the node that it gives
};

class Order {
 public:
  Order(const Graph& graph, std::span<const Store> stores)
      : nodes_(graph.nodes()), count_(static_cast<int>(nodes_.size())), is_needed_(nodes_.size()) {
    for (const Store& store : stores) {
      for (int axis = 0; axis < store.value.size; ++axis) is_needed_[store.value.parts[axis]] = 1;
    }
    int sweeps = 0;
    for (int number = count_ - 1; number >= 0; --number) {
      if (is_needed_[number] == 0) continue;
      sweeps = std::max(sweeps, nodes_[number].sweeps);
      for_each_operand(number, [&](int operand) { is_needed_[operand] = 1; });
    }
    for (int sweep = 0; sweep <= sweeps; ++sweep) {
      if (sweep > 0) add_sweep(sweep);
      add_birds_nodes(sweep);
    }
    for (const Store& store : stores) add_store(store);
  }

  const std::vector<Planned>& planned() const { return planned_; }

 private:
  // A pair's node is worked out for all neighbors, or only under the one condition that needs it.
  static constexpr int kForAll = Node::kNone;
  static constexpr int kUnused = -2;

  template <class Visit>
  void for_each_operand(int number, const Visit& visit) const {
    if (nodes_[number].filled_register != Node::kNone) return;
    for (const int operand : nodes_[number].in) {
      if (operand != Node::kNone) visit(operand);
    }
  }

  void add_birds_nodes(int sweep) {
    for (int number = 0; number < count_; ++number) {
      const Node& node = nodes_[number];
      if (is_needed_[number] != 0 && node.sweeps == sweep && !node.of_pair && !node.is_sum())
        planned_.push_back({node, number});
    }
  }

  std::vector<int> conditions_in(int sweep) const {
    std::vector<int> conditions(nodes_.size(), kUnused);
    const auto need = [&](int number, int condition) {
      if (number == Node::kNone || !nodes_[number].of_pair) return;
      int& known = conditions[number];
      known = known == kUnused || known == condition ? condition : kForAll;
    };
    for (int number = count_ - 1; number >= 0; --number) {
      const Node& node = nodes_[number];
      if (is_needed_[number] != 0 && node.is_sum() && node.sweeps == sweep) {
        conditions[number] = node.in[1];
        need(node.in[0], node.in[1]);
        need(node.in[1], kForAll);
      } else if (conditions[number] != kUnused) {
        for_each_operand(number, [&](int operand) { need(operand, conditions[number]); });
      }
    }
    return conditions;
  }

  void add_sweep(int sweep) {
    const std::vector<int> conditions = conditions_in(sweep);
    std::vector<int> numbers;
    for (int number = 0; number < count_; ++number) {
      if (conditions[number] != kUnused && nodes_[number].filled_register == Node::kNone)
        numbers.push_back(number);
    }
    sort_by(numbers, [&](int number) { return std::pair(conditions[number], number); });
    const std::size_t start = planned_.size();
    planned_.push_back({{.op = Op::sweep}});
    int condition = kForAll;
    for (const int number : numbers) {
      Node node = nodes_[number];
      if (conditions[number] != condition) {
        condition = conditions[number];
        planned_.push_back({{.op = Op::where, .in = {condition, Node::kNone, Node::kNone}}});
      }
      if (node.is_sum()) node.in[1] = Node::kNone;
      planned_.push_back({node, number});
    }
    planned_[start].node.detail = static_cast<std::uint32_t>(planned_.size() - start - 1);
  }

  void add_store(const Store& store) {
    for (int axis = 0; axis < store.value.size; ++axis) {
      planned_.push_back({{.op = Op::store,
                           .in = {store.value.parts[axis], Node::kNone, Node::kNone},
                           .detail = static_cast<std::uint32_t>(store.first_column + axis),
                           .line = store.line}});
    }
  }

  const std::vector<Node>& nodes_;
  int count_;
  std::vector<char> is_needed_;
  std::vector<Planned> planned_;
};

// Hands out the lowest register that is free.
class RegisterFile {
 public:
  explicit RegisterFile(int filled) : busy_until_(filled, INT32_MAX) {}

  // For a value that the instruction `now` writes, and `last` reads last.
  int take(int now, int last) {
    const auto free = std::ranges::find_if(busy_until_, [&](int until) { return until <= now; });
    const auto number = static_cast<int>(free - busy_until_.begin());
    if (free == busy_until_.end()) busy_until_.emplace_back();
    busy_until_[number] = last;
    return number;
  }

  int count() const { return static_cast<int>(busy_until_.size()); }

 private:
  std::vector<int> busy_until_;
};

// For each instruction, the last that reads its result. A sweep may run many times, so it reads its
// birds' registers until it is over.
std::vector<int> last_readers(std::span<const Planned> planned, std::span<const Node> nodes) {
  std::vector<int> writers(nodes.size(), Node::kNone);
  std::vector<int> last(planned.size());
  int after_sweep = 0;
  for (int place = 0; place < std::ssize(planned); ++place) {
    const Node& node = planned[place].node;
    if (node.op == Op::sweep) after_sweep = place + 1 + static_cast<int>(node.detail);
    for (const int operand : node.in) {
      if (operand == Node::kNone || writers[operand] == Node::kNone) continue;
      last[writers[operand]] = nodes[operand].of_pair ? place : std::max(place, after_sweep);
    }
    if (planned[place].number != Node::kNone) writers[planned[place].number] = place;
  }
  return last;
}

RuleMistake past_limit(int line, int limit, const char* of_what) {
  return {std::max(line, 1), 1, 1,
          "here the rule passes the limit of " + std::to_string(limit) + of_what +
              ", counting each axis of a vector. Make it shorter."};
}

}  // namespace

Scheduled schedule(const Graph& graph, std::span<const Store> stores) {
  const std::vector<Node>& nodes = graph.nodes();
  const Order order(graph, stores);
  const std::vector<int> last = last_readers(order.planned(), nodes);
  std::vector<int> registers;
  registers.reserve(nodes.size());
  for (const Node& node : nodes) registers.push_back(node.filled_register);
  RegisterFile of_birds(0);
  RegisterFile of_pairs(PairRegisters::kOffset + graph.dimensions());
  RuleProgram program;
  int sums = 0;
  for (const auto& [node, number] : order.planned()) {
    const auto place = static_cast<int>(program.code.size());
    Instruction instruction{
        .op = node.op, .line = static_cast<std::uint16_t>(node.line), .detail = node.detail};
    for (const int operand : node.in) {
      if (operand == Node::kNone) continue;
      instruction.in[instruction.operands++] = static_cast<std::uint16_t>(
          registers[operand] | (nodes[operand].of_pair ? 0 : Instruction::kOfBird));
    }
    if (number != Node::kNone) {
      registers[number] = (node.of_pair ? of_pairs : of_birds).take(place, last[place]);
      instruction.out = static_cast<std::uint16_t>(registers[number]);
    }
    if (node.op == Op::sweep) sums = 0;
    if (node.is_sum()) instruction.detail = static_cast<std::uint32_t>(sums++);
    if (sums > kMaxRuleSums) return {{}, past_limit(node.line, kMaxRuleSums, " sums at once")};
    if (of_birds.count() + of_pairs.count() > kMaxRuleRegisters)
      return {{}, past_limit(node.line, kMaxRuleRegisters, " values in use at once")};
    program.code.push_back(instruction);
  }
  program.bird_registers = of_birds.count();
  program.pair_registers = of_pairs.count();
  return {std::move(program), std::nullopt};
}

}  // namespace volery::core
