// What the command line brings to the games: a board or a position, and maybe an opponent. Nothing
// else can name a program to run.
#pragma once

#include <memory>
#include <stop_token>

#include <connectk/game.hpp>

#include "play/session/own_bot.hpp"
#include "play/session/session.hpp"

namespace connectk::play {

struct Offer {
  Game start{};                   // Not over.
  std::shared_ptr<OwnBot> bot{};  // Null unless one was named.
  bool asked = false;  // Some of it was asked for, so it comes before a game that was kept.

  // Whether the game in hand is unfinished, and such as this would start.
  bool is_met_by(const Session& session) const;
};

// The move of the level or the bot that is to move. A bot may fail, with an Error that says why.
Choice computer_move(const Session& session, const Offer& offer, const std::stop_token& stop);

}  // namespace connectk::play
