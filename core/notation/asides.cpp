#include "core/notation/asides.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "core/notation/grid_form.hpp"
#include "util/text.hpp"

namespace connectk::notation {
namespace {

constexpr std::string_view cell_edges = "\t,;\"";
constexpr std::string_view word_edges = " \t,;\"";

// In a link or in JSON, a # begins a comment only after a space.
std::string_view before_comment(std::string_view line) {
  if (trimmed(line).starts_with("\"#")) return {};
  const std::size_t mark = line.find('#');
  if (trimmed(line).starts_with('{')) return line.substr(0, line.find('#', line.rfind('}')));
  return line.substr(0, contains(line.substr(0, mark), "://") ? line.find(" #") : mark);
}

// Whether a line of a table begins with # and cannot be taken for a row.
bool is_remark(std::string_view line, const Header& header, const Dialect& dialect) {
  const std::size_t mark = line.find_first_not_of(" \t\"");
  if (line[mark] != '#') return false;
  if (line.substr(mark).starts_with("# ")) return true;
  try {
    header.read_row(line, dialect);
    return false;
  } catch (const Error&) {
    return true;
  }
}

// Such as "sheet1": one letter that names no column may be a slip, but two are a word.
bool begins_with_word(std::string_view line, Shape shape) {
  const std::string_view word = words_of(line, word_edges).front();
  const auto is_foreign = [&](char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || (byte >= 'a' + shape.width() && byte <= 'z');
  };
  return std::ranges::count_if(word, is_foreign) > 1 && !outline_of_row(line) &&
         !has_any_of(word, "?=");
}

}  // namespace

std::string without_comment(std::string_view line, const Header* header, const Dialect& dialect) {
  if (!contains(line, "#") || is_failed_formula(line)) return std::string(line);
  const bool in_table =
      header != nullptr && header->picks_column() && !is_remark(line, *header, dialect);
  const std::size_t kept = in_table ? header->free_text_length(line) : 0;
  return fmt::format("{}{}", line.substr(0, kept), before_comment(line.substr(kept)));
}

bool is_numbered_header(std::string_view line, bool at_top) {
  const std::size_t mark = line.find('#');
  if (mark == std::string_view::npos) return false;
  const std::vector<std::string_view> cells = words_of(line, cell_edges);
  const bool is_first_cell = cells[0] == "#";
  const bool ends_name = !trimmed(cells[0]).starts_with('#') &&
                         has_any_of(line.substr(mark + 1, 1), "0123456789\t,;\"");
  if (cells.size() < 2 || !(is_first_cell || (ends_name && at_top))) return false;
  if (const std::optional<Header> header = Header::from(line); header && header->picks_column()) {
    return true;
  }
  return is_first_cell && at_top && has_any_of(line, ",;") && !has_any_of(line, "\t0123456789") &&
         !cells[1].starts_with(' ');
}

bool is_blank(std::string_view line) {
  return line.empty() || made_of(line, word_edges) || line.starts_with("sep=") ||
         line.starts_with("\"sep=") || line.starts_with("```");
}

bool has_prose(std::string_view line, Shape shape) {
  return !has_any_of(line.substr(0, 1), "{[") && !uci_form.resembles(line, shape) &&
         std::ranges::any_of(words_of(line, word_edges), [&](std::string_view word) {
           return word.size() > 3 && word != empty_board && !has_any_of(word, digits) &&
                  has_any_of(word, letters.substr(std::min(shape.width(), 9)));
         });
}

bool looks_like_title(std::string_view line, const Dialect& dialect) {
  const std::vector<std::string_view> words = words_of(line, word_edges);
  if (words.empty() || has_any_of(words[0].substr(0, 1), digits) || has_any_of(words[0], "{[/|") ||
      words[0].starts_with(empty_board) ||
      uci_form.resembles(replaced(line, "\"", ""), dialect.shape)) {
    return false;
  }
  // A position with a name before it, or with a remark after it, is a row.
  const auto is_position = [&](std::string_view text) {
    return trimmed(text).size() > 2 && is_entry(text, dialect);
  };
  const auto is_moves = [&](std::string_view cell) {
    return has_any_of(cell, digits) && is_position(cell);
  };
  if (is_position(words[0]) || std::ranges::any_of(words_of(line, cell_edges), is_moves)) {
    return false;
  }
  const bool like_squares = words[0].size() > 2 && has_any_of(words[0], digits);
  return begins_with_word(line, dialect.shape) ||
         (words.size() > 1 && !like_squares && has_prose(line, dialect.shape));
}

}  // namespace connectk::notation
