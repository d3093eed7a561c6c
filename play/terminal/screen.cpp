#include "play/terminal/screen.hpp"

#include <langinfo.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "util/platform.hpp"
#include "util/text.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace connectk::play {
namespace {

constexpr int escape = 0x1b;
constexpr int control(char letter) { return letter - '@'; }

short pair_of(Style style) { return static_cast<short>(style); }

// The colours of the boxed game: red and black checkers in a yellow frame.
void init_colours() {
  const auto pick = [](short of_256, short of_8) { return COLORS >= 256 ? of_256 : of_8; };
  const short frame = pick(220, COLOR_YELLOW);
  const short red = pick(160, COLOR_RED);
  const short black = pick(16, COLOR_BLACK);
  const short white = pick(231, COLOR_WHITE);
  const short green = pick(83, COLOR_GREEN);
  init_pair(pair_of(Style::board), pick(94, COLOR_BLACK), frame);
  init_pair(pair_of(Style::hole), pick(230, COLOR_WHITE), frame);
  init_pair(pair_of(Style::red), red, frame);
  init_pair(pair_of(Style::black), black, frame);
  init_pair(pair_of(Style::red_won), red, green);
  init_pair(pair_of(Style::black_won), black, green);
  init_pair(pair_of(Style::red_face), white, red);
  init_pair(pair_of(Style::black_face), white, black);
}

attr_t attributes_of(Style style, Capabilities terminal) {
  if (style == Style::dim) return A_DIM;
  if (style == Style::bold) return A_BOLD;
  if (style == Style::selected) return A_REVERSE;
  if (style == Style::plain) return A_NORMAL;
  if (terminal.colour) return COLOR_PAIR(pair_of(style));
  return style == Style::red_won || style == Style::black_won ? A_REVERSE : A_NORMAL;
}

bool wants_colour() { return environment("NO_COLOR").empty() && has_colors(); }

// Ctrl-\ would kill the program with the terminal unrestored, and Ctrl-S would seem to hang it.
void disarm_keys() {
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) != 0) return;
  modes.c_cc[VQUIT] = _POSIX_VDISABLE;
  modes.c_iflag &= ~static_cast<tcflag_t>(IXON);
  modes.c_lflag |= NOFLSH;  // Or Ctrl-C could cut an escape sequence in two.
  tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  def_prog_mode();
}

bool hung_up() {
  pollfd input{.fd = STDIN_FILENO};
  return poll(&input, 1, 0) > 0;
}

std::optional<Key> read_click() {
  MEVENT event{};
  // A press and its release can arrive as one batch, the latest first.
  while (getmouse(&event) == OK) {
    if (event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED)) {
      return Key{.kind = Key::Kind::click, .at = {event.x, event.y}};
    }
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Screen> Screen::open() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return nullptr;
  std::setlocale(LC_CTYPE, "");
  use_tioctl(true);  // The window's true size counts for more than stale LINES and COLUMNS.
  SCREEN* const terminal = newterm(nullptr, stdout, stdin);
  if (terminal == nullptr) return nullptr;
  std::unique_ptr<Screen> screen(new Screen(terminal));
  return tigetstr("cup") == nullptr ? nullptr : std::move(screen);
}

Screen::Screen(::screen* terminal)
    : terminal_(terminal),
      window_(stdscr),
      capabilities_{.unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8",
                    .colour = wants_colour()} {
  cbreak();
  noecho();
  keypad(window_, true);
  disarm_keys();
  set_escdelay(50);
  // Arrows as they come from terminals that ignore the request for keypad mode.
  define_key("\x1b[A", KEY_UP);
  define_key("\x1b[B", KEY_DOWN);
  define_key("\x1b[C", KEY_RIGHT);
  define_key("\x1b[D", KEY_LEFT);
  mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, nullptr);
  mouseinterval(0);
  if (capabilities_.colour) {
    start_color();
    use_default_colors();
    init_colours();
  }
  place_cursor(std::nullopt);
}

Screen::~Screen() {
  flushinp();  // Keys meant for the game must not reach the shell.
  endwin();
  delscreen(terminal_);
}

Point Screen::size() const { return {getmaxx(window_), getmaxy(window_)}; }

std::wstring Screen::shown(std::string_view text) const {
  std::wstring wide;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    wchar_t code = 0;
    std::mbstate_t state{};
    const bool known =
        (capabilities_.unicode || character.size() == 1) && is_character(character) &&
        std::mbrtowc(&code, character.data(), character.size(), &state) == character.size();
    wide += known && wcwidth(code) >= 0 ? code : L'?';
  }
  return wide;
}

int Screen::width_of(std::string_view text) const {
  const std::wstring wide = shown(text);
  return wcswidth(wide.c_str(), wide.size());
}

int Screen::width_of(const Row& row) const {
  int width = 0;
  for (const Span& span : row) width += width_of(span.text);
  return width;
}

std::vector<std::string> Screen::wrap(std::string_view text, int width) const {
  std::vector<std::string> lines;
  for (const std::string_view paragraph : split(text, '\n')) {
    lines.emplace_back();
    for (const std::string_view word : split(paragraph, ' ')) {
      if (lines.back().empty()) {
        lines.back() = word;
      } else if (width_of(lines.back()) + 1 + width_of(word) <= width) {
        lines.back().append(" ").append(word);
      } else {
        lines.emplace_back(word);
      }
    }
  }
  return lines;
}

void Screen::erase() { werase(window_); }

void Screen::erase_row(int y) {
  if (wmove(window_, y, 0) == OK) wclrtoeol(window_);
}

void Screen::put(Point at, const Row& row) {
  if (wmove(window_, at.y, at.x) != OK) return;
  for (const Span& span : row) {
    wattrset(window_, static_cast<int>(attributes_of(span.style, capabilities_)));
    for (const wchar_t code : shown(span.text)) {
      at.x += wcwidth(code);
      if (at.x > size().x) return;
      waddnwstr(window_, &code, 1);
    }
  }
}

void Screen::put(Point at, const Picture& picture) {
  for (const Row& row : picture) put({at.x, at.y++}, row);
}

void Screen::put_centred(int y, const Row& row) {
  erase_row(y);
  put({std::max(0, (size().x - width_of(row)) / 2), y}, row);
}

void Screen::place_cursor(std::optional<Point> at) {
  curs_set(at ? 1 : 0);
  leaveok(window_, !at);
  if (at) wmove(window_, at->y, at->x);
}

// A row at a time. Given several, ncurses takes a falling checker for scrolling text: it shifts the
// whole board down and then repairs it.
void Screen::send_changes() {
  std::vector<int> changed;
  if (!is_cleared(window_)) {
    for (int y = 0; y < size().y; ++y) {
      if (is_linetouched(window_, y)) changed.push_back(y);
    }
    untouchwin(window_);
  }
  for (const int y : changed) {
    touchline(window_, y, 1);
    wrefresh(window_);
  }
  wrefresh(window_);
}

std::optional<Key> Screen::read_key(std::chrono::milliseconds timeout) {
  send_changes();
  wtimeout(window_, static_cast<int>(timeout.count()));
  return key_for(wgetch(window_));
}

std::optional<Key> Screen::key_for(int code) {
  using enum Key::Kind;
  switch (code) {
    case ERR:
      return hung_up() ? std::optional(Key{end}) : std::nullopt;
    case control('D'):
      return Key{end};
    case '\n':
    case '\r':
    case KEY_ENTER:
      return Key{enter};
    case control('H'):
    case 0x7f:
    case KEY_BACKSPACE:
      return Key{backspace};
    case KEY_LEFT:
      return Key{left};
    case KEY_RIGHT:
      return Key{right};
    case KEY_UP:
      return Key{up};
    case KEY_DOWN:
      return Key{down};
    case KEY_MOUSE:
      return read_click();
    case control('L'):
    case KEY_RESIZE:
      clearok(window_, true);
      return Key{redraw};
    case escape:
      skip_escape_sequence();
      return std::nullopt;
    default:
      if (code < ' ' || code > 0xff) return std::nullopt;
      return Key{text, static_cast<char>(code)};
  }
}

// The digits in the sequence of a key that ncurses does not know would be taken for moves.
void Screen::skip_escape_sequence() {
  wtimeout(window_, 0);
  int code = wgetch(window_);
  if (code != '[' && code != 'O') return;
  do code = wgetch(window_);
  while (code >= ' ' && code < '@');
}

}  // namespace connectk::play
