#include "play/sitting.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace connectk::play {

Sitting::Sitting(Shape shape, std::string host, std::uint64_t seed)
    : host_{std::move(host)}, game_(shape), earlier_{Tally{host_.name}}, seed_(seed) {}

std::uint64_t Sitting::move_seed() const {
  return Random::derive(Random::derive(seed_, games_started_), game_.ply());
}

void Sitting::start_game(Seat rival, Player host_side) {
  count_game(earlier_);
  rival_ = std::move(rival);
  host_side_ = host_side;
  game_ = Game(game_.shape());
  undone_.clear();
  ++games_started_;
}

Cell Sitting::play(Column column) {
  const Cell cell = game_.play(column);
  undone_.clear();
  return cell;
}

bool Sitting::undo() {
  const int computer_opening = seat(Player::first).is_computer() ? 1 : 0;
  if (game_.ply() <= computer_opening) return false;
  do {
    undone_.push_back(game_.moves().back());
    game_.undo();
  } while (computer_to_move());
  return true;
}

bool Sitting::redo() {
  if (undone_.empty()) return false;
  do {
    game_.play(undone_.back());
    undone_.pop_back();
  } while (computer_to_move() && !undone_.empty());
  return true;
}

std::vector<Tally> Sitting::tallies() const {
  std::vector<Tally> tallies = earlier_;
  count_game(tallies);
  return tallies;
}

void Sitting::count_game(std::vector<Tally>& tallies) const {
  if (!game_.over()) return;
  const auto count = [this](Tally& tally, Player side) {
    ++tally.played;
    if (game_.winner() == side) ++tally.won;
    if (!game_.winner()) ++tally.tied;
  };
  count(tallies.front(), host_side_);
  if (rival_.is_computer()) return;
  const auto known =
      std::ranges::find(tallies.begin() + 1, tallies.end(), rival_.name, &Tally::name);
  count(known == tallies.end() ? tallies.emplace_back(Tally{rival_.name}) : *known,
        opponent(host_side_));
}

}  // namespace connectk::play
