// Many boards of one shape, kept in the form in which a learner takes them, so that showing one is
// a copy. Each is one slab of bytes: its array as either player sees it, and each player's count of
// discs on every line. A move adds its cell's row of the line table to the counts, 16 lines at a
// time and with no branch, so a step costs about the same for each cell on any board.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "core/board_array.hpp"

namespace connectk::analysis {

class BoardBatch {
 public:
  // The boards are unset until they are assigned.
  BoardBatch(const BoardArray& array, std::size_t count);

  void assign(std::size_t board, const Game& game);
  void assign(std::size_t board, const BoardBatch& other, std::size_t other_board) {
    std::copy_n(other.slab(other_board), slab_size_, slab(board));
  }

  int ply(std::size_t board) const { return header(board).ply; }

  bool has_room(std::size_t board, std::int64_t column) const {
    return column >= 0 && std::cmp_less(column, width_) && header(board).open[column] != 0;
  }

  // The column has room. Returns whether the disc completes a line.
  bool drop(std::size_t board, int column) {
    Header& head = header(board);
    const int player = head.ply++ % 2;
    const int row = head.heights[column]++;
    head.open[column] = row + 1 < height_ ? 1 : 0;
    const std::size_t cell = column * height_ + row;

    auto* const views = reinterpret_cast<std::int8_t*>(slab(board) + header_size);
    for (const auto [index, value] :
         std::span(&edits_[(2 * cell + player) * edit_count_], edit_count_)) {
      views[index] = value;
    }
    Chunk* const counts = slab(board) + header_size + 2 * view_size_ + player * counts_size_;
    const Chunk* const through = lines_through_.data() + cell * counts_size_;
    Chunk::Words any{};
    for (std::size_t n = 0; n < counts_size_; ++n) any |= counts[n].words += through[n].words;
    return ((any[0] | any[1]) & 0x8080808080808080) != 0;
  }

  std::span<const std::int8_t> view(std::size_t board, Player viewer) const {
    const Chunk* const start = slab(board) + header_size + index_of(viewer) * view_size_;
    return {reinterpret_cast<const std::int8_t*>(start), array_.size()};
  }

  // Writes the array as the side to move sees it, and which columns have room. With `spare`, it may
  // write up to 32 bytes beyond each, which is quicker.
  void show(std::size_t board, std::int8_t* array, bool* open, bool spare) const {
    const std::span<const std::int8_t> seen = view(board, player_at(ply(board)));
    if (!spare) {
      std::ranges::copy(seen, array);
      std::memcpy(open, header(board).open.data(), width_);
      return;
    }
    for (std::size_t at = 0; at < seen.size(); at += 32)
      std::memcpy(array + at, seen.data() + at, 32);
    std::memcpy(open, header(board).open.data(), 32);
  }

 private:
  // Sixteen bytes. Counts never carry from one into the next, so they are added as words.
  struct alignas(16) Chunk {
    using Words [[gnu::vector_size(16)]] = std::uint64_t;
    Words words;
  };

  struct [[gnu::may_alias]] Header {
    std::array<std::uint8_t, 32> open;
    std::array<std::uint8_t, 30> heights;
    std::uint16_t ply;
  };

  // One value that a disc changes in one of the two views.
  struct Edit {
    std::uint16_t index;
    std::int8_t value;
  };

  // All sizes are in chunks.
  static constexpr std::size_t header_size = sizeof(Header) / sizeof(Chunk);

  Chunk* slab(std::size_t board) { return slabs_.data() + board * slab_size_; }
  const Chunk* slab(std::size_t board) const { return slabs_.data() + board * slab_size_; }
  Header& header(std::size_t board) { return *reinterpret_cast<Header*>(slab(board)); }
  const Header& header(std::size_t board) const {
    return *reinterpret_cast<const Header*>(slab(board));
  }

  BoardArray array_;
  std::size_t width_;
  int height_;
  std::size_t view_size_;
  std::size_t counts_size_;
  std::size_t slab_size_;
  std::size_t edit_count_ = 0;
  std::vector<Edit> edits_;           // By cell and player.
  std::vector<Chunk> lines_through_;  // By cell: a byte for each line, which is 1 if it is on it.
  std::vector<Chunk> slabs_;
};

}  // namespace connectk::analysis
