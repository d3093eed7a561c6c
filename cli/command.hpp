// What a subcommand is: its help, its options and the function that runs it. The file
// commands/NAME.cpp defines `extern Command NAME_command()`, and the build lists it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace connectk::cli {

class Arguments;

enum class Status : std::uint8_t { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

struct Option {
  std::string_view name;   // Without dashes. One letter makes a short option.
  std::string_view value;  // The value's name in the help; empty for a switch.
  std::string_view help;
};

struct Operands {
  static constexpr int any_number = -1;

  std::string_view usage;  // Such as "[POSITION...]".
  int least = 0;
  int most = 0;
};

// The help lists commands in this order.
enum class Topic : std::uint8_t { playing, solving, tournaments, bots, research };

struct Command {
  std::string_view name;
  Topic topic;
  std::string_view summary;  // One line, for the list of commands.
  std::string_view details;
  Operands operands;
  std::vector<Option> options;
  std::vector<std::string_view> examples;  // At least one, without the leading "connectk ".
  Status (*run)(const Arguments&) = nullptr;
};

inline constexpr Option board_option{"board", "WxH", "columns x rows (default 7x6)"};
inline constexpr Option k_option{"k", "K", "discs in a row that win (default 4)"};
inline constexpr Option boards_option{"board", "WxH",
                                      "columns x rows (default 7x6), or ranges such as 4..6x4..5"};
inline constexpr Option ks_option{"k", "K",
                                  "discs in a row that win (default 4), or a range such as 3..5"};
inline constexpr Option json_option{"json", "", "print one JSON object a line, and nothing else"};

// In the order of the help.
std::vector<Command> all_commands();

}  // namespace connectk::cli
