#include "counting/lists/list_count.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "counting/lists/merge.hpp"
#include "util/parallel.hpp"

namespace connectk::counting {
namespace {

// Makes one ply from the one before, in slices that threads take in order. The parents' pages go
// back to the pool as the slices pass them, so little more than one ply is ever held.
template <int Words, class Load>
class Step {
 public:
  using List = PagedList<Block<Words, Load>>;

  struct Result {
    Tally tally;
    std::optional<List> children;  // Unless they were not wanted, or did not fit.
  };

  Step(const Turn& turn, List parents, PagePool& pool, bool keep_children)
      : turn_(turn), parents_(std::move(parents)), pool_(pool), keeping_(keep_children) {
    cut_slices();
  }

  // Nothing if it was stopped.
  std::optional<Result> run(const CountOptions& options) {
    run_jobs(std::ssize(slices_), threads_or_all(options.threads), options.stop,
             [&](int worker, std::int64_t index) {
               make_slice(index);
               if (worker == 0 && options.on_progress) {
                 options.on_progress(
                     "ply " + std::to_string(turn_.ply),
                     static_cast<double>(index) / static_cast<double>(slices_.size()));
               }
             });

    if (first_unfinished_ < slices_.size()) return std::nullopt;
    if (!keeping_) return Result{tally_, std::nullopt};
    List children;
    for (Slice& slice : slices_) children.append(std::move(slice.children));
    return Result{tally_, std::move(children)};
  }

 private:
  static constexpr std::uint32_t pages_a_slice = 16;

  // A range of the children's keys.
  struct Slice {
    std::vector<ListPlace> ends;  // For each column, the first parent that leads beyond the range.
    List children;
    bool finished = false;
  };

  BlockKey<Words> first_child(const Block<Words, Load>& parent, int column) const {
    const Drop<Words, Load> drop(parent.key.heights, column, turn_.mover);
    return {drop.heights(), drop.head(parent.key.head, 0)};
  }

  // Evenly spaced parents have children that are spaced evenly enough.
  void cut_slices() {
    const int width = turn_.shape.width();
    for (std::uint32_t page = pages_a_slice; page < parents_.pages(); page += pages_a_slice) {
      BlockKey<Words> bound = first_child(parents_.page(page).front(), 0);
      bound.head &= ~Bits<Words>(1);  // Both halves of a split block fall on one side of it.
      Slice& slice = slices_.emplace_back();
      for (int column = 0; column < width; ++column) {
        slice.ends.push_back(parents_.partition_point(
            [&](const auto& parent) { return first_child(parent, column) < bound; }));
      }
    }
    slices_.emplace_back().ends.assign(width, parents_.end());
  }

  void make_slice(std::size_t index) {
    Slice& slice = slices_[index];
    std::vector<ChildStream<Words, Load>> streams;
    for (int column = 0; column < turn_.shape.width(); ++column) {
      const ListPlace start = index == 0 ? ListPlace() : slices_[index - 1].ends[column];
      streams.push_back({turn_, column, {parents_, start, slice.ends[column]}});
    }
    // When the pool runs dry the count goes on: only the ply after this one needs the children.
    const Tally tally = merge_quickly(streams, [&](const Block<Words, Load>& child) {
      if (keeping_ && !slice.children.push_back(child, pool_)) keeping_ = false;
    });

    const std::scoped_lock lock(mutex_);
    tally_.add(tally);
    slice.finished = true;
    while (first_unfinished_ < slices_.size() && slices_[first_unfinished_].finished) {
      const std::vector<ListPlace>& ends = slices_[first_unfinished_++].ends;
      parents_.release_before(std::ranges::min(ends, {}, &ListPlace::page).page);
    }
  }

  template <class Keep>
  Tally merge_quickly(std::vector<ChildStream<Words, Load>>& streams, Keep keep) const {
    if constexpr (CONNECTK_HAS_AVX2 && Words == 1) {
      if (best_vector_unit() == VectorUnit::avx2) return merge_with_avx2(turn_, streams, keep);
    }
    return merge<VectorUnit::none>(turn_, streams, keep);
  }

  Turn turn_;
  List parents_;
  PagePool& pool_;
  std::atomic<bool> keeping_;
  std::vector<Slice> slices_;

  std::mutex mutex_;  // For what follows, each slice's `finished`, and releasing parents.
  std::size_t first_unfinished_ = 0;
  Tally tally_;
};

// Reports the plies after `known`. Returns nothing if the games outgrow keys of this size.
template <int Words, class Load>
std::optional<CountEnd> count_with_keys(Shape shape, const CountOptions& options, int& known) {
  const detail::LineStorage lines(shape);
  PagePool pool(options.memory);
  PagedList<Block<Words, Load>> open;
  open.push_back({{}, Load::one()}, pool);

  const int last = std::min(options.plies, shape.cells());
  for (int ply = 1; ply <= last; ++ply) {
    if (ply + shape.width() > Bits<Words>::size) return std::nullopt;
    const Turn turn{shape, lines.table(), ply};
    auto result = Step<Words, Load>(turn, std::move(open), pool, ply < last).run(options);
    if (!result) return CountEnd::stopped;
    const Tally tally = result->tally;
    if (tally.reached == count_ceiling) return CountEnd::too_many;
    if (ply > known) {
      known = ply;
      options.on_ply({ply, tally.reached, tally.reached - tally.open});
    }
    if (ply == last || tally.open == 0) break;
    if (!result->children) return CountEnd::out_of_memory;
    open = std::move(*result->children);
  }
  return CountEnd::finished;
}

// Only where lines are hard to avoid do the positions stay few enough to outgrow one word. Such
// counts start again with keys that hold any playable board.
template <class Load>
CountEnd count_with_load(Shape shape, const CountOptions& options) {
  constexpr int most_words = Shape::max_bits / 64;
  int known = 0;
  options.on_ply({0, 1, 0});
  if (const auto end = count_with_keys<1, Load>(shape, options, known)) return *end;
  return count_with_keys<most_words, Load>(shape, options, known).value_or(CountEnd::too_many);
}

}  // namespace

CountEnd count_by_lists(Shape shape, const CountOptions& options) {
  return options.sequences ? count_with_load<Ways>(shape, options)
                           : count_with_load<Tails>(shape, options);
}

}  // namespace connectk::counting
