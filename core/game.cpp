#include <connectk/game.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

namespace connectk {
namespace {

constexpr detail::LineStorage<7, 6, 4> connect_four_lines{Shape()};

static_assert(connect_four_lines.table().through({3, 2}).size() == 13);

// A batch of games on one board would spend most of its time and memory on copies of this.
std::shared_ptr<const detail::LineStorage<>> shared_lines(Shape shape) {
  thread_local std::pair<Shape, std::shared_ptr<const detail::LineStorage<>>> last;
  if (last.first != shape) last = {shape, std::make_shared<detail::LineStorage<>>(shape)};
  return last.second;
}

}  // namespace

Game::Game(Shape shape)
    : shape_(shape),
      line_storage_(shape == Shape() ? nullptr : shared_lines(shape)),
      lines_(line_storage_ ? line_storage_->table() : connect_four_lines.table()),
      discs_(shape.cells()),
      on_line_(lines_.size()) {
  moves_.reserve(shape.cells());
}

Game::Game(Shape shape, const Discs& setup) : Game(shape) {
  if (std::ssize(setup) != shape.cells()) {
    throw Error(fmt::format("the board has {} cells, not {}", setup.size(), shape.cells()));
  }
  for (int column = 0; column < shape.width(); ++column) {
    for (int row = 0; row < shape.height(); ++row) {
      const std::optional<Player> disc = setup[shape.index_of({column, row})];
      if (!disc) continue;
      if (row != height_of(Column(column))) {
        throw Error(
            fmt::format("the disc in column {}, row {} from the bottom, floats above an "
                        "empty cell; is the board upside down?",
                        column + 1, row + 1));
      }
      put({column, row}, *disc);
    }
  }
  if (const auto first = std::ranges::count(setup, Player::first); first != (ply_ + 1) / 2) {
    throw Error(
        fmt::format("the disc counts are impossible: the first player has {} and the "
                    "second {}, but the first must have as many or one more",
                    first, ply_ - first));
  }
  check_win(Player::first);
  check_win(Player::second);
  if (ply_ > 0) setup_ = setup;
}

std::optional<Player> Game::winner() const {
  if (result_ == Result::first_wins) return Player::first;
  if (result_ == Result::second_wins) return Player::second;
  return std::nullopt;
}

std::optional<Cell> Game::last_cell() const {
  if (moves_.empty()) return std::nullopt;
  return Cell{moves_.back().index(), height_of(moves_.back()) - 1};
}

std::vector<Cell> Game::winning_cells() const {
  std::vector<Cell> cells;
  const std::optional<Player> player = winner();
  if (!player) return cells;
  for (int index = 0; index < lines_.size(); ++index) {
    const auto line = static_cast<LineId>(index);
    if (discs_on(line, *player) < shape_.k()) continue;
    for (int n = 0; n < shape_.k(); ++n) cells.push_back(lines_[line].cell(n));
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

std::vector<Column> Game::legal_moves() const {
  std::vector<Column> columns;
  columns.reserve(shape_.width());
  for (int index = 0; index < shape_.width(); ++index) {
    if (can_play(Column(index))) columns.emplace_back(index);
  }
  return columns;
}

bool Game::would_win(Column column, Player player) const {
  return std::ranges::any_of(lines_.through({column.index(), height_of(column)}),
                             [&](LineId line) { return discs_on(line, player) == shape_.k() - 1; });
}

Cell Game::play(Column column) {
  if (!can_play(column)) refuse(column);
  const Cell cell{column.index(), height_of(column)};
  moves_.push_back(column);
  put(cell, to_move());
  return cell;
}

void Game::put(Cell cell, Player player) {
  ++ply_;
  ++heights_[cell.column];
  discs_[shape_.index_of(cell)] = player;

  bool won = false;
  for (const LineId line : lines_.through(cell)) {
    won |= ++on_line_[line][index_of(player)] == shape_.k();
  }
  if (won) {
    result_ = win_for(player);
  } else if (ply_ == shape_.cells() && !over()) {
    result_ = Result::draw;
  }
}

// A player's lines must all have been completed by the game's last disc.
void Game::check_win(Player player) const {
  const auto complete = [&](LineId line) { return discs_on(line, player) == shape_.k(); };
  const auto lines =
      std::ranges::count(on_line_, shape_.k(), [&](auto discs) { return discs[index_of(player)]; });
  if (lines == 0) return;
  for (int column = 0; column < shape_.width() && player != to_move(); ++column) {
    const Cell top{column, heights_[column] - 1};
    if (top.row >= 0 && std::ranges::count_if(lines_.through(top), complete) == lines) return;
  }
  throw Error(fmt::format("discs were dropped after the {} player had won; take them off",
                          player == Player::first ? "first" : "second"));
}

void Game::undo() {
  const std::optional<Cell> cell = last_cell();
  if (!cell) throw Error("there is no move to take back");
  moves_.pop_back();
  --ply_;
  --heights_[cell->column];
  discs_[shape_.index_of(*cell)].reset();
  for (const LineId line : lines_.through(*cell)) --on_line_[line][index_of(to_move())];
  result_ = Result::open;
}

void Game::refuse(Column column) const {
  if (over()) {
    throw Error(fmt::format("the game ended with {} on move {}, so nothing can follow",
                            winner() ? "a win" : "a full board", ply()));
  }
  if (column.index() < 0 || column.index() >= shape_.width()) {
    throw Error(fmt::format("column {} is off the board, whose columns are 1 to {}",
                            std::int64_t{column.index()} + 1, shape_.width()));
  }
  throw Error(fmt::format("column {} is full", column.number()));
}

}  // namespace connectk
