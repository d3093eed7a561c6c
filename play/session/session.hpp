// One person's run of games: who plays, the game in hand with its undo and redo, and the
// tally. It knows no front end. A game counts once, by how it ended. Stepping back through it
// changes nothing, but a new move takes it up again, and an unfinished game does not count.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include <connectk/game.hpp>

#include "agents/levels.hpp"

namespace connectk::play {

// For the coach to go over a game.
inline constexpr std::chrono::milliseconds review_time{3000};

// A person, the computer at one of levels(), or a bot that the command line named.
struct Seat {
  std::string name;
  const Level* level = nullptr;
  bool is_bot = false;

  static Seat computer(const Level& level) { return {"Computer", &level}; }
  static Seat bot(const std::string& name) { return {name, nullptr, true}; }
  bool is_computer() const { return level != nullptr || is_bot; }
};

struct Tally {
  std::string name;
  int won = 0;
  int tied = 0;
  int played = 0;

  int lost() const { return played - won - tied; }

  friend bool operator==(const Tally&, const Tally&) = default;
};

class Session {
 public:
  // All that it takes to go on later.
  struct Snapshot {
    Seat rival;
    Player host_side = Player::first;
    Game game;
    std::vector<Column> undone;  // The next move to redo is at the back.
    std::vector<Tally> earlier;  // Without the game in hand. The first is the host's.
    int games_started = 0;
    int opening = 0;
  };

  // The host plays in every game. Names are shown as they are given: see clean_name().
  Session(Shape shape, std::string host, std::uint64_t seed);

  // Throws an Error if there is no host, or if the opening or the undone moves do not fit the game.
  Session(Snapshot snapshot, std::uint64_t seed);
  Snapshot snapshot() const;

  const std::string& host() const { return host_.name; }
  Player host_side() const { return host_side_; }
  int games_started() const { return games_started_; }
  const Game& game() const { return game_; }
  int opening() const { return opening_; }  // So many of its moves were given.
  const Seat& rival() const { return rival_; }
  const Seat& seat(Player player) const { return player == host_side_ ? host_ : rival_; }
  const Seat& to_move() const { return seat(game_.to_move()); }
  bool computer_to_move() const { return !game_.over() && to_move().is_computer(); }

  // For the computer's next move. It depends on the session's seed, the game's number and the ply.
  std::uint64_t move_seed() const;

  // Each keeps the person's tally, and throws an Error if the name is someone else's. A guest who
  // takes the name of an earlier one is that person, and their tallies become one.
  void rename_host(const std::string& name);
  void rename_guest(const std::string& name);

  // Puts the game in hand away, and starts another on the same board, or from a given position.
  void start_game(Seat rival, Player host_side);
  void start_game(Seat rival, Player host_side, const Game& start);

  // Starts another game between the same seats, from the first `count` moves of the one in hand.
  // Throws an Error unless a move was played there.
  void retry_from(int count);

  // For whoever is to move. An illegal move throws an Error and changes nothing.
  Cell play(Column column);

  // Back to the last turn of a person, and forward again to the next. False if there is none.
  bool undo();
  bool redo();
  bool can_undo() const;
  bool can_redo() const { return !undone_.empty(); }

  // The host's first, then those of the other people who finished a game, in order of arrival.
  std::vector<Tally> tallies() const;

 private:
  // With every undone move played again.
  Game furthest() const;
  void count_game(std::vector<Tally>& tallies) const;

  Seat host_;
  Seat rival_ = Seat::computer(levels().front());
  Player host_side_ = Player::first;
  Game game_;
  std::vector<Column> undone_;
  std::vector<Tally> earlier_;
  std::uint64_t seed_;
  int games_started_ = 0;
  int opening_ = 0;
};

}  // namespace connectk::play
