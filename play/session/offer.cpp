#include "play/session/offer.hpp"

#include <algorithm>

#include <connectk/error.hpp>

namespace connectk::play {
namespace {

bool is_seated(const Offer& offer, const Seat& seat) {
  return seat.is_bot && offer.bot && offer.bot->name() == seat.name;
}

}  // namespace

bool Offer::is_met_by(const Session& session) const {
  const Game& game = session.game();
  const bool same_start = game.setup() == start.setup() &&
                          std::ranges::equal(game.moves().first(session.opening()), start.moves());
  return !game.over() && game.shape() == start.shape() && (start.ply() == 0 || same_start) &&
         (!bot || is_seated(*this, session.rival()));
}

Choice computer_move(const Session& session, const Offer& offer, const std::stop_token& stop) {
  const Seat& seat = session.to_move();
  if (seat.level) return computer_move(*seat.level, session.game(), session.move_seed(), stop);
  if (!is_seated(offer, seat)) {
    throw Error("it was not named as the opponent when connectk was started this time");
  }
  return offer.bot->choose(session.game(), session.move_seed(), stop);
}

}  // namespace connectk::play
