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

namespace connectk {

// Says whether an opening may be used. An empty one takes all.
using OpeningFilter = std::function<bool(const Game&)>;

// With a `length`, it takes only positions from which perfect play is a draw, or lasts until that
// move or later. It throws an Error if it is stopped.
OpeningFilter opening_filter(Shape shape, std::optional<int> length, int wanted,
                             const Preparation& preparation);

class Openings {
 public:
  // Each gives up to `wanted` openings. Fewer if they run out, but never none: that throws.
  static Openings random(Shape shape, int plies, int wanted, std::uint64_t seed,
                         const OpeningFilter& filter = {});
  // In the file's order. All of it is checked, however few are wanted.
  static Openings read(const std::filesystem::path& file, Shape shape, int wanted,
                       const OpeningFilter& filter = {}, const std::stop_token& stop = {});

  int size() const { return static_cast<int>(starts_.size()) - 1; }

  // Past the last opening, the first comes again.
  std::span<const Column> operator[](int index) const;

  // Of a file: a hash of all its openings, and how many were left out as repeats.
  std::uint64_t fingerprint() const { return fingerprint_; }
  std::int64_t repeats() const { return repeats_; }
  // What was left unread, such as a title.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void add(const Game& game);

  // End to end, since an event may have a million.
  std::vector<Column> moves_;
  std::vector<std::size_t> starts_{0};
  std::uint64_t fingerprint_ = 0;
  std::int64_t repeats_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace connectk
