#include "play/terminal/prompts.hpp"

#include <charconv>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "play/terminal/picture.hpp"
#include "util/line_reader.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

constexpr std::size_t longest_line = 1000;  // The rest of a line is dropped.
constexpr int page_width = 80;

std::optional<int> positive_number(std::string_view word) {
  int number = 0;
  const char* last = std::to_address(word.end());
  const auto [end, error] = std::from_chars(std::to_address(word.begin()), last, number);
  if (error != std::errc() || end != last || number < 1) return std::nullopt;
  return number;
}

// A command is its word or that word's first letter.
bool means(std::string_view answer, std::string_view word) {
  return answer == word || answer == word.substr(0, 1);
}

// By its number, its label or its label's last word.
std::optional<int> find_item(const Menu& menu, const std::string& answer) {
  if (answer.empty()) return menu.default_item;
  const std::optional<int> number = positive_number(answer);
  if (number && *number <= std::ssize(menu.items)) return *number - 1;
  for (int index = 0; index < std::ssize(menu.items); ++index) {
    const std::string label = lower_case(menu.items[index].label);
    if (label == answer || label.ends_with(' ' + answer)) return index;
  }
  return std::nullopt;
}

class Prompts final : public FrontEnd {
 public:
  Prompts(std::function<void(std::string_view)> print, std::stop_token stop)
      : print_(std::move(print)), stop_(std::move(stop)) {}

  void address(const std::string& name) override { name_ = name; }

  std::string ask_name(const std::string& question) override {
    print_(question);
    return read_line();
  }

  int choose(const Menu& menu) override {
    print_("");
    print_(menu.question);
    for (int index = 0; const Menu::Item& item : menu.items) {
      const std::string_view enter = index == menu.default_item ? " (Enter)" : "";
      print_(fmt::format("  {}. {}{}{}{}", ++index, item.label, item.note.empty() ? "" : ": ",
                         item.note, enter));
    }
    while (true) {
      const std::string answer = read_answer();
      if (const std::optional<int> item = find_item(menu, answer)) return *item;
      if (means(answer, "quit")) throw Quit{};
      print_(
          fmt::format("{}, type a number from 1 to {}, or q to quit.", name_, menu.items.size()));
    }
  }

  void explain(const Rules& rules) override {
    print_("");
    print_(rules.greeting);
    for (const std::string& point : rules.points) print_("  " + point);
    print(draw_diagrams(rules.diagrams, {}, page_width));
    print_(fmt::format(
        "{}, on your turn type a column's number, or undo, redo, hint, values, rules or quit.",
        name_));
  }

  void tell(const Notice& notice) override {
    print_("");
    print_(notice.heading);
    for (const std::string& line : notice.lines) print_(line.empty() ? "" : "  " + line);
  }

  void show_board(const Session& session) override {
    print_("");
    print_(fmt::format("X is red: {}. O is black: {}.", session.seat(Player::first).name,
                       session.seat(Player::second).name));
    show_drop(session);
  }

  // Printed lines cannot be added to, so the board is printed anew, but only for a person.
  void show_drop(const Session& session) override {
    if (!session.computer_to_move()) print(draw_board(Diagram(session.game()), {}, small_scale));
  }

  void point_at(Column /*column*/) override {}

  void show_values(const std::vector<ColumnValue>& values) override {
    for (const ColumnValue& value : values) {
      print_(fmt::format("{:>4}  {}{}", value.column.number(), value.words,
                         value.best ? " (best)" : ""));
    }
  }

  Request ask(const Session& session, const std::string& message) override {
    using enum Request::Kind;
    const bool over = session.game().over();
    print_(over ? message + " (y/n, or review)" : message);
    const std::string answer = read_answer();
    if (means(answer, "quit") || (over && means(answer, "no"))) throw Quit{};
    if (over && means(answer, "yes")) return {again};
    if (means(answer, "undo")) return {undo};
    if (means(answer, "redo")) return {redo};
    if (means(answer, "hint")) return {hint};
    if (answer == "review" || (over && answer == "v")) return {review};
    if (means(answer, "values")) return {values};
    if (answer == "rules" || answer == "help" || answer == "?") return {rules};
    const std::optional<int> number = positive_number(answer);
    return number ? Request{drop, Column(*number - 1)} : Request{unclear};
  }

  void wait_for(const std::string& message, const Work& work) override {
    print_(message);
    work(stop_);
    if (stop_.stop_requested()) throw Quit{};
  }

 private:
  void print(const Picture& picture) {
    print_("");
    for (const Row& row : picture) {
      std::string line;
      for (const Span& span : row) line += span.text;
      print_(line.substr(0, line.find_last_not_of(' ') + 1));
    }
    print_("");
  }

  std::string read_line() {
    const std::optional<LineReader::Line> line = input_.next();
    if (!line || stop_.stop_requested()) throw Quit{};
    // An empty answer would take a menu's default.
    return line->too_long ? "..." : line->text.substr(0, longest_line);
  }

  std::string read_answer() { return lower_case(trimmed(read_line())); }

  std::function<void(std::string_view)> print_;
  std::stop_token stop_;
  LineReader input_{std::nullopt, stop_};
  std::string name_;
};

}  // namespace

std::unique_ptr<FrontEnd> make_prompts(std::function<void(std::string_view)> print,
                                       std::stop_token stop) {
  return std::make_unique<Prompts>(std::move(print), std::move(stop));
}

}  // namespace connectk::play
