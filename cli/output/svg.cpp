#include "cli/output/svg.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/file.hpp"
#include "util/text.hpp"

namespace connectk::cli::svg {

std::string label(Point centre, std::string_view words, Font font) {
  return fmt::format(
      "<text x='{:.1f}' y='{:.1f}' font-size='{:.1f}' fill='{}' font-weight='{}'>{}</text>\n",
      centre.x, centre.y + 0.35 * font.size, font.size, font.colour, font.weight, words);
}

std::string caption(double y, std::string_view words, Font font) {
  font.size = std::min(font.size, 1.7 * page_width / static_cast<double>(words.size()));
  return label({page_centre, y}, words, font);
}

std::string document(std::string_view title, double height, std::string_view body) {
  return fmt::format(
      "<?xml version='1.0' encoding='UTF-8'?>\n"
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='Helvetica, Arial, sans-serif' text-anchor='middle'>\n"
      "<title>{2}</title>\n<rect width='{0}' height='{1}' fill='white'/>\n{3}</svg>\n",
      page_width, height, title, body);
}

void check_destination(const std::string& path) {
  std::error_code unknown;
  const std::filesystem::path folder = std::filesystem::absolute(path, unknown).parent_path();
  if (!is_directory(folder, unknown) || std::filesystem::is_directory(path, unknown)) {
    const auto cause = is_directory(folder, unknown) ? std::errc::is_a_directory
                                                     : std::errc::no_such_file_or_directory;
    throw Error(
        fmt::format("cannot write '{}': {}", printable(path), make_error_code(cause).message()));
  }
  if (!std::filesystem::is_regular_file(path, unknown)) return;
  const std::string start = read_file(path, 0);
  if (start.empty()) return;
  const std::string_view text = trimmed(without_byte_order_mark(start));
  if (text.starts_with("<svg") || (text.starts_with("<?xml") && contains(text, "<svg"))) return;
  throw Error(
      fmt::format("{} exists, and is not an SVG file; choose another name", printable(path)));
}

void save(const std::string& path, const std::string& text) {
  check_destination(path);
  std::ofstream file(path, std::ios::binary);
  const bool opened = file.is_open();
  file << text;
  if (opened) file.close();
  if (file) return;
  const std::string cause = std::generic_category().message(errno);
  throw Error(fmt::format("cannot write '{}': {}", printable(path), cause),
              opened ? Error::Kind::failure : Error::Kind::bad_input);
}

}  // namespace connectk::cli::svg
