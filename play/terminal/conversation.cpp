#include "play/terminal/conversation.hpp"

#include <utility>

#include <fmt/core.h>

#include "agents/levels.hpp"
#include "analysis/coach.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"

namespace connectk::play {
namespace {

class Conversation {
 public:
  Conversation(FrontEnd& front_end, Session& session) : front_end_(front_end), session_(session) {}

  // Ends only by Quit.
  [[noreturn]] void run() {
    explain_rules(session_.host());
    while (true) {
      set_up_game();
      play_game();
    }
  }

 private:
  void explain_rules(const std::string& name) {
    front_end_.address(name);
    front_end_.explain(rules_for(session_.game().shape(), name));
  }

  // Each menu offers its last answer again.
  int choose(int& answer, std::string_view question, std::vector<Menu::Item> items) {
    answer = front_end_.choose(
        {fmt::format("{}, {}", session_.host(), question), std::move(items), answer});
    return answer;
  }

  Seat choose_level() {
    std::vector<Menu::Item> items;
    for (const Level& level : levels()) {
      items.push_back({std::string(level.name), std::string(level.summary)});
    }
    return Seat::computer(levels()[choose(level_, "how well should the computer play?", items)]);
  }

  Seat ask_guest() {
    const std::string& host = session_.host();
    if (same_name(guest_, host)) guest_ += " 2";
    std::string question = fmt::format("{}, who is playing with you? (Enter: {})", host, guest_);
    while (true) {
      const std::string name = name_or(front_end_.ask_name(question), guest_);
      if (!same_name(name, host)) return {guest_ = name};
      question = name_taken_message(host);
    }
  }

  void set_up_game() {
    front_end_.address(session_.host());
    const bool computer = choose(rival_, "who is your opponent?",
                                 {{"The computer", ""}, {"Another person", ""}}) == 0;
    Seat rival = computer ? choose_level() : ask_guest();
    const int opener =
        choose(opener_, "who goes first and plays red?",
               {{session_.host(), ""}, {computer ? "The computer" : rival.name, ""}});
    session_.start_game(std::move(rival), opener == 0 ? Player::first : Player::second);
    front_end_.show_board(session_);
  }

  // Until the person asks for another.
  void play_game() {
    std::string remark;
    while (true) {
      front_end_.address(addressee(session_));
      if (session_.computer_to_move()) {
        move_computer();
        continue;
      }
      const Request request = front_end_.ask(session_, remark.empty() ? prompt() : remark);
      if (request.kind == Request::Kind::again) return;
      remark = answer(request);
    }
  }

  std::string prompt() const {
    if (!session_.game().over()) return turn_message(session_);
    return fmt::format("{}\n{} Play again?", result_message(session_),
                       tally_message(session_.tallies().front()));
  }

  // These return what to say in place of the usual prompt, if anything.
  std::string answer(const Request& request) {
    using enum Request::Kind;
    if (request.kind == undo) return step(session_.undo(), "take back", "taken back");
    if (request.kind == redo) return step(session_.redo(), "redo", "played again");
    if (request.kind == rules) {
      explain_rules(addressee(session_));
      front_end_.show_board(session_);
      return "";
    }
    if (session_.game().over()) return to_player("this game is over. Play again, yes or no?");
    if (request.kind == hint) return give_hint();
    if (request.kind == drop) return try_drop(request.column);
    return ask_for_column();
  }

  std::string to_player(std::string_view words) const {
    return fmt::format("{}, {}", addressee(session_), words);
  }

  std::string ask_for_column() const {
    return to_player(fmt::format("choose a column from 1 to {}.", session_.game().shape().width()));
  }

  std::string step(bool possible, std::string_view verb, std::string_view done) {
    if (possible) front_end_.show_board(session_);
    if (session_.game().over()) return "";
    return to_player(possible ? fmt::format("the move is {}. It is your turn.", done)
                              : fmt::format("there is no move to {}.", verb));
  }

  std::string try_drop(Column column) {
    const Game& game = session_.game();
    if (column.index() < 0 || column.index() >= game.shape().width()) return ask_for_column();
    if (!game.can_play(column)) {
      return to_player(fmt::format("column {} is full. Choose another.", column.number()));
    }
    session_.play(column);
    front_end_.show_drop(session_);
    return "";
  }

  std::string give_hint() {
    const Choice choice = front_end_.wait_for(
        to_player("I am looking for a good move..."), [this](const std::stop_token& stop) {
          return coach_.hint(session_.game(), {thinking_time, stop});
        });
    front_end_.point_at(choice.column);
    return hint_message(session_, choice);
  }

  void move_computer() {
    const Choice choice =
        front_end_.wait_for(status_message(session_), [this](const std::stop_token& stop) {
          return computer_move(*session_.to_move().level, session_.game(), session_.move_seed(),
                               stop);
        });
    session_.play(choice.column);
    front_end_.show_drop(session_);
  }

  FrontEnd& front_end_;
  Session& session_;
  analysis::Coach coach_;
  std::string guest_ = "Guest";
  int rival_ = 0;
  int level_ = 1;
  int opener_ = 0;
};

}  // namespace

std::vector<Tally> converse(FrontEnd& front_end, Shape shape, std::uint64_t seed) {
  Session session(shape, std::string(default_host_name), seed);
  try {
    const std::string welcome = fmt::format("Welcome to Connect {}! What is your name?", shape.k());
    session = Session(shape, name_or(front_end.ask_name(welcome), default_host_name), seed);
    Conversation(front_end, session).run();
  } catch (const Quit&) {
    return session.tallies();
  }
}

}  // namespace connectk::play
