#include "analysis/board_batch.hpp"

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/platform.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::analysis {

BoardBatch::BoardBatch(const BoardArray& array, std::size_t count)
    : array_(array), width_(array.shape().width()), height_(array.shape().height()) {
  const Shape shape = array.shape();
  const Game empty(shape);
  const auto chunks_for = [](std::size_t bytes) {
    return (bytes + sizeof(Chunk) - 1) / sizeof(Chunk);
  };
  view_size_ = chunks_for(array.size());
  counts_size_ = chunks_for(empty.lines().size());
  slab_size_ = header_size + 2 * view_size_ + 2 * counts_size_;
  if (count * slab_size_ * sizeof(Chunk) > available_memory() / 2) {
    throw Error(fmt::format("{} would take {}, which is more than half of the memory",
                            counted(static_cast<std::int64_t>(count), "board"),
                            format_size(count * slab_size_ * sizeof(Chunk))));
  }
  slabs_.resize(count * slab_size_ + 1);  // show() reads up to a chunk beyond a view.
  lines_through_.resize(shape.cells() * counts_size_);

  for (int index = 0; index < shape.cells(); ++index) {
    const Cell cell{index / height_, index % height_};
    auto* const on_line =
        reinterpret_cast<std::uint8_t*>(lines_through_.data() + index * counts_size_);
    for (const LineId line : empty.lines().through(cell)) on_line[line] = 1;
    for (const Player player : {Player::first, Player::second}) {
      for (const Player viewer : {Player::first, Player::second}) {
        for (int plane = 0; plane < array.layout().planes; ++plane) {
          const std::int8_t value = array.values_of(player, viewer)[plane];
          if (value == array.layout().empty[plane]) continue;
          const auto at =
              index_of(viewer) * view_size_ * sizeof(Chunk) + array.index_of(cell, plane);
          edits_.push_back({static_cast<std::uint16_t>(at), value});
        }
      }
    }
  }
  edit_count_ = edits_.size() / shape.cells() / 2;
}

void BoardBatch::assign(std::size_t board, const Game& game) {
  std::fill_n(slab(board), slab_size_, Chunk{});
  Header& head = header(board);
  head.ply = static_cast<std::uint16_t>(game.ply());
  for (int column = 0; column < game.shape().width(); ++column) {
    const int discs = game.height_of(Column(column));
    head.heights[column] = static_cast<std::uint8_t>(discs);
    head.open[column] = discs < height_ ? 1 : 0;
  }
  for (const Player player : {Player::first, Player::second}) {
    Chunk* const seen = slab(board) + header_size + index_of(player) * view_size_;
    array_.write(game, player, {reinterpret_cast<std::int8_t*>(seen), array_.size()});
    // A count reaches the top bit of its byte with the line's last disc.
    auto* const counts = reinterpret_cast<std::uint8_t*>(
        slab(board) + header_size + 2 * view_size_ + index_of(player) * counts_size_);
    for (int line = 0; line < game.lines().size(); ++line) {
      counts[line] = static_cast<std::uint8_t>(128 - game.shape().k() +
                                               game.discs_on(static_cast<LineId>(line), player));
    }
  }
}

}  // namespace connectk::analysis
