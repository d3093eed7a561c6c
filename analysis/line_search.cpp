#include "analysis/line_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include <connectk/position.hpp>

#include "agents/search/parity.hpp"
#include "core/with_geometry.hpp"

namespace connectk::analysis {
namespace {

template <class G>
class LineSearchFor final : public LineSearch {
  using Board = typename G::Board;
  using Node = Position<G>;

 public:
  LineSearchFor(G geometry, int empty_cells)
      : geometry_(std::move(geometry)),
        table_bits_(
            std::min<int>(empty_cells + 2, std::bit_width(table_bytes / sizeof(Entry)) - 1)),
        table_(std::size_t{1} << table_bits_) {
    const Parity parity(geometry_.shape());
    geometry_.all_cells().for_each([&](int bit) {
      if (parity.is_closers(geometry_.cell_of(bit).row)) closers_rows_ |= Board::single(bit);
    });
    for (int n = 0; n < geometry_.width(); ++n) {
      columns_.push_back(geometry_.cells_in(geometry_.shape().nth_from_centre(n)));
    }
  }

  std::optional<bool> wins(const Game& game, std::span<const Line> lines, Finish finish,
                           const Budget& budget) override {
    question_ = {{}, finish};
    for (const Line line : lines) {
      Board& cells = question_.lines.emplace_back();
      for (int n = 0; n < geometry_.k(); ++n)
        cells |= Board::single(geometry_.bit_of(line.cell(n)));
    }
    const auto asked = std::ranges::find(questions_, question_);
    number_ = static_cast<std::uint32_t>(asked - questions_.begin());
    if (asked == questions_.end()) questions_.push_back(question_);
    budget_ = budget;
    first_node_ = nodes_;
    spent_ = budget.interrupted();

    const Node root(geometry_, game);
    const bool won = root.winning_moves().none() && defend(root);
    return spent_ ? std::nullopt : std::optional(won);
  }

  std::uint64_t nodes() const override { return nodes_; }

 private:
  static constexpr std::size_t table_bytes = std::size_t{4} << 20;

  struct Question {
    std::vector<Board> lines;
    Finish finish = Finish::completion;

    bool operator==(const Question&) const = default;
  };

  struct Entry {
    Board key;
    std::uint32_t question = 0;
    bool won = false;
  };

  // Of the given lines that are not blocked: their empty cells, and those that are a line's last.
  struct Gaps {
    Board all;
    Board last;
  };

  Gaps gaps_of(const Node& node, Board defenders) const {
    Gaps gaps;
    for (const Board line : question_.lines) {
      if ((line & defenders).any()) continue;
      const Board empty = line & node.empty();
      gaps.all |= empty;
      if (!empty.several()) gaps.last |= empty;
    }
    return gaps;
  }

  // Both say whether the attacker wins. The defender never has a win at once.
  bool attack(const Node& node) {
    const Gaps gaps = gaps_of(node, node.theirs());
    if (gaps.all.none()) return false;
    if (question_.finish == Finish::completion && (gaps.last & node.playable()).any()) return true;
    return any_move(node, node.safe_moves(), gaps, [&](const Node& next) { return defend(next); });
  }

  bool defend(const Node& node) {
    ++nodes_;
    if (nodes_ % 256 == 0 && (nodes_ - first_node_ > budget_.work() || budget_.interrupted())) {
      spent_ = true;
    }
    const Gaps gaps = gaps_of(node, node.own());
    if (spent_ || gaps.all.none()) return false;

    const Board threats = node.their_threats();
    const Board fatal = node.playable() & gaps.last >> 1;
    const Board harmless = node.playable() & ~(threats >> 1);
    Board blocks = node.playable() & threats;
    if (question_.finish == Finish::zugzwang) {
      if (harmless.none() && fatal.any()) return true;
      blocks &= ~fatal;
    }
    if (follow_up_wins(node)) return true;

    const Board key = node.key();
    Entry& entry = table_[(key + Board(number_)).hash() >> (64 - table_bits_)];
    if (entry.key == key && entry.question == number_) return entry.won;
    Board moves = blocks.any() ? blocks : harmless;
    if (moves.none()) moves = node.playable();
    const bool won = !any_move(node, moves, gaps, [&](const Node& next) { return !attack(next); });
    if (!spent_) entry = {key, number_, won};
    return won;
  }

  // The attacker answers each move on top of it, and a move in a column with an odd number of cells
  // left in another such column. A line's last cell is where its column ends.
  bool follow_up_wins(const Node& node) const {
    for (const Board line : question_.lines) {
      const Board missing = line & node.empty();
      if ((line & node.own()).any() || missing.none()) continue;
      Board cells = node.empty();
      Board rows = closers_rows_;
      if (!missing.several()) {
        const Board column = geometry_.cells_in(Column(missing.lowest() / geometry_.stride()));
        cells &= ~column | missing | (missing - Board(1));
        if (!rows.contains(missing)) rows ^= column;
      }
      const Board claimed = cells & rows & ~node.playable();
      if (cells.count() % 2 != 0 || !claimed.contains(missing)) continue;
      if (!geometry_.has_line(node.own() | (cells ^ claimed))) return true;
    }
    return false;
  }

  // Both sides first take the lines' cells, then make threats, and last play under those cells.
  template <class Succeeds>
  bool any_move(const Node& node, Board moves, const Gaps& gaps, Succeeds succeeds) const {
    const bool closes = (geometry_.cells() - node.ply()) % 2 != 0;
    const Board own_rows = closes ? closers_rows_ : ~closers_rows_;
    std::array<std::pair<int, Board>, G::max_width> order;
    int count = 0;
    for (const Board column : columns_) {
      const Board move = moves & column;
      if (move.none()) continue;
      int merit = 0;
      if (moves != move) {
        const Board threats = node.threats_of(node.own() | move) & ~move;
        merit = threats.count() + (threats & own_rows).count() + (own_rows.contains(move) ? 2 : 0) +
                (gaps.all.contains(move) ? 32 : 0) - (gaps.all.contains(move << 1) ? 16 : 0);
      }
      int place = count++;
      for (; place > 0 && order[place - 1].first < merit; --place) order[place] = order[place - 1];
      order[place] = {merit, move};
    }
    return std::any_of(order.begin(), order.begin() + count, [&](const auto& entry) {
      Node next = node;
      next.play(entry.second);
      return succeeds(next);
    });
  }

  G geometry_;
  Board closers_rows_;
  std::vector<Board> columns_;  // From the centre outwards.
  int table_bits_;
  std::vector<Entry> table_;
  std::vector<Question> questions_;

  Question question_;
  std::uint32_t number_ = 0;  // Its index in questions_.
  Budget budget_;
  std::uint64_t nodes_ = 0;
  std::uint64_t first_node_ = 0;
  bool spent_ = false;
};

}  // namespace

std::unique_ptr<LineSearch> LineSearch::make(const Game& game) {
  return with_first_geometry<AnyConnectFour<1>, AnyGeometry<2>, AnyGeometry<8>>(
      game.shape(), [&]<class G>(G geometry) -> std::unique_ptr<LineSearch> {
        return std::make_unique<LineSearchFor<G>>(std::move(geometry),
                                                  game.shape().cells() - game.ply());
      });
}

}  // namespace connectk::analysis
