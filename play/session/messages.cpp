#include "play/session/messages.hpp"

#include <fmt/core.h>

#include <connectk/lines.hpp>
#include <connectk/score.hpp>

#include "analysis/coach.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

std::string goal(Shape shape) {
  const auto fits = [shape](Direction direction) {
    return count_lines(shape.width(), shape.height(), shape.k(), direction) > 0;
  };
  std::string_view ways = "across, upwards or diagonally";
  if (!fits(Direction::diagonal)) ways = fits(Direction::horizontal) ? "across" : "upwards";
  if (!fits(Direction::horizontal) && !fits(Direction::vertical)) {
    return fmt::format("It takes {} in a row to win, and this board has no room for that.",
                       shape.k());
  }
  return fmt::format("The first with {} in a row wins: {}.", shape.k(), ways);
}

// Within a sentence.
std::string mention(const Seat& seat) { return seat.level ? "the computer" : seat.name; }

}  // namespace

Rules rules_for(Shape shape, std::string_view name) {
  return {fmt::format("{}, here are the rules.", name),
          {fmt::format("The board has {} and {}. Red goes first, then black.",
                       counted(shape.width(), "column"), counted(shape.height(), "row")),
           "Take turns to drop a checker in a column. It falls as far as it can.", goal(shape),
           "If the board fills up with no winner, the game is a tie."},
          rule_diagrams(shape)};
}

const std::string& addressee(const Session& session) {
  return session.game().over() || session.computer_to_move() ? session.host()
                                                             : session.to_move().name;
}

std::string turn_message(const Session& session) {
  const Game& game = session.game();
  std::string turn = fmt::format("{}, it is your move with {}.", addressee(session),
                                 analysis::colour_of(game.to_move()));
  if (std::ssize(game.moves()) == session.opening()) return turn;
  const Seat& other = session.seat(opponent(game.to_move()));
  return fmt::format("{} played column {}. {}", other.level ? "The computer" : other.name,
                     game.moves().back().number(), turn);
}

std::string result_message(const Session& session) {
  const Game& game = session.game();
  const Seat& last = session.seat(opponent(game.to_move()));
  const Seat& other = session.to_move();
  const bool two_people = !last.is_computer() && !other.is_computer();
  if (!game.winner()) {
    return fmt::format("{}, the board is full: it is a tie.",
                       two_people ? last.name + " and " + other.name : session.host());
  }
  if (last.is_computer()) {
    return fmt::format("{}, {} wins with {} in a row.", other.name, mention(last),
                       game.shape().k());
  }
  return fmt::format("{}, you win with {} in a row!{}", last.name, game.shape().k(),
                     two_people ? " Well played, " + other.name + "." : "");
}

std::string status_message(const Session& session) {
  if (session.game().over()) return result_message(session);
  if (!session.computer_to_move()) return turn_message(session);
  return fmt::format("{}, {} is thinking...", session.host(), mention(session.to_move()));
}

std::string bot_fault_message(const Session& session) {
  return fmt::format("{}, {} could not move. The game is kept.", session.host(),
                     session.to_move().name);
}

std::string name_taken_message(std::string_view host) {
  return fmt::format("{}, that name is yours. What else can I call the other player?", host);
}

std::string hint_message(const Session& session, const Choice& choice) {
  return hint_message(addressee(session), session.game(), choice);
}

std::string hint_message(std::string_view name, const Game& game, const Choice& choice) {
  const std::string advice = fmt::format("{}, try column {}", name, choice.column.number());
  if (!choice.proven) return advice + ". It looks best, but that is not proven.";
  const std::string value = describe(*choice.proven, game);
  if (choice.proven->outcome() == Outcome::draw) return advice + ": a tie with best play.";
  return fmt::format("{}: a {} with best play.", advice, value);
}

std::string tally_message(const Tally& tally) {
  return fmt::format("{}, you won {} out of {}{}.", tally.name, tally.won,
                     counted(tally.played, "game"),
                     tally.tied > 0 ? " (" + counted(tally.tied, "tie") + ")" : "");
}

std::string farewell_message(std::string_view name) {
  return fmt::format("Thanks for playing, {}!", name);
}

}  // namespace connectk::play
