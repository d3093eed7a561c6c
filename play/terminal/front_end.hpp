// How the conversation reaches a person: on a full screen or by plain prompts. The conversation
// owns the words and the order; a front end owns the keys and the drawing. Any call that waits
// throws Quit when the person quits, the input ends or a stop is requested.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "play/session/messages.hpp"
#include "play/session/session.hpp"

namespace connectk::play {

struct Quit {};

struct Menu {
  struct Item {
    std::string label;
    std::string note;
  };

  std::string question;
  std::vector<Item> items;  // At most nine.
  int default_item = 0;     // What Enter alone picks.
};

struct Request {
  enum class Kind : std::uint8_t { drop, undo, redo, hint, values, review, rules, again, unclear };

  Kind kind = Kind::unclear;
  Column column;  // For a drop. It may be full or off the board.
};

// What a move is worth to the player who is to make it.
struct ColumnValue {
  Column column;
  std::string words;  // "win in 5".
  std::string sign;   // "+5", in three characters at most.
  bool best = false;
};

// Text that may be longer than the window. A line that fits keeps its spaces.
struct Notice {
  std::string heading;
  std::vector<std::string> lines;
  std::vector<Diagram> diagrams{};
};

using Work = std::function<void(const std::stop_token&)>;

class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  // Whom the front end's own remarks are for.
  virtual void address(const std::string& name) = 0;

  // Returns what was typed, not yet cleaned.
  virtual std::string ask_name(const std::string& question) = 0;
  virtual int choose(const Menu& menu) = 0;
  virtual void explain(const Rules& rules) = 0;
  virtual void tell(const Notice& notice) = 0;

  // The calls below need a board on show. show_drop() adds the game's last checker to it.
  virtual void show_board(const Session& session) = 0;
  virtual void show_drop(const Session& session) = 0;
  virtual void point_at(Column column) = 0;
  virtual void show_values(const std::vector<ColumnValue>& values) = 0;  // Until the board changes.

  // Once the game is over, the message asks whether to play again.
  virtual Request ask(const Session& session, const std::string& message) = 0;
  virtual void wait_for(const std::string& message, const Work& work) = 0;
};

}  // namespace connectk::play
