// connectk play: a game against the computer or another person.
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
std::vector<play::Tally> play_in_terminal(Shape shape, std::uint64_t seed,
                                          const std::stop_token& stop) {
  std::unique_ptr<play::FrontEnd> front_end = play::make_full_screen(stop);
  if (!front_end) front_end = play::make_prompts(print_now, stop);
  return play::converse(*front_end, shape, seed);
}

std::vector<play::Tally> play_in_browser(Shape shape, std::uint64_t seed, std::optional<int> port,
                                         bool open, const std::stop_token& stop) {
  const auto announce = [open](const std::string& address) {
    print_now(fmt::format("Play at {} (Ctrl-C stops the server)", address));
    if (open && !play::open_browser(address)) {
      report("found no browser to start; open that address in one, or play with --terminal");
    }
  };
  play::Api api({.shape = shape, .seed = seed, .on_leave = print_tallies});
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

Status run(const Arguments& arguments) {
  arguments.refuse_together("terminal", "port");
  arguments.refuse_together("terminal", "no-open");
  const Shape shape = arguments.shape();
  const std::uint64_t seed = arguments.parsed("seed", parse_seed).value_or(std::random_device()());
  const std::optional<int> port = arguments.integer("port", 0, 65535);
  const bool open = !arguments.has("no-open");

  const Interrupt interrupt;
  const std::stop_token stop = interrupt.token();
  if (arguments.has("terminal") || (open && !play::has_display())) {
    if (!arguments.has("terminal")) announce_no_display(stop);
    print_tallies(play_in_terminal(shape, seed, stop));
  } else {
    print_tallies(play_in_browser(shape, seed, port, open, stop));
  }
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
          "gives a hint and q quits with the tally. Through a pipe it asks one question a line.",
      .options = {{"terminal", "", "play in the terminal"},
                  {"port", "N", "serve on this port; 0 is any free one (default 4453)"},
                  {"no-open", "", "serve the page, even with no display, but open no browser"},
                  board_option,
                  k_option,
                  {"seed", "N", "make the computer's chance moves repeatable"}},
      .examples = {"play", "play --no-open --port 8080", "play --terminal --board 9x7 -k 5"},
      .run = run,
  };
}

}  // namespace connectk::cli
