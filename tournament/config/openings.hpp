// The positions from which games start. None is over, and no two are the same position or each
// other's mirror image. With the same rules, a longer list begins with the shorter one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/shape.hpp>
#include <connectk/tournament.hpp>

#include "tournament/formats/schedule.hpp"

namespace connectk {

// The same for the position's mirror image, and for any order of its moves.
std::uint64_t hash_of_position(const Game& game);

struct OpeningFilter {
  std::function<bool(const Game&)> accepts;  // An empty one takes all.
  // Walks begin among so many of the first openings, and the list is longer by as many, less one.
  int spread = 1;
};

// With a `length`, it takes only positions from which perfect play is a draw, or lasts until that
// move or later. It throws an Error if it is stopped. Two agents make only one walk, and need no
// spread.
OpeningFilter opening_filter(Shape shape, std::optional<int> length, int wanted,
                             const Preparation& preparation, int agents = max_agents);

class Openings {
 public:
  Openings() = default;

  // Each gives enough for walks of `wanted` steps. Fewer if they run out, but never none: that
  // throws.
  static Openings random(Shape shape, int plies, int wanted, std::uint64_t seed,
                         const OpeningFilter& filter = {});
  // In the file's order. All of it is checked, however few are wanted.
  static Openings read(const std::filesystem::path& file, Shape shape, int wanted,
                       const OpeningFilter& filter = {}, const std::stop_token& stop = {});

  int size() const { return static_cast<int>(starts_.size()) - 1; }

  // Past the last opening, the first comes again.
  std::span<const Column> operator[](int index) const;
  // A walk meets every opening before it meets one again, and `wanted` does not change its course.
  std::span<const Column> operator[](OpeningChoice choice) const;

  // Of a file: a hash of all its openings, and how many were left out as repeats.
  std::uint64_t fingerprint() const { return fingerprint_; }
  std::int64_t repeats() const { return repeats_; }
  // What was left unread, such as a title.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  explicit Openings(int spread) : spread_(spread) {}

  bool holds_walks_of(int steps) const { return size() >= steps + spread_ - 1; }
  void add(const Game& game);

  // End to end, since an event may have a million.
  std::vector<Column> moves_;
  std::vector<std::size_t> starts_{0};
  int spread_ = 1;
  std::uint64_t fingerprint_ = 0;
  std::int64_t repeats_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace connectk
