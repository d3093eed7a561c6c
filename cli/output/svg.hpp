// What the drawings share: their type, their frame, and how they are saved.
#pragma once

#include <string>
#include <string_view>

namespace connectk::cli::svg {

inline constexpr double page_width = 960;
inline constexpr double page_centre = page_width / 2;
inline constexpr std::string_view ink = "#1c2430";
inline constexpr std::string_view soft_ink = "#566070";

struct Point {
  double x;
  double y;
};

struct Font {
  double size;
  std::string_view colour = ink;
  std::string_view weight = "normal";
};

// Centred on the point both ways. The words are our own, so none of them needs escaping.
std::string label(Point centre, std::string_view words, Font font);

// A line across the page, in smaller type if long numbers would take it past the margins.
std::string caption(double y, std::string_view words, Font font);

std::string document(std::string_view title, double height, std::string_view body);

// A slip of the shell's completion must not cost a file that is no drawing, so both throw an Error
// for one. The first also does so if the file cannot be made, which is worth knowing before long
// work.
void check_destination(const std::string& path);
void save(const std::string& path, const std::string& text);

}  // namespace connectk::cli::svg
