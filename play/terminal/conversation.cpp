#include "play/terminal/conversation.hpp"

#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "agents/levels.hpp"
#include "analysis/coach.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"
#include "play/terminal/coach_text.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

class Conversation {
 public:
  Conversation(FrontEnd& front_end, Session& session, const Offer& offer)
      : front_end_(front_end), session_(session), offer_(offer) {}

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

  Seat choose_rival() {
    if (offer_.bot) return Seat::bot(offer_.bot->name());
    const bool computer = choose(rival_, "who is your opponent?",
                                 {{"The computer", ""}, {"Another person", ""}}) == 0;
    return computer ? choose_level() : ask_guest();
  }

  void set_up_game() {
    front_end_.address(session_.host());
    Seat rival = choose_rival();
    const Player next = offer_.start.to_move();
    const int opener =
        choose(opener_,
               fmt::format("who goes {} and plays {}?", offer_.start.ply() == 0 ? "first" : "next",
                           analysis::colour_of(next)),
               {{session_.host(), ""}, {rival.level ? "The computer" : rival.name, ""}});
    session_.start_game(std::move(rival), opener == 0 ? next : opponent(next), offer_.start);
    front_end_.show_board(session_);
  }

  // Until the person asks for another.
  void play_game() {
    std::string remark;
    while (true) {
      front_end_.address(addressee(session_));
      if (session_.computer_to_move()) {
        if (!move_computer()) return;
        continue;
      }
      if (wants_values_ && !session_.game().over()) show_values();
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
    if (request.kind == review) return give_review();
    if (session_.game().over()) return to_player("this game is over. Play again, yes or no?");
    if (request.kind == values) return switch_values();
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
    Choice choice;
    front_end_.wait_for(to_player("I am looking for a good move..."), [&](const auto& stop) {
      choice = coach_.hint(session_.game(), {thinking_time, stop});
    });
    front_end_.point_at(choice.column);
    return hint_message(session_, choice);
  }

  std::string switch_values() {
    wants_values_ = !wants_values_;
    if (wants_values_) return to_player(values_legend);
    front_end_.show_values({});
    return "";
  }

  void show_values() {
    const Game& game = session_.game();
    if (std::string position = format_position(game); position != valued_) {
      front_end_.wait_for(to_player("I am valuing the columns..."), [&](const auto& stop) {
        values_ = column_values(coach_.advise(game, {thinking_time, stop}), game);
      });
      valued_ = std::move(position);
    }
    front_end_.show_values(values_);
  }

  std::string give_review() {
    const Game& game = session_.game();
    analysis::Review review;
    front_end_.wait_for(to_player("I am going over the game..."), [&](const auto& stop) {
      review = analysis::review(coach_, game, {review_time, stop}, {session_.opening()});
    });
    front_end_.tell(review_notice(review, session_));
    if (review.deciding && game.over()) offer_retry(review.mistakes[*review.deciding]);
    front_end_.show_board(session_);
    return "";
  }

  void offer_retry(const analysis::Mistake& turning_point) {
    int answer = 0;
    choose(answer, "what now?",
           {{"Back to the board", ""}, {"Try again", "from the turning point"}});
    if (answer == 1) session_.retry_from(turning_point.move);
  }

  // False if the bot has failed, and the person gives the game up.
  bool move_computer() {
    try {
      Column column;
      front_end_.wait_for(status_message(session_), [&](const auto& stop) {
        column = computer_move(session_, offer_, stop).column;
      });
      session_.play(column);
    } catch (const Error& error) {
      if (!session_.to_move().is_bot) throw;
      return recover_from(error);
    }
    front_end_.show_drop(session_);
    return true;
  }

  bool recover_from(const Error& fault) {
    const std::vector<std::string_view> lines = split(fault.what(), '\n');
    front_end_.tell({bot_fault_message(session_), {lines.begin(), lines.end()}});
    std::vector<Menu::Item> ways{{"Ask it again", "it is started anew"}, {"New game", ""}};
    if (session_.can_undo()) ways.push_back({"Undo", "take back your last move"});
    int way = 0;
    if (choose(way, "what now?", ways) == 1) return false;
    if (way == 2) session_.undo();
    front_end_.show_board(session_);
    return true;
  }

  FrontEnd& front_end_;
  Session& session_;
  const Offer& offer_;
  analysis::Coach coach_;
  bool wants_values_ = false;
  std::string valued_;  // The position that `values_` are for.
  std::vector<ColumnValue> values_;
  std::string guest_ = "Guest";
  int rival_ = 0;
  int level_ = 1;
  int opener_ = 0;
};

}  // namespace

std::vector<Tally> converse(FrontEnd& front_end, const Offer& offer, std::uint64_t seed) {
  const Shape shape = offer.start.shape();
  Session session(shape, std::string(default_host_name), seed);
  try {
    const std::string welcome = fmt::format("Welcome to Connect {}! What is your name?", shape.k());
    session = Session(shape, name_or(front_end.ask_name(welcome), default_host_name), seed);
    Conversation(front_end, session, offer).run();
  } catch (const Quit&) {
    return session.tallies();
  }
}

}  // namespace connectk::play
