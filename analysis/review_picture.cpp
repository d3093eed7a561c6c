#include "analysis/review_picture.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "analysis/review_text.hpp"
#include "util/text.hpp"

namespace connectk::analysis {
namespace {

constexpr std::size_t legend_width = 72;

// Three characters.
std::string symbol_of(const Mark& mark) {
  const bool red = mark.side == Player::first;
  const char checker = red ? 'x' : 'o';
  switch (mark.kind) {
    case Mark::Kind::played:
      return red ? "[X]" : "[O]";
    case Mark::Kind::better:
      return mark.step > 0 ? " +1" : " + ";
    case Mark::Kind::step:
      return mark.step > 0 ? fmt::format("{:>3}", checker + std::to_string(mark.step))
                           : fmt::format("({})", checker);
    case Mark::Kind::target:
      return " ! ";
    case Mark::Kind::under:
      return " ^ ";
    case Mark::Kind::claimed:
    case Mark::Kind::filled:
      return fmt::format(" {} ", checker);
    case Mark::Kind::paired:
      return " = ";
    case Mark::Kind::part:
      break;
  }
  return " . ";
}

Ink ink_of(Player player) { return player == Player::first ? Ink::red : Ink::black; }

Ink ink_of(const Mark& mark) {
  if (mark.kind == Mark::Kind::better) return Ink::good;
  if (mark.kind == Mark::Kind::filled) return Ink::faint;
  return mark.kind == Mark::Kind::target || !mark.side ? Ink::bold : ink_of(*mark.side);
}

void add_legend(std::vector<std::string>& lines, const Mistake& mistake, const Painter& paint) {
  std::size_t used = legend_width;
  for (const auto& [mark, meaning] : legend_of(mistake)) {
    const std::string symbol(mark.kind == Mark::Kind::filled ? "x o" : trimmed(symbol_of(mark)));
    const std::size_t width = symbol.size() + 1 + meaning.size();
    const std::string entry = paint(symbol, ink_of(mark)) + ' ' + meaning;
    if (used + 3 + width > legend_width) {
      lines.push_back(entry);
      used = width;
    } else {
      lines.back() += "   " + entry;
      used += 3 + width;
    }
  }
}

}  // namespace

std::vector<std::string> picture_of(const Mistake& mistake, const Review& review, const Game& game,
                                    const Painter& paint) {
  if (mistake.plan.steps.empty() && !is_deciding(mistake, review)) return {};
  const Game before = before_mistake(game, mistake);
  const Shape shape = game.shape();
  const std::vector<Mark> marks = marks_of(mistake);
  const auto drawn = [&](Cell cell) {
    if (const std::optional<Player> disc = before.at(cell)) {
      return paint(disc == Player::first ? " X " : " O ", ink_of(*disc));
    }
    const auto mark = std::ranges::find(marks, cell, &Mark::cell);
    return mark == marks.end() ? paint(" . ", Ink::faint) : paint(symbol_of(*mark), ink_of(*mark));
  };
  std::vector<std::string> lines(shape.height() + 1);
  for (int column = 0; column < shape.width(); ++column) {
    lines[0] += paint(fmt::format("{:>2} ", column + 1), Ink::faint);
    for (int row = 0; row < shape.height(); ++row)
      lines[shape.height() - row] += drawn({column, row});
  }
  for (int row = 0; speaks_of_rows(mistake) && row < shape.height(); ++row) {
    lines[shape.height() - row] += paint(fmt::format("{:>3}", row + 1), Ink::faint);
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  add_legend(lines, mistake, paint);
  return lines;
}

}  // namespace connectk::analysis
