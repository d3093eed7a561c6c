// A position as width x height cells, top row first, in any symbols.
#include <map>

#include "core/notation/cells.hpp"
#include "core/notation/metadata.hpp"

namespace connectk::notation {
namespace {

using Counts = std::map<std::string_view, int>;

std::string without_borders_and_labels(std::string_view text, Shape shape) {
  std::vector<std::string_view> lines = words_of(text, "\n");
  std::erase_if(lines, [](auto line) { return trimmed(line).empty() || is_border(line); });
  // On a narrow board "0 1 2" is also a row, so only a line too many is taken for the labels.
  const auto is_labels = [&](std::string_view line) {
    const int labels = column_labels(line);
    return labels > (has_any_of(line, "[]") ? 3 : 0) &&
           std::ssize(lines) > (labels > 3 ? 1 : shape.height());
  };
  if (!lines.empty() && is_labels(lines.front())) lines.erase(lines.begin());
  if (!lines.empty() && is_labels(lines.back())) lines.pop_back();
  return joined(lines, "\n");
}

// Three rows or fewer could be counted by discs.
void drop_row_numbers(std::vector<Row>& rows) {
  std::string numbers;
  for (const Row& row : rows) numbers += row[0];
  if (rows.size() > 3 && (contains(digits, numbers) || contains("9876543210", numbers))) {
    for (Row& row : rows) row.erase(row.begin());
  }
}

Row checked_cells(const std::vector<Row>& rows, Shape shape) {
  Row cells;
  for (const Row& row : rows) {
    const auto number = &row - rows.data() + 1;
    if (const auto stray = std::ranges::find_if_not(row, is_cell); stray != row.end()) {
      throw refusal("stray character {} in row {} from the top; draw a board in X O . or 1 2 0",
                    quoted(*stray), number);
    }
    if (row.size() != rows[0].size()) {
      throw refusal("row {} from the top has {}, but the top row has {}", number,
                    counted(std::ssize(row), "cell"), rows[0].size());
    }
    cells.insert(cells.end(), row.begin(), row.end());
  }
  const auto height = std::ssize(rows);
  if (std::ssize(cells) != shape.cells() || (height > 1 && height != shape.height())) {
    throw refusal("the board has {} in {}, but the game is {}; draw each board whole and apart",
                  counted(std::ssize(cells), "cell"), counted(height, "row"), describe(shape))
        .with({Remedy::Setting::shape});
  }
  return cells;
}

// The side with more discs moved first. With equal counts a statement decides, or else custom.
Sides sides_of(const Counts& discs, const std::vector<Turn>& turns) {
  Row symbols;
  for (const auto& [symbol, count] : discs) symbols.push_back(symbol);
  if (symbols.size() > 2) {
    throw refusal("the board has more than two kinds of disc: {}", joined(symbols, " "));
  }
  if (symbols.size() < 2) return {symbols.empty() ? "" : symbols[0], ""};
  const auto lead = [&](std::string_view symbol) {
    const auto turn = std::ranges::find(turns, symbol, &Turn::side);
    const int says = turn == turns.end() ? 0 : 1 - 2 * int{turn->role == Turn::Role::moved_last};
    return std::tuple(discs.at(symbol), says, symbol == "0", usually_first(symbol));
  };
  if (lead(symbols[0]) == lead(symbols[1])) {
    throw refusal("{} could have moved first; say whose turn it is", joined(symbols, " or "));
  }
  if (lead(symbols[0]) < lead(symbols[1])) std::swap(symbols[0], symbols[1]);
  return {symbols[0], symbols[1]};
}

Error two_gaps(std::string_view one, std::string_view other) {
  return refusal("either '{}' or '{}' could be the empty cell; draw in X O .", one, other);
}

Entry with_gap(const Row& cells, Counts counts, std::string_view gap, const ReadOptions& options) {
  counts.erase(gap);
  // 0 is a disc only where the players are 0 and 1.
  if (counts.contains("0") && counts.size() > 1 + counts.count("1")) throw two_gaps(gap, "0");
  const Sides sides = sides_of(counts, options.turns);
  const Shape shape = options.shape;
  Discs discs(cells.size());
  for (int n = 0; n < shape.cells(); ++n) {
    const int index = shape.index_of({n % shape.width(), shape.height() - 1 - n / shape.width()});
    if (cells[n] != gap) discs[index] = cells[n] == sides[0] ? Player::first : Player::second;
  }
  Game game(shape, discs);
  if (game.ply() > 0) check_turns(game, options.turns, sides);
  return {std::move(game)};
}

}  // namespace

bool resembles_board(std::string_view text, Shape shape) {
  const bool like_fen = contains(text, "/") && !text.starts_with('0') && !has_any_of(text, "._-");
  if (like_fen || text.starts_with('{') || resembles_uci(text, shape)) return false;
  const std::vector<Row> rows = rows_of(text, shape);
  if (rows.size() > 1 && has_any_of(text, "\n[(")) return true;
  if (rows.empty() || !std::ranges::all_of(rows[0], is_cell)) return false;
  const auto cells = std::ssize(rows[0]);
  if (rows.size() > 1 || text.starts_with('|') || cells == shape.cells()) return true;
  // Of the wrong size: no game has so many moves in three columns, or dots without move numbers.
  return cells > 3L * shape.height() || (contains(text, ".") && !has_any_of(text, digits));
}

// Without a dot, the empty cell may be 0, -1 or a black disc. Gravity tells which.
Entry read_board(std::string_view text, const ReadOptions& options) {
  const std::string bare = without_borders_and_labels(text, options.shape);
  std::vector<Row> rows = rows_of(bare, options.shape);
  drop_row_numbers(rows);
  const Row cells = checked_cells(rows, options.shape);
  Counts counts;
  for (const std::string_view cell : cells) ++counts[cell];
  Row gaps{"0", "-1", "⚫"};
  std::erase_if(gaps, [&](auto gap) { return !counts.contains(gap); });
  if (counts.contains(".") || gaps.empty()) gaps = {"."};
  std::ranges::stable_sort(gaps, {}, [&](auto gap) { return -std::ranges::count(cells, gap); });
  // A full board has no empty cell.
  if (gaps[0] != "." && counts.size() == 2) gaps.emplace_back(".");

  std::optional<Entry> entry;
  for (const std::string_view gap : gaps) {
    auto other = if_legal([&] { return with_gap(cells, counts, gap, options); });
    if (entry && other && gap != ".") throw two_gaps(gaps[0], gap);
    if (!entry) entry = std::move(other);
  }
  // Where none is legal, the commonest says why.
  return entry ? *entry : with_gap(cells, counts, gaps[0], options);
}

}  // namespace connectk::notation
