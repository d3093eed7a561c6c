// The terminal, through ncurses, whose header and macros stay in screen.cpp. It is taken over for
// as long as the Screen lives, and there can be one at a time. Text is UTF-8 in any locale; what
// the terminal cannot show becomes '?', and what is off the screen is left out.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "play/terminal/picture.hpp"

// ncurses' own names for SCREEN and WINDOW.
// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)
struct screen;
struct _win_st;
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

namespace connectk::play {

// From the top left, or a size.
struct Point {
  int x = 0;
  int y = 0;
};

struct Key {
  enum class Kind : std::uint8_t {
    text,
    enter,
    backspace,
    left,
    right,
    up,
    down,
    click,
    redraw,  // The window has a new size, or the person pressed Ctrl-L.
    end,     // Ctrl-D, or the terminal is gone.
  };

  Kind kind = Kind::text;
  char byte = 0;  // Of text.
  Point at;       // Of a click.
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();

  // In either case.
  bool is(char letter) const {
    return byte == letter || (byte >= 'A' && byte <= 'Z' && byte - 'A' + 'a' == letter);
  }
  bool is_digit() const { return byte >= '0' && byte <= '9'; }
};

class Screen {
 public:
  // Null unless standard input and output are a terminal that can move its cursor.
  static std::unique_ptr<Screen> open();

  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  Capabilities capabilities() const { return capabilities_; }
  Point size() const;

  // The columns that text takes.
  int width_of(std::string_view text) const;
  int width_of(const Row& row) const;

  // Breaks at line ends and at spaces.
  std::vector<std::string> wrap(std::string_view text, int width) const;

  void erase();
  void erase_row(int y);
  void put(Point at, const Row& row);
  void put(Point at, const Picture& picture);
  void put_centred(int y, const Row& row);

  // Shows the cursor there, or hides it.
  void place_cursor(std::optional<Point> at);

  // Sends what has changed, then waits for a key, for at most `timeout`.
  std::optional<Key> read_key(std::chrono::milliseconds timeout);

 private:
  explicit Screen(::screen* terminal);

  std::wstring shown(std::string_view text) const;
  void send_changes();
  std::optional<Key> key_for(int code);
  void skip_escape_sequence();

  ::screen* terminal_;
  ::_win_st* window_;
  Capabilities capabilities_;
};

}  // namespace connectk::play
