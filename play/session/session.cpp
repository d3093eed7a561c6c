#include "play/session/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/random.hpp"

namespace connectk::play {

Session::Session(Shape shape, std::string host, std::uint64_t seed)
    : host_{std::move(host)}, game_(shape), earlier_{Tally{host_.name}}, seed_(seed) {}

Session::Session(Snapshot snapshot, std::uint64_t seed)
    : rival_(std::move(snapshot.rival)),
      host_side_(snapshot.host_side),
      game_(std::move(snapshot.game)),
      undone_(std::move(snapshot.undone)),
      earlier_(std::move(snapshot.earlier)),
      seed_(seed),
      games_started_(snapshot.games_started) {
  if (earlier_.empty()) throw Error("a session needs its host's tally");
  host_.name = earlier_.front().name;
  furthest();  // Throws unless the undone moves can be played.
}

Session::Snapshot Session::snapshot() const {
  return {rival_, host_side_, game_, undone_, earlier_, games_started_};
}

std::uint64_t Session::move_seed() const {
  return Random::derive(Random::derive(seed_, games_started_), game_.ply());
}

void Session::rename_host(const std::string& name) { host_.name = earlier_.front().name = name; }

void Session::start_game(Seat rival, Player host_side) {
  start_game(std::move(rival), host_side, game_.shape());
}

void Session::start_game(Seat rival, Player host_side, Shape shape) {
  count_game(earlier_);
  rival_ = std::move(rival);
  host_side_ = host_side;
  game_ = Game(shape);
  undone_.clear();
  ++games_started_;
}

void Session::retry_from(int ply) {
  if (ply < 0 || ply >= game_.ply()) {
    throw Error(fmt::format("the game has no move {} to try again", ply + 1));
  }
  const Game earlier = game_;
  start_game(rival_, host_side_);
  for (const Column column : earlier.moves().first(ply)) game_.play(column);
}

Cell Session::play(Column column) {
  const Cell cell = game_.play(column);
  undone_.clear();
  return cell;
}

bool Session::can_undo() const {
  const int computer_opening = seat(Player::first).is_computer() ? 1 : 0;
  return game_.ply() > computer_opening;
}

bool Session::undo() {
  if (!can_undo()) return false;
  do {
    undone_.push_back(game_.moves().back());
    game_.undo();
  } while (computer_to_move());
  return true;
}

bool Session::redo() {
  if (!can_redo()) return false;
  do {
    game_.play(undone_.back());
    undone_.pop_back();
  } while (computer_to_move() && !undone_.empty());
  return true;
}

std::vector<Tally> Session::tallies() const {
  std::vector<Tally> tallies = earlier_;
  count_game(tallies);
  return tallies;
}

Game Session::furthest() const {
  Game game = game_;
  for (std::size_t left = undone_.size(); left > 0; --left) game.play(undone_[left - 1]);
  return game;
}

void Session::count_game(std::vector<Tally>& tallies) const {
  const Game game = furthest();
  if (!game.over()) return;
  const auto count = [&game](Tally& tally, Player side) {
    ++tally.played;
    if (game.winner() == side) ++tally.won;
    if (!game.winner()) ++tally.tied;
  };
  count(tallies.front(), host_side_);
  if (rival_.is_computer()) return;
  const auto known =
      std::ranges::find(tallies.begin() + 1, tallies.end(), rival_.name, &Tally::name);
  count(known == tallies.end() ? tallies.emplace_back(Tally{rival_.name}) : *known,
        opponent(host_side_));
}

}  // namespace connectk::play
