#include "util/text.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

namespace connectk {
namespace {

constexpr std::size_t longest_quote = 60;

// An edit adds, drops or changes a letter, or swaps two neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  std::iota(edits[0].begin(), edits[0].end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    edits[i][0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t changed = edits[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      edits[i][j] = std::min({changed, edits[i - 1][j] + 1, edits[i][j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool has_any_of(std::string_view text, std::string_view bytes) {
  return text.find_first_of(bytes) != std::string_view::npos;
}

bool made_of(std::string_view text, std::string_view bytes) {
  // find_first_not_of would call memchr for every byte of the text.
  std::bitset<256> allowed;
  for (const unsigned char byte : bytes) allowed[byte] = true;
  return !text.empty() &&
         std::ranges::all_of(text, [&](unsigned char byte) { return allowed[byte]; });
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
  std::string result;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    result.append(text.substr(0, at)).append(by);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string Quote::operator()(std::string_view text) const {
  std::size_t kept = 0;
  while (kept < std::min(text.size(), longest_quote)) {
    kept += first_character(text.substr(kept)).size();
  }
  return fmt::format("'{}{}'", printable(text.substr(0, kept)), kept < text.size() ? "..." : "");
}

std::string with_commas(std::int64_t number) {
  const auto size = static_cast<std::uint64_t>(number);
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(number < 0 ? -size : size));
}

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> words) {
  if (words.empty()) return std::nullopt;
  const std::string typed = lower_case(word.substr(0, longest_quote));
  // A word that holds the typed one, as "move_time" holds "time", is nearer than any other.
  const auto distance = [&](std::string_view valid) {
    const std::string lower = lower_case(valid);
    return std::pair(typed.size() < 3 || !contains(lower, typed), edit_distance(typed, lower));
  };
  const std::string_view nearest = std::ranges::min(words, {}, distance);
  const auto [apart, edits] = distance(nearest);
  if (apart && 3 * edits > std::max(typed.size(), nearest.size())) return std::nullopt;
  return nearest;
}

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> choices) {
  if (choices.empty()) return fmt::format("unknown {} {}; there are none here", kind, quoted(word));
  const std::optional<std::string_view> nearest = nearest_word(word, choices);
  return fmt::format("unknown {} {}; {} choices are: {}", kind, quoted(word),
                     nearest ? fmt::format("did you mean '{}'? The", *nearest) : "the",
                     fmt::join(choices, ", "));
}

std::size_t find_word(std::string_view kind, std::string_view word,
                      std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, word);
  if (found == choices.end()) throw Error(unknown_word(kind, word, choices));
  return found - choices.begin();
}

std::string unknown_version(std::string_view kind, std::string_view found, int known) {
  const bool is_number = made_of(found, "0123456789") && found.size() <= longest_quote;
  return fmt::format("the {} has version {}, but this connectk reads version {}", kind,
                     is_number ? std::string(found) : quoted(found), known);
}

}  // namespace connectk
