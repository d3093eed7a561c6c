// An Engine for one SearchTraits: it owns the tables, and starts threads once a probe proves long.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>
#include <vector>

#include "solver/search/engine.hpp"
#include "solver/search/search.hpp"

namespace connectk::solver {

template <class S>
class EngineFor final : public Engine {
 public:
  EngineFor(Shape shape, const EngineOptions& options)
      : traits_(shape),
        tables_(traits_, options.memory),
        ordering_(options.plain_ordering ? Ordering<S>(traits_) : Ordering<S>::learned(traits_)),
        journal_(options.journal ? std::make_unique<JournalIndex<S>>(traits_, *options.journal)
                                 : nullptr) {}

  ProbeResult probe(const Game& game, const Probe& probe) override {
    const Node<S> root = Node<S>::of(traits_, {traits_.geometry, game});
    Race race;
    std::vector<std::jthread> helpers;
    bool may_call_help = probe.threads > 1;
    run(root, probe, race, [&](std::uint64_t nodes, std::span<const int> path) {
      if (probe.searching) {
        probe.searching->clear();
        for (const int bit : path.first(std::min(path.size(), moves_to_show))) {
          probe.searching->emplace_back(traits_.column_of(bit));
        }
      }
      if (may_call_help && nodes >= nodes_before_help) {
        may_call_help = false;
        start_helpers(root, probe, race, helpers);
      }
      return probe.should_stop(nodes);
    });
    helpers.clear();
    return {race.bound, race.nodes};
  }

  std::vector<Column> safe_moves_in_order(const Game& game, Score target) const override {
    struct Child {
      Node<S> node;
      int bit;
    };
    const Node<S> node = Node<S>::of(traits_, {traits_.geometry, game});
    std::vector<Child> children;
    node.safe_moves().for_each(
        [&](int bit) { children.push_back({node.after(traits_, bit), bit}); });
    std::vector<const Child*> moves(children.size());
    std::iota(moves.begin(), moves.end(), children.data());
    ordering_.sort(node, target.value(), true, std::span(moves));
    std::vector<Column> columns;
    columns.reserve(moves.size());
    for (const Child* move : moves) columns.emplace_back(traits_.column_of(move->bit));
    return columns;
  }

 private:
  static constexpr std::size_t moves_to_show = 8;
  // About the nodes that starting and joining a thread costs, several times over.
  static constexpr std::uint64_t nodes_before_help = 1024;

  // The first thread to finish, or to give up, ends the probe for all.
  struct Race {
    std::atomic<bool> over = false;
    std::mutex mutex;
    std::optional<Score> bound;
    alignas(64) std::atomic<std::uint64_t> nodes = 0;
  };

  void start_helpers(const Node<S>& root, const Probe& probe, Race& race,
                     std::vector<std::jthread>& helpers) {
    try {
      while (std::ssize(helpers) < probe.threads - 1) {
        helpers.emplace_back([&] { run(root, probe, race, [](auto...) { return false; }); });
      }
    } catch (const std::system_error&) {
      // The system allows no more threads, and those that there are will get the same answer.
      return;
    }
  }

  void run(const Node<S>& root, const Probe& probe, Race& race,
           const std::function<bool(std::uint64_t, std::span<const int>)>& should_stop) {
    // However this thread leaves, the others must not go on for ever.
    const auto end = [](Race* ended) { ended->over = true; };
    const std::unique_ptr<Race, decltype(end)> ending(&race, end);

    std::uint64_t counted = 0;
    const auto count = [&](std::uint64_t nodes) {
      const std::uint64_t fresh = nodes - std::exchange(counted, nodes);
      return race.nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
    };
    Search<S> search(traits_, tables_, ordering_, probe.threads > 1 ? &busy_ : nullptr,
                     journal_.get(), [&](std::uint64_t nodes) {
                       return race.over.load(std::memory_order_relaxed) ||
                              should_stop(count(nodes), search.path());
                     });
    const auto answer = search.probe(root, probe.target.value());
    count(search.nodes());
    if (!answer) return;
    const std::scoped_lock lock(race.mutex);
    race.bound = Score(answer->reached ? answer->proof.bound : -answer->proof.bound);
  }

  S traits_;
  ProofTables<S> tables_;
  Ordering<S> ordering_;
  std::unique_ptr<JournalIndex<S>> journal_;
  BusyNodes busy_;
};

}  // namespace connectk::solver
