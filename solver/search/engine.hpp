// The search with its templates hidden: all that the rest of the solver asks of it is one probe at
// a time. Several threads may probe at once; they share the tables.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/score.hpp>

#include "util/vector_unit.hpp"

namespace connectk::solver {

class Journal;

struct Probe {
  Score target;
  int threads = 1;
  // Asked often, on the caller's thread, with the nodes that this probe has taken so far.
  std::function<bool(std::uint64_t nodes)> should_stop;
  // If given, it has the first moves of the line being searched whenever `should_stop` is asked.
  std::vector<Column>* searching = nullptr;
};

struct ProbeResult {
  // The mover scores at least this, if it reaches the target, and else at most this. Nothing if the
  // probe was stopped.
  std::optional<Score> bound;
  std::uint64_t nodes = 0;
};

class Engine {
 public:
  virtual ~Engine() = default;

  // The game is not over, and the side to move has no win at once. The target asks for more than a
  // loss to the next move.
  virtual ProbeResult probe(const Game& game, const Probe& probe) = 0;

  // The moves that do not lose at once, as a probe would try them.
  virtual std::vector<Column> safe_moves_in_order(const Game& game, Score target) const = 0;
};

struct EngineOptions {
  std::uint64_t memory = 0;  // The cap on the tables, in bytes.
  bool plain_ordering = false;
  Journal* journal = nullptr;  // It must outlive the engine.
  VectorUnit unit = best_vector_unit();
};

std::unique_ptr<Engine> make_engine(Shape shape, const EngineOptions& options);

}  // namespace connectk::solver
