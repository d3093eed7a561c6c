#include "play/terminal/full_screen.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <future>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "play/session/name.hpp"
#include "play/terminal/game_page.hpp"
#include "play/terminal/screen.hpp"
#include "play/terminal/text_page.hpp"
#include "util/unicode.hpp"

namespace connectk::play {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Point least_window{40, 12};
constexpr auto longest_fall = 180ms;

// As many characters as fit in a name, and without the last of those if `erase`.
std::string fit_name(std::string_view typed, bool erase = false) {
  std::size_t last = 0;
  std::size_t end = 0;
  for (int count = 0; count < longest_name && end < typed.size(); ++count) {
    last = std::exchange(end, end + first_character(typed.substr(end)).size());
  }
  return std::string(typed.substr(0, erase ? last : end));
}

class FullScreen final : public FrontEnd {
 public:
  FullScreen(std::unique_ptr<Screen> screen, std::stop_token stop)
      : screen_(std::move(screen)), stop_(std::move(stop)) {}

  void address(const std::string& name) override { name_ = name; }

  std::string ask_name(const std::string& question) override {
    std::string typed;  // Not cut as it grows, since a character comes a byte at a time.
    while (true) {
      show_page([&] { draw_name_page(*screen_, question, fit_name(typed)); });
      const Key key = next_key();
      if (key.kind == Key::Kind::enter) return fit_name(typed);
      if (key.kind == Key::Kind::backspace) typed = fit_name(typed, /*erase=*/true);
      if (key.kind == Key::Kind::text && !(typed.empty() && key.is(' '))) typed += key.byte;
    }
  }

  int choose(const Menu& menu) override {
    const int size = static_cast<int>(menu.items.size());
    int chosen = menu.default_item;
    int top = 0;
    while (true) {
      show_page([&] { top = draw_menu_page(*screen_, menu, chosen); });
      const Key key = next_command();
      if (key.kind == Key::Kind::enter || key.is(' ')) return chosen;
      if (key.kind == Key::Kind::up) chosen = (chosen + size - 1) % size;
      if (key.kind == Key::Kind::down) chosen = (chosen + 1) % size;
      const int picked = key.kind == Key::Kind::click ? key.at.y - top : key.byte - '1';
      if (picked >= 0 && picked < size) {
        answered_by(key);
        return picked;
      }
    }
  }

  void explain(const Rules& rules) override {
    tell({rules.greeting, rules.points, rules.diagrams});
  }

  void tell(const Notice& notice) override {
    int skipped = 0;
    Scroll scroll;
    while (true) {
      show_page([&] { scroll = draw_notice_page(*screen_, notice, name_, skipped); });
      const Key key = next_command();
      if (key.kind == Key::Kind::up || key.kind == Key::Kind::down) {
        skipped += key.kind == Key::Kind::up ? -1 : 1;
      } else if (key.kind == Key::Kind::enter || key.kind == Key::Kind::click || key.is(' ')) {
        if (skipped >= scroll.hidden) return;
        skipped += scroll.shown;
      }
      skipped = std::clamp(skipped, 0, scroll.hidden);
    }
  }

  void show_board(const Session& session) override {
    const Shape shape = session.game().shape();
    if (!session_) pointer_ = shape.nth_from_centre(0);
    session_ = &session;
    page_ = nullptr;
    message_.clear();
    values_.clear();
    redraw();
  }

  void show_drop(const Session& session) override {
    const Game& game = session.game();
    const Column column = game.moves().back();
    const int landing = game.height_of(column) - 1;
    const Square checker{opponent(game.to_move())};
    values_.clear();
    const auto step = std::min<Clock::duration>(25ms, longest_fall / game.shape().height());
    // Whoever is ahead of the game with the keys does not want to watch.
    for (int row = game.shape().height() - 1; row > landing && keys_.empty(); --row) {
      on_board([&](GamePage& page) { page.draw_cell({column.index(), row}, checker); });
      for (const auto until = Clock::now() + step; Clock::now() < until;) listen(5ms);
      on_board([&](GamePage& page) { page.draw_cell({column.index(), row}, {}); });
    }
    on_board([&](GamePage& page) {
      page.draw_cell({column.index(), landing}, checker);
      for (const Cell cell : game.winning_cells()) page.draw_cell(cell, {game.winner(), true});
    });
    // The second half of a double click is no move, and an early Enter must not hide the result.
    std::erase_if(keys_, [&](const Key& key) {
      return key.kind == Key::Kind::click || (key.kind == Key::Kind::enter && game.over());
    });
  }

  void point_at(Column column) override { pointer_ = column; }

  void show_values(const std::vector<ColumnValue>& values) override { values_ = values; }

  Request ask(const Session& session, const std::string& message) override {
    const Game& game = session.game();
    std::string number;  // On a wide board, the digits so far.
    while (true) {
      const bool novice = game.ply() < 2 && !game.over() && values_.empty();
      say(number.empty() ? message + (novice ? '\n' + how_to_move() : "")
                         : fmt::format("{}, Enter drops in column {}.", name_, number));
      const Key key = pressed_button(next_command());
      if (key.is('u')) return {Request::Kind::undo};
      if (key.is('r')) return {Request::Kind::redo};
      if (key.is('v')) return {game.over() ? Request::Kind::review : Request::Kind::values};
      if (key.is('?')) return {Request::Kind::rules};
      if (game.over()) {
        if (key.is('n')) throw Quit{};
        if (key.is('y') || key.kind == Key::Kind::enter) {
          answered_by(key);
          return {Request::Kind::again};
        }
      } else if (key.is('h')) {
        return {Request::Kind::hint};
      } else if (const std::optional<Column> column = steer(key, number)) {
        return {Request::Kind::drop, *column};
      }
    }
  }

  void wait_for(const std::string& message, const Work& work) override {
    say(message);
    std::packaged_task<void(const std::stop_token&)> task(work);
    std::future<void> done = task.get_future();
    // On Quit, the thread's destructor stops the work and waits for it.
    const std::jthread worker(std::move(task));
    while (done.wait_for(5ms) != std::future_status::ready) {
      listen(5ms);
      if (!keys_.empty() && ends_session(keys_.back())) throw Quit{};
    }
    done.get();
  }

 private:
  static bool ends_session(const Key& key) { return key.kind == Key::Kind::end || key.is('q'); }

  int columns() const { return session_->game().shape().width(); }

  std::string how_to_move() const {
    if (screen_->size().x < 80) return "";
    return fmt::format("Click a column, type its number{}, or use the arrow keys and Enter.",
                       columns() > 9 ? " and Enter" : "");
  }

  // Moves the pointer, and returns a column once the person has settled on one.
  std::optional<Column> steer(const Key& key, std::string& number) {
    using enum Key::Kind;
    if (key.is_digit() || key.kind == backspace) {
      if (key.kind == backspace || number.size() == 2) number.clear();
      if (key.kind == backspace) return std::nullopt;
      number += key.byte;
      const Column column(std::stoi(number) - 1);
      if (column.index() >= 0 && column.index() < columns()) pointer_ = column;
      if (columns() > 9) return std::nullopt;
      answered_by(key);
      return column;
    }
    const std::string typed = std::exchange(number, "");
    if (key.kind == enter || key.kind == down || key.is(' ')) {
      return typed.empty() ? pointer_ : Column(std::stoi(typed) - 1);
    }
    if (key.kind == left) pointer_ = Column((pointer_.index() + columns() - 1) % columns());
    if (key.kind == right) pointer_ = Column((pointer_.index() + 1) % columns());
    if (key.kind != click) return std::nullopt;
    const std::optional<Column> column = GamePage(*screen_, *session_).column_at(key.at);
    pointer_ = column.value_or(pointer_);
    return column;
  }

  // A click on a button is its key.
  Key pressed_button(const Key& key) const {
    if (key.kind != Key::Kind::click) return key;
    const std::optional<char> letter = GamePage(*screen_, *session_).button_at(key.at);
    if (letter == 'q') throw Quit{};
    return letter ? Key{.byte = *letter, .time = {}} : key;
  }

  // Many people follow a number with Enter, which must not answer the next question too.
  void answered_by(const Key& key) {
    if (key.kind == Key::Kind::text) spare_enter_until_ = key.time + 1s;
  }

  Point needed_size() const {
    if (page_ || !session_) return least_window;
    const Point board = GamePage::least_size(session_->game().shape(), screen_->size().x);
    return {std::max(board.x, least_window.x), std::max(board.y, least_window.y)};
  }

  bool fits() const {
    return screen_->size().x >= needed_size().x && screen_->size().y >= needed_size().y;
  }

  template <class Draw>
  void on_board(Draw draw) {
    if (!fits()) return;
    GamePage page(*screen_, *session_);
    draw(page);
  }

  void say(std::string message) {
    message_ = std::move(message);
    on_board([this](GamePage& page) {
      page.draw_pointer(pointer_);
      page.draw_message(message_, values_);
      page.draw_buttons();
    });
  }

  // The function is kept for redrawing, which happens only while its caller waits for a key.
  void show_page(std::function<void()> page) {
    page_ = std::move(page);
    redraw();
  }

  void redraw() {
    screen_->erase();
    screen_->place_cursor(std::nullopt);
    if (!fits()) {
      draw_too_small_page(*screen_, name_, needed_size());
    } else if (page_) {
      page_();
    } else {
      on_board([](GamePage& page) {
        page.draw_players();
        page.draw_board();
      });
      say(message_);
    }
  }

  // Keeps the screen up to date, and stores a key if one comes.
  void listen(std::chrono::milliseconds timeout) {
    if (stop_.stop_requested()) throw Quit{};
    const std::optional<Key> key = screen_->read_key(timeout);
    if (!key) return;
    if (key->kind == Key::Kind::redraw) {
      redraw();
    } else {
      keys_.push_back(*key);
    }
  }

  Key next_key() {
    while (true) {
      while (keys_.empty()) listen(50ms);
      const Key key = keys_.front();
      keys_.pop_front();
      if (key.kind == Key::Kind::end || (!fits() && key.is('q'))) throw Quit{};
      const bool spare = key.time < std::exchange(spare_enter_until_, {});
      // Nobody should move on a board that they cannot see.
      if (fits() && (key.kind != Key::Kind::enter || !spare)) return key;
    }
  }

  // Where q is not part of a name.
  Key next_command() {
    const Key key = next_key();
    if (ends_session(key)) throw Quit{};
    return key;
  }

  std::unique_ptr<Screen> screen_;
  std::stop_token stop_;
  std::deque<Key> keys_;
  Clock::time_point spare_enter_until_;
  std::string name_;
  std::function<void()> page_;  // Empty while the board is on show.
  const Session* session_ = nullptr;
  Column pointer_;
  std::string message_;
  std::vector<ColumnValue> values_;
};

}  // namespace

std::unique_ptr<FrontEnd> make_full_screen(std::stop_token stop) {
  std::unique_ptr<Screen> screen = Screen::open();
  return screen ? std::make_unique<FullScreen>(std::move(screen), std::move(stop)) : nullptr;
}

}  // namespace connectk::play
