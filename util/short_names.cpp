#include "util/short_names.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "util/unicode.hpp"

namespace connectk {
namespace {

using Glyphs = std::vector<std::string>;

// An accent or a joiner stays with the character before it.
Glyphs glyphs_of(std::string_view name) {
  Glyphs glyphs;
  while (!name.empty()) {
    const std::string_view character = first_character(name);
    if (glyphs.empty() || text_width(character) > 0) glyphs.emplace_back();
    glyphs.back() += character;
    name.remove_prefix(character.size());
  }
  return glyphs;
}

std::string with_ellipses(const Glyphs& glyphs, const std::vector<bool>& kept) {
  std::string text;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    const bool after_kept = i == 0 || kept[i - 1];
    const bool before_kept = i + 1 == glyphs.size() || kept[i + 1];
    // An ellipsis for one narrow character would save nothing.
    if (kept[i] || (after_kept && before_kept && text_width(glyphs[i]) == 1)) {
      text += glyphs[i];
    } else if (after_kept) {
      text += "…";
    }
  }
  return text;
}

// Keeps what is nearest to the `marks`, and twice as much after one as before it.
std::string cut_around(const Glyphs& glyphs, const std::set<int>& marks, int width) {
  std::vector<std::pair<int, int>> by_distance;
  for (int i = 0; i < std::ssize(glyphs); ++i) {
    int distance = 2 * (static_cast<int>(glyphs.size()) - i);
    for (const int mark : marks)
      distance = std::min(distance, i < mark ? 2 * (mark - i) : i - mark);
    by_distance.emplace_back(distance, i);
  }
  std::ranges::sort(by_distance);
  std::vector<bool> kept(glyphs.size());
  std::string text = "…";
  for (const auto& [distance, index] : by_distance) {
    kept[index] = true;
    std::string longer = with_ellipses(glyphs, kept);
    if (text_width(longer) > width) break;
    text = std::move(longer);
  }
  return text;
}

}  // namespace

std::vector<std::string> shortened_names(std::span<const std::string> names, int width) {
  std::vector<Glyphs> spelled;
  spelled.reserve(names.size());
  for (const std::string& name : names) spelled.push_back(glyphs_of(name));
  std::vector<std::string> cut(names.begin(), names.end());
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (text_width(names[i]) > width) {
      std::set<int> marks{0};
      for (const Glyphs& other : spelled) {
        const auto parting = std::ranges::mismatch(spelled[i], other).in1;
        marks.insert(static_cast<int>(parting - spelled[i].begin()));
      }
      cut[i] = cut_around(spelled[i], marks, width);
    }
    ++uses[cut[i]];
  }
  // A whole name that is too wide cannot look like one that was cut.
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (uses[cut[i]] > 1) cut[i] = names[i];
  }
  return cut;
}

}  // namespace connectk
