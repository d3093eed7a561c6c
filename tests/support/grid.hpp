// The rules again, as plainly as they can be written: a grid, a scan of all of it for a line, and a
// search with no tricks. It shares nothing with the product, so that it can judge it.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace connectk::test {

class Grid {
 public:
  Grid(int width, int height, int k) : height_(height), k_(k), columns_(width) {}

  int width() const { return static_cast<int>(columns_.size()); }
  int discs() const { return discs_; }
  bool full() const { return discs_ == width() * height_; }
  bool has_room(int column) const { return std::ssize(columns_[column]) < height_; }

  // 'x' for the first player, 'o' for the second, and '.' for an empty cell or none.
  char at(int column, int row) const {
    if (column < 0 || column >= width() || row < 0 || row >= std::ssize(columns_[column])) {
      return '.';
    }
    return columns_[column][row];
  }

  // Names the position: "xo||x|" for three columns.
  std::string text() const {
    std::string text;
    for (const std::string& column : columns_) text += column + '|';
    return text;
  }

  void drop(int column) { columns_[column] += discs_++ % 2 == 0 ? 'x' : 'o'; }
  void lift(int column) {
    columns_[column].pop_back();
    --discs_;
  }

  // Whether the disc `mark` here would be, or is, one of k in a row.
  bool in_line(int column, int row, char mark) const {
    for (const auto& [right, up] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      int run = 1;
      for (const int sign : {1, -1}) {
        for (int n = sign; at(column + n * right, row + n * up) == mark; n += sign) ++run;
      }
      if (run >= k_) return true;
    }
    return false;
  }

  // As (column, row), in order.
  std::vector<std::pair<int, int>> winning_cells() const {
    std::vector<std::pair<int, int>> cells;
    for (int column = 0; column < width(); ++column) {
      for (int row = 0; at(column, row) != '.'; ++row) {
        if (in_line(column, row, at(column, row))) cells.emplace_back(column, row);
      }
    }
    return cells;
  }

  // The exact score for the side to move, by trying every move.
  int score() {
    if (!winning_cells().empty()) return -(width() * height_ + 2 - discs_) / 2;
    return score_unfinished();
  }

 private:
  int score_unfinished() {
    if (full()) return 0;
    const std::string key = text();
    if (const auto known = scores_.find(key); known != scores_.end()) return known->second;
    for (int column = 0; column < width(); ++column) {
      const int row = static_cast<int>(columns_[column].size());
      if (has_room(column) && in_line(column, row, discs_ % 2 == 0 ? 'x' : 'o')) {
        return (width() * height_ + 1 - discs_) / 2;
      }
    }
    int best = -width() * height_;
    for (int column = 0; column < width(); ++column) {
      if (!has_room(column)) continue;
      drop(column);
      best = std::max(best, -score_unfinished());
      lift(column);
    }
    return scores_[key] = best;
  }

  int height_;
  int k_;
  std::vector<std::string> columns_;
  int discs_ = 0;
  std::map<std::string, int> scores_;
};

}  // namespace connectk::test
