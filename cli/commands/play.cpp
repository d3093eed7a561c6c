// connectk play: a game against the computer or another person.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <thread>
#include <vector>

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "core/notation/position_reader.hpp"
#include "play/api/api.hpp"
#include "play/http/browser.hpp"
#include "play/http/server.hpp"
#include "play/session/messages.hpp"
#include "play/terminal/conversation.hpp"
#include "play/terminal/full_screen.hpp"
#include "play/terminal/prompts.hpp"
#include "util/quantities.hpp"

namespace connectk::cli {
namespace {

void print_now(std::string_view line) {
  print_line(line);
  flush_output();
}

void print_tallies(const std::vector<play::Tally>& tallies) {
  if (tallies.empty()) return;
  for (const play::Tally& tally : tallies) print_line(play::tally_message(tally));
  print_now(play::farewell_message(tallies.front().name));
}

// The terminal is itself again when this returns.
std::vector<play::Tally> play_in_terminal(const play::Offer& offer, std::uint64_t seed,
                                          const std::stop_token& stop) {
  std::unique_ptr<play::FrontEnd> front_end = play::make_full_screen(stop);
  if (!front_end) front_end = play::make_prompts(print_now, stop);
  return play::converse(*front_end, offer, seed);
}

std::vector<play::Tally> play_in_browser(const play::Offer& offer, std::uint64_t seed,
                                         std::optional<int> port, bool open,
                                         const std::stop_token& stop) {
  const auto announce = [open](const std::string& address) {
    print_now(fmt::format("Play at {} (Ctrl-C stops the server)", address));
    if (open && !play::open_browser(address)) {
      report("found no browser to start; open that address in one, or play with --terminal");
    }
  };
  play::Api api({.offer = offer, .seed = seed, .on_leave = print_tallies});
  play::serve(api, {.port = port, .on_note = report, .on_ready = announce}, stop);
  if (output_is_terminal()) print_line();  // After the ^C.
  return api.tallies();
}

void announce_no_display(const std::stop_token& stop) {
  report("there is no display, so the game is in the terminal; --no-open serves the page anyway");
  if (!input_is_terminal() || !output_is_terminal()) return;
  // The game is about to cover the message.
  for (int tenths = 0; tenths < 15 && !stop.stop_requested(); ++tenths) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

play::Offer offer_of(const Arguments& arguments) {
  const Shape shape = arguments.shape();
  const auto position = [&](std::string_view text) {
    Game game = read_whole_text(std::string(text), shape, arguments.first_column());
    if (game.over()) throw Error("that game is over; give a position with a move left to make");
    return game;
  };
  const auto move_time = arguments.parsed("move-time", parse_duration);
  if (move_time && !arguments.has("opponent")) {
    throw Error("--move-time is for the bot that --opponent names; the levels keep their own time");
  }
  const auto bot = [&](std::string_view text) {
    return std::make_shared<play::OwnBot>(text, move_time);
  };
  return {.start = arguments.parsed("from", position).value_or(Game(shape)),
          .bot = arguments.parsed("opponent", bot).value_or(nullptr),
          .asked = arguments.has("board") || arguments.has("k") || arguments.has("from") ||
                   arguments.has("opponent")};
}

Status run(const Arguments& arguments) {
  arguments.refuse_together("terminal", "port");
  arguments.refuse_together("terminal", "no-open");
  const play::Offer offer = offer_of(arguments);
  const std::uint64_t seed = arguments.parsed("seed", parse_seed).value_or(std::random_device()());
  const std::optional<int> port = arguments.integer("port", 0, 65535);
  const bool open = !arguments.has("no-open");

  const Interrupt interrupt;
  const std::stop_token stop = interrupt.token();
  try {
    if (offer.bot) offer.bot->load(offer.start.shape(), stop);
  } catch (const Error&) {
    if (!interrupt.happened()) throw;
  }
  if (interrupt.happened()) return Status::interrupted;
  if (arguments.has("terminal") || (open && !play::has_display())) {
    if (!arguments.has("terminal")) announce_no_display(stop);
    print_tallies(play_in_terminal(offer, seed, stop));
  } else {
    print_tallies(play_in_browser(offer, seed, port, open, stop));
  }
  if (offer.bot) std::ranges::for_each(offer.bot->warnings(), report);
  return interrupt.happened() ? Status::interrupted : Status::done;
}

}  // namespace

extern Command play_command() {
  return {
      .name = "play",
      .topic = Topic::playing,
      .summary = "play against the computer or another person",
      .details =
          "Opens the game in your browser, with a coach, a review of each game and an analysis "
          "board. The page is served to this machine alone. The game and the tally are kept, so "
          "they go on when you start it again.\n"
          "With --terminal, or with no display, the game is in the terminal. Click a column, type "
          "its number, or use the arrow keys and Enter. u takes a move back, r plays it again, h "
          "gives a hint, v shows the columns' values or reviews a finished game, and q quits with "
          "the tally. Through a pipe it asks one question a line.",
      .options = {{"terminal", "", "play in the terminal"},
                  {"port", "N", "serve on this port; 0 is any free one (default 4453)"},
                  {"no-open", "", "serve the page, even with no display, but open no browser"},
                  {"opponent", "AGENT", "play this agent, such as my_bot.py or mcts:playouts=500"},
                  {"move-time", "T", "its time for a move (default: 800ms, or Kaggle's clock)"},
                  {"from", "POSITION", "start each game from this position, such as 4453"},
                  board_option,
                  k_option,
                  {"zero-based", "", "the position counts columns from 0"},
                  {"seed", "N", "make the computer's chance moves repeatable"}},
      .examples = {"play", "play --no-open --port 8080", "play --terminal --board 9x7 -k 5",
                   "play --opponent my_bot.py --from 4453"},
      .run = run,
  };
}

}  // namespace connectk::cli
