// Deterministic automata that read a board a cell at a time: up each column, from the left. There
// is a level of states before each cell, and no two states of a level accept the same rest of a
// board.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <vector>

#include "counting/automata/budget.hpp"
#include "counting/automata/interner.hpp"

namespace connectk::counting {

// A cell's letter. X is the winner, if there is one, whoever began. A mark is a disc of X's that
// could have been the game's last move; of a board's marks, the rightmost has a letter of its own.
enum Letter : std::uint8_t { empty_cell, disc_x, disc_o, mark, last_mark };
inline constexpr int letters = 5;

// Within a level. State 0 accepts nothing. After the last cell, a state is its verdict.
using StateId = std::uint32_t;
using Transitions = std::array<StateId, letters>;
using Level = std::pmr::vector<Transitions>;

// It starts in state 1, unless it accepts nothing and so has none.
using Automaton = std::vector<Level>;

// Gets the number of levels that are done.
using OnLevel = std::function<void(int)>;

namespace detail {

inline constexpr StateId batch_size = 64;

// The transitions of `states`, which then become those of the next level.
template <class Rules, class Key>
Level expand(const Rules& rules, int cell, std::pmr::vector<Key>& states, Budget& budget) {
  struct Edge {
    Key to;
    StateId* from;
  };
  Level level(states.size(), &budget);
  Interner<Key> next(budget);
  next.intern(Rules::dead);
  std::array<Edge, std::size_t{batch_size} * letters> edges;
  // In batches, so that the table's slots are fetched side by side.
  for (StateId first = 1; first < states.size(); first += batch_size) {
    budget.check();
    std::size_t count = 0;
    for (StateId id = first; id < std::min<std::size_t>(first + batch_size, states.size()); ++id) {
      rules.step(cell, states[id], [&](Letter letter, const Key& to) {
        next.prefetch(to);
        edges[count++] = {to, &level[id][letter]};
      });
    }
    for (std::size_t n = 0; n < count; ++n) *edges[n].from = next.intern(edges[n].to);
  }
  states = std::move(next).keys();
  return level;
}

// Merges the states that cannot be told apart, given what became of the next level's. `merged` then
// has the same for this level.
inline Level merge(Level level, std::pmr::vector<StateId>& merged, Budget& budget) {
  Interner<Transitions> distinct(budget);
  for (Transitions& transitions : level) {
    for (StateId& to : transitions) to = merged[to];
  }
  merged.resize(level.size());
  for (StateId id = 0; id < level.size(); ++id) {
    budget.check();
    if (id + batch_size < level.size()) distinct.prefetch(level[id + batch_size]);
    merged[id] = distinct.intern(level[id]);
  }
  Level result = std::move(distinct).keys();
  result.shrink_to_fit();
  return result;
}

}  // namespace detail

// Finds the states from the left, then merges them from the right. Rules has:
//   Key, start and dead       an array of integers, the first state, and a value that is no state
//   step(cell, key, emit)     calls emit(letter, key) for each letter that may follow
//   verdict(key)              for a whole board; 0 rejects it
template <class Rules>
Automaton build_automaton(const Rules& rules, int cells, Budget& budget,
                          const OnLevel& on_level = {}) {
  Automaton levels;
  levels.reserve(cells);
  std::pmr::vector<typename Rules::Key> states({Rules::dead, rules.start()}, &budget);
  for (int cell = 0; cell < cells; ++cell) {
    levels.push_back(detail::expand(rules, cell, states, budget));
    if (on_level) on_level(cell + 1);
  }
  std::pmr::vector<StateId> merged(states.size(), &budget);
  for (StateId id = 1; id < states.size(); ++id) merged[id] = rules.verdict(states[id]);
  for (int cell = cells - 1; cell >= 0; --cell) {
    levels[cell] = detail::merge(std::move(levels[cell]), merged, budget);
  }
  return levels;
}

}  // namespace connectk::counting
