#include "play/session/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "play/session/messages.hpp"
#include "play/session/name.hpp"
#include "util/random.hpp"

namespace connectk::play {
namespace {

// To the guest's tally of that name, which then takes this spelling.
void add_to_guests(std::vector<Tally>& tallies, const Tally& more) {
  const auto known = std::find_if(tallies.begin() + 1, tallies.end(), [&](const Tally& each) {
    return same_name(each.name, more.name);
  });
  if (known == tallies.end()) {
    tallies.push_back(more);
  } else {
    *known = {more.name, known->won + more.won, known->tied + more.tied,
              known->played + more.played};
  }
}

// Each guest once.
std::vector<Tally> merged(const std::vector<Tally>& tallies) {
  if (tallies.empty()) throw Error("a session needs its host's tally");
  std::vector<Tally> once{tallies.front()};
  for (const Tally& guest : std::span(tallies).subspan(1)) add_to_guests(once, guest);
  return once;
}

}  // namespace

Session::Session(Shape shape, std::string host, std::uint64_t seed)
    : host_{std::move(host)}, game_(shape), earlier_{Tally{host_.name}}, seed_(seed) {}

Session::Session(Snapshot snapshot, std::uint64_t seed)
    : rival_(std::move(snapshot.rival)),
      host_side_(snapshot.host_side),
      game_(std::move(snapshot.game)),
      undone_(std::move(snapshot.undone)),
      earlier_(merged(snapshot.earlier)),
      seed_(seed),
      games_started_(snapshot.games_started),
      opening_(snapshot.opening) {
  if (opening_ > std::ssize(game_.moves())) throw Error("the opening is longer than the game");
  host_.name = earlier_.front().name;
  furthest();  // Throws unless the undone moves can be played.
}

Session::Snapshot Session::snapshot() const {
  return {rival_, host_side_, game_, undone_, earlier_, games_started_, opening_};
}

std::uint64_t Session::move_seed() const {
  return Random::derive(Random::derive(seed_, games_started_), game_.ply());
}

void Session::rename_host(const std::string& name) {
  const auto has_it = [&name](const Tally& guest) { return same_name(guest.name, name); };
  if ((!rival_.is_computer() && same_name(rival_.name, name)) ||
      std::any_of(earlier_.begin() + 1, earlier_.end(), has_it)) {
    throw Error(fmt::format("{}, that is the other player's name.", host()));
  }
  host_.name = earlier_.front().name = name;
}

void Session::rename_guest(const std::string& name) {
  if (rival_.is_computer()) throw Error("the computer keeps its name");
  if (same_name(name, host())) throw Error(name_taken_message(host()));
  for (Tally& guest : std::span(earlier_).subspan(1)) {
    if (same_name(guest.name, rival_.name)) guest.name = name;
  }
  earlier_ = merged(earlier_);
  rival_.name = name;
}

void Session::start_game(Seat rival, Player host_side) {
  start_game(std::move(rival), host_side, Game(game_.shape()));
}

void Session::start_game(Seat rival, Player host_side, const Game& start) {
  count_game(earlier_);
  rival_ = std::move(rival);
  host_side_ = host_side;
  game_ = start;
  opening_ = static_cast<int>(start.moves().size());
  undone_.clear();
  ++games_started_;
  if (!rival_.is_computer()) rename_guest(rival_.name);  // So that the tally has this spelling.
}

void Session::retry_from(int count) {
  if (count < 0 || count >= std::ssize(game_.moves())) {
    throw Error(fmt::format("the game has no move {} to try again", count + 1));
  }
  Game start = game_;
  while (std::ssize(start.moves()) > count) start.undo();
  const int opening = std::min(opening_, count);
  start_game(rival_, host_side_, start);
  opening_ = opening;
}

Cell Session::play(Column column) {
  const Cell cell = game_.play(column);
  undone_.clear();
  return cell;
}

bool Session::can_undo() const {
  const int chosen = static_cast<int>(game_.moves().size()) - opening_;
  const bool computer_began = seat(player_at(game_.ply() - chosen)).is_computer();
  return chosen > (computer_began ? 1 : 0);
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
  Tally guest{rival_.name};
  count(guest, opponent(host_side_));
  add_to_guests(tallies, guest);
}

}  // namespace connectk::play
