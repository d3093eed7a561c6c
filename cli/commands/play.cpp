// connectk play: a game against the computer or another person.
#include <unistd.h>

#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "core/quantities.hpp"
#include "play/messages.hpp"
#include "play/terminal/conversation.hpp"
#include "play/terminal/full_screen.hpp"
#include "play/terminal/prompts.hpp"

namespace connectk::cli {
namespace {

void print_now(std::string_view line) {
  print_line(line);
  flush_output();
}

// The terminal is itself again when this returns.
std::vector<play::Tally> play_in_terminal(Shape shape, std::uint64_t seed,
                                          const std::stop_token& stop) {
  std::unique_ptr<play::FrontEnd> front_end = play::make_full_screen(stop);
  if (!front_end) front_end = play::make_prompts(STDIN_FILENO, print_now, stop);
  return play::converse(*front_end, shape, seed);
}

Status run(const Arguments& arguments) {
  const Shape shape = arguments.shape();
  const std::uint64_t seed = arguments.parsed("seed", parse_seed).value_or(std::random_device()());
  const Interrupt interrupt;
  const std::vector<play::Tally> tallies = play_in_terminal(shape, seed, interrupt.token());
  for (const play::Tally& tally : tallies) print_line(play::tally_message(tally));
  print_now(fmt::format("Thanks for playing, {}!", tallies.front().name));
  return interrupt.happened() ? Status::interrupted : Status::done;
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "play against the computer or another person",
      .details =
          "Asks your name, explains the rules, and lets you choose an opponent and who goes first "
          "before each game. Click a column, type its number, or use the arrow keys and Enter. "
          "u takes a move back, r plays it again, h gives a hint and q quits with the tally.\n"
          "Through a pipe it asks one question a line.",
      .options = {{"terminal", "", "play in the terminal"},
                  board_option,
                  k_option,
                  {"seed", "N", "make the computer's chance moves repeatable"}},
      .examples = {"play", "play --terminal --board 9x7 -k 5"},
      .run = run,
  };
}

}  // namespace connectk::cli
