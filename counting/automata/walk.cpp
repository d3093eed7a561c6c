#include "counting/automata/walk.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "util/parallel.hpp"

namespace connectk::counting {
namespace {

// A level's transitions, listed by the state that they lead to.
class Predecessors {
 public:
  struct Edge {
    StateId from : 29;
    StateId letter : 3;
  };

  Predecessors(const Level& level, std::size_t states, Budget& budget)
      : starts_(states + 2, &budget), edges_(&budget) {
    if (level.size() >> 29 != 0) throw OverBudget();
    for (const Transitions& transitions : level) {
      for (const StateId to : transitions) starts_[to + 2] += to != 0 ? 1 : 0;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    edges_.resize(starts_.back());
    for (StateId from = 0; from < level.size(); ++from) {
      budget.check();
      for (StateId letter = 0; letter < letters; ++letter) {
        const StateId to = level[from][letter];
        if (to != 0) edges_[starts_[to + 1]++] = {from & ((1 << 29) - 1), letter & 7};
      }
    }
  }

  // Those of the states from `first` to before `last`.
  std::span<const Edge> of(StateId first, StateId last) const {
    return std::span(edges_).subspan(starts_[first], starts_[last] - starts_[first]);
  }

 private:
  std::pmr::vector<std::uint32_t> starts_;
  std::pmr::vector<Edge> edges_;
};

// So many beginnings of boards lead to a state of the order automaton.
template <int Words>
struct Entry {
  StateId state;
  Bits<Words> boards;
};

// The pairs of one level: for each state of the line automaton, a list of entries.
template <int Words>
struct Frontier {
  using Block = std::pmr::vector<Entry<Words>>;

  std::pmr::vector<std::span<const Entry<Words>>> lists;
  std::vector<std::vector<Block>> blocks;  // That hold the lists, by thread.
};

// One thread's sums for one list. They are indexed by state, so nothing is hashed.
template <int Words>
class alignas(64) Sums {
 public:
  using Block = typename Frontier<Words>::Block;

  Sums(std::size_t states, Budget& budget)
      : budget_(&budget),
        sums_(states, &budget),
        touched_(states + 1, &budget),
        seen_(states, &budget) {
    seen_[0] = 1;  // The dead state is never listed.
  }

  void add(std::span<const Entry<Words>> list, const Level& order, int letter) {
    std::size_t count = count_;
    for (const auto& [from, boards] : list) {
      const StateId to = order[from][letter];
      touched_[count] = to;
      count += 1 - std::exchange(seen_[to], 1);
      sums_[to] = letter == mark ? sums_[to] - boards : sums_[to] + boards;
    }
    count_ = count;
  }

  // Moves the sums into a list.
  std::span<const Entry<Words>> take() {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < count_) {
      constexpr std::size_t least = 256;
      constexpr std::size_t most = 1 << 20;
      blocks_.emplace_back(budget_).reserve(count_ + std::clamp(stored_ / 2, least, most));
    }
    Block& block = blocks_.back();
    const std::size_t start = block.size();
    for (const StateId state : std::span(touched_).first(count_)) {
      block.push_back({state, std::exchange(sums_[state], {})});
      seen_[state] = 0;
    }
    stored_ += std::exchange(count_, 0);
    return std::span(block).subspan(start);
  }

  std::vector<Block> blocks() && { return std::move(blocks_); }

 private:
  Budget* budget_;
  std::pmr::vector<Bits<Words>> sums_;
  std::pmr::vector<StateId> touched_;
  std::pmr::vector<std::uint16_t> seen_;
  std::size_t count_ = 0;
  std::vector<Block> blocks_;
  std::size_t stored_ = 0;
};

// Each new list is gathered from its predecessors' by one thread, so threads share nothing.
template <int Words>
Frontier<Words> advance(const Frontier<Words>& before, const Predecessors& lines,
                        StateId line_states, const Level& order, std::size_t order_states,
                        int threads, Budget& budget) {
  const StateId slice = std::clamp<StateId>(line_states / 256, 1, 1024);
  const std::int64_t slices = (line_states + slice - 1) / slice;
  threads = static_cast<int>(std::min<std::int64_t>(threads, slices));
  Frontier<Words> after{decltype(before.lists)(line_states, &budget), {}};
  std::vector<Sums<Words>> sums;
  sums.reserve(threads);
  for (int worker = 0; worker < threads; ++worker) sums.emplace_back(order_states, budget);

  run_jobs(slices, threads, budget.stop(), [&](int worker, std::int64_t index) {
    const auto first = static_cast<StateId>(index * slice);
    const StateId last = std::min(first + slice, line_states);
    const auto edges = lines.of(first, last);
    std::size_t done = 0;
    for (StateId state = first; state < last; ++state) {
      for (const auto [from, letter] : lines.of(state, state + 1)) {
        // The lists lie scattered, so they are sent for in two stages.
        if (++done + 16 < edges.size()) {
          __builtin_prefetch(&before.lists[edges[done + 16].from]);
          __builtin_prefetch(before.lists[edges[done + 8].from].data());
        }
        sums[worker].add(before.lists[from], order, letter);
      }
      after.lists[state] = sums[worker].take();
    }
  });
  budget.check();
  for (Sums<Words>& each : sums) after.blocks.push_back(std::move(each).blocks());
  return after;
}

template <int Words>
std::map<StateId, Count> walk(Automaton& lines, const Automaton& order, int threads, Budget& budget,
                              const OnLevel& on_level) {
  const auto states_after = [](const Automaton& levels, std::size_t cell) -> StateId {
    if (cell + 1 < levels.size()) return static_cast<StateId>(levels[cell + 1].size());
    StateId highest = 0;
    for (const Transitions& each : levels[cell])
      highest = std::max(highest, std::ranges::max(each));
    return highest + 1;
  };
  const Entry<Words> start{1, Bits<Words>(1)};
  Frontier<Words> frontier{{{{}, {&start, 1}}, &budget}, {}};
  for (std::size_t cell = 0; cell < lines.size(); ++cell) {
    const StateId line_states = states_after(lines, cell);
    const Predecessors edges(lines[cell], line_states, budget);
    lines[cell] = Level(&budget);
    frontier = advance(frontier, edges, line_states, order[cell], states_after(order, cell),
                       threads, budget);
    on_level(static_cast<int>(cell) + 1);
  }

  std::map<StateId, Count> counts;
  for (const auto& [verdict, boards] : frontier.lists[1]) {
    if (boards.any()) counts[verdict] = Count(boards);
  }
  return counts;
}

}  // namespace

std::map<StateId, Count> count_accepted(Automaton lines, const Automaton& order, int bits,
                                        int threads, Budget& budget, const OnLevel& on_level) {
  if (bits <= 64) return walk<1>(lines, order, threads, budget, on_level);
  if (bits <= 128) return walk<2>(lines, order, threads, budget, on_level);
  if (bits <= 192) return walk<3>(lines, order, threads, budget, on_level);
  return walk<8>(lines, order, threads, budget, on_level);
}

}  // namespace connectk::counting
