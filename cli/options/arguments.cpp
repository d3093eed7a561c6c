#include "cli/options/arguments.hpp"

// Boost 1.74 would otherwise use std::unary_function, which libc++ has removed.
#define BOOST_NO_CXX98_FUNCTION_BASE

#include <fmt/core.h>
#include <boost/program_options.hpp>

#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe_options(const Command& command) {
  po::options_description description;
  for (const Option& option : command.options) {
    const std::string name = fmt::format("{}{}", option.name.size() == 1 ? "," : "", option.name);
    if (option.value.empty()) {
      description.add_options()(name.c_str(), "");
    } else {
      description.add_options()(name.c_str(), po::value<std::string>(), "");
    }
  }
  return description;
}

[[noreturn]] void refuse_unknown(const Command& command, std::string_view word) {
  std::vector<std::string_view> names{"help"};
  for (const Option& option : command.options) names.push_back(option.name);
  std::string_view typed = word.substr(0, word.find('='));
  while (typed.starts_with('-')) typed.remove_prefix(1);
  if (typed == "wrap") {
    throw Error("a game is played on a flat board; only 'connectk lines' takes --wrap");
  }
  const std::optional<std::string_view> nearest = nearest_word(typed, names);
  throw Error(fmt::format("unknown option {}; {} 'connectk {} --help'", quoted(word),
                          nearest ? fmt::format("did you mean {}? See", flag_of(*nearest)) : "see",
                          command.name));
}

std::vector<po::option> read_words(const Command& command, const std::vector<std::string>& words) {
  const po::options_description description = describe_options(command);
  // A guessed prefix would change its meaning when an option is added.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(style)
        .allow_unregistered()
        .run()
        .options;
  } catch (const po::error& error) {
    std::string message = error.what();
    // Program_options writes a short option with two dashes.
    if (const auto at = message.find("'--k'"); at != std::string::npos) message.erase(at + 1, 1);
    throw Error(fmt::format("{}; see 'connectk {} --help'", printable(message), command.name));
  }
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  const auto [usage, least, most] = command.operands;
  if (std::ssize(operands) < least) {
    throw Error(fmt::format("{} is missing; see 'connectk {} --help'", usage, command.name));
  }
  if (most != Operands::any_number && std::ssize(operands) > most) {
    throw Error(fmt::format("unexpected argument {}; see 'connectk {} --help'",
                            quoted(operands[most]), command.name));
  }
}

}  // namespace

std::string flag_of(std::string_view name) {
  return fmt::format("{}{}", name.size() == 1 ? "-" : "--", name);
}

std::filesystem::path parse_folder(std::string_view text) {
  if (text.empty()) throw Error("expected the name of a folder");
  return text;
}

Part parse_part(std::string_view text, int most_parts) {
  const std::vector<std::string_view> numbers = split(text, '/');
  if (numbers.size() != 2) throw Error("expected I/N, such as 2/8, not " + quoted(text));
  const auto count = static_cast<int>(parse_integer(numbers[1], 1, most_parts));
  return {static_cast<int>(parse_integer(numbers[0], 1, count)), count};
}

Arguments::Arguments(const Command& command, const std::vector<std::string>& words) {
  for (const po::option& option : read_words(command, words)) {
    std::string value = option.value.empty() ? "" : option.value.front();
    if (option.unregistered) refuse_unknown(command, option.original_tokens.front());
    if (option.string_key.empty()) {
      operands_.push_back(value);
      continue;
    }
    const std::string name = option.string_key.substr(option.string_key.find_first_not_of('-'));
    // Program_options leaves the sign of "-k=5" in the value.
    if (name.size() == 1 && value.starts_with('=')) value.erase(0, 1);
    if (value.starts_with("--")) {
      throw Error(fmt::format("{} needs a value before {}", flag_of(name), quoted(value)));
    }
    if (!values_.emplace(name, value).second) {
      throw Error(fmt::format("{} is given twice; keep one", flag_of(name)));
    }
  }
  check_operands(command, operands_);
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Arguments::integer(std::string_view name, int least, int most) const {
  return parsed(name, [&](std::string_view value) {
    return static_cast<int>(parse_integer(value, least, most));
  });
}

Shape Arguments::shape() const {
  constexpr Shape usual;
  const auto [width, height] =
      parsed("board", parse_board).value_or(BoardSize{usual.width(), usual.height()});
  return {width, height, integer("k", Shape::min_k, Shape::max_k).value_or(usual.k())};
}

BoardRange Arguments::board_range() const {
  constexpr Shape usual;
  return parsed("board", parse_board_range)
      .value_or(BoardRange{{usual.width(), usual.width()}, {usual.height(), usual.height()}});
}

Range Arguments::k_range() const {
  const auto parse = [](std::string_view value) {
    return parse_range(value, Shape::min_k, Shape::max_k);
  };
  return parsed("k", parse).value_or(Range{Shape().k(), Shape().k()});
}

std::optional<Form> Arguments::format() const {
  return parsed(format_option.name, [](std::string_view name) {
    return static_cast<Form>(find_word("format", name, form_names));
  });
}

std::vector<Shape> Arguments::shapes() const {
  constexpr std::int64_t most_boards = 10'000;
  const auto [widths, heights] = parsed("board", parse_playable_range).value_or(board_range());
  const Range ks = k_range();
  if (const std::int64_t count = widths.size() * heights.size() * ks.size(); count > most_boards) {
    throw Error(fmt::format("the ranges hold {} boards, and at most {} can be taken in one run",
                            with_commas(count), with_commas(most_boards)));
  }
  std::vector<Shape> shapes;
  for (int k = ks.first; k <= ks.last; ++k) {
    for (int width = widths.first; width <= widths.last; ++width) {
      for (int height = heights.first; height <= heights.last; ++height) {
        shapes.emplace_back(width, height, k);
      }
    }
  }
  return shapes;
}

bool Arguments::has_ranges() const {
  return contains(text("board").value_or("") + text("k").value_or(""), "..");
}

FirstColumn Arguments::first_column() const {
  return has("zero-based") ? FirstColumn::zero : FirstColumn::one;
}

void Arguments::refuse_together(std::string_view one, std::string_view other) const {
  if (has(one) && has(other)) {
    throw Error(
        fmt::format("{} and {} do not go together; keep one", flag_of(one), flag_of(other)));
  }
}

}  // namespace connectk::cli
