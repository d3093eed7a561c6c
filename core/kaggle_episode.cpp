#include "core/kaggle_episode.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <connectk/error.hpp>

#include "core/board_array.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

// A value may be nested to any depth, so none is ever copied or written out: both recurse.
using Json = nlohmann::json;

constexpr int most_brackets = 1'000'000;  // Each takes about 100 bytes once it is parsed.
constexpr int most_wrappers = 4;

const Json no_value;

const Json& member(const Json& object, const char* key) {
  return object.contains(key) ? object[key] : no_value;
}

const Json& of_player(const Json& pair, Player player) {
  return pair.is_array() && pair.size() == 2 ? pair[index_of(player)] : no_value;
}

std::string string_in(const Json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

// 3.0 is whole too, as a data frame writes it.
std::optional<std::int64_t> whole_number_in(const Json& value, double most = 1e9) {
  if (!value.is_number()) return std::nullopt;
  const double number = value.get<double>();
  if (std::abs(number) > most || number != std::floor(number)) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

Json parse_document(std::string_view text) {
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > most_brackets) {
    throw Error(fmt::format("the JSON has over {} lists and objects", with_commas(most_brackets)));
  }
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!value.is_discarded()) return value;
  throw Error(
      "this Kaggle episode is cut short, or is not JSON in UTF-8; download it again, or save "
      "env.toJSON() with json.dump");
}

Shape episode_shape(const Json& episode) {
  const Json& configuration = member(episode, "configuration");
  const std::string name = string_in(member(episode, "name"));
  if (name != "connectx" && !configuration.contains("inarow")) {
    throw Error(name.empty()
                    ? "the episode has no 'configuration' with its columns, rows and inarow"
                    : fmt::format("this is a Kaggle episode of {}, not of ConnectX", quoted(name)));
  }
  const auto setting = [&](const char* key, int usual) {
    if (!configuration.contains(key)) return usual;
    const std::optional<std::int64_t> number = whole_number_in(configuration[key]);
    if (!number) throw Error(quoted(key) + " must be a whole number, up to 1,000,000,000");
    return static_cast<int>(*number);
  };
  const Shape usual;
  return {setting("columns", usual.width()), setting("rows", usual.height()),
          setting("inarow", usual.k())};
}

std::string team_name(const Json& episode, Player player) {
  const Json& info = member(episode, "info");
  std::string name = string_in(of_player(member(info, "TeamNames"), player));
  if (name.empty()) name = string_in(member(of_player(member(info, "Agents"), player), "Name"));
  return name.empty() ? std::string(unnamed_players[index_of(player)]) : revealed(name);
}

Reason fault_in(const Json& status) {
  const std::string word = lower_case(string_in(status));
  if (word == "timeout") return Reason::time;
  if (word == "error") return Reason::crash;
  return word.starts_with("invalid") ? Reason::illegal : Reason::none;
}

// Plays an episode's steps, and holds each against the board that it shows.
class EpisodeReplay {
 public:
  explicit EpisodeReplay(const Json& episode) : episode_(episode), game_(episode_shape(episode)) {}

  SavedGame run() {
    const Json& steps = member(episode_, "steps");
    if (!steps.is_array() || steps.empty()) throw Error("the episode has no steps");
    for (std::size_t index = 0; index < steps.size(); ++index) {
      try {
        take_step(steps[index], index == 0, index + 1 == steps.size());
      } catch (const Error& error) {
        throw error.at(fmt::format("step {} of the episode", index));
      }
    }
    if (!failed_) {
      record_.result = game_.result();
      record_.reason = reason_of(game_);
      check_rewards(steps.back());
    }
    const Json& id = member(member(episode_, "info"), "EpisodeId");
    record_.id = std::max<std::int64_t>(whole_number_in(id, 1e15).value_or(0), 0);
    record_.first = team_name(episode_, Player::first);
    record_.second = team_name(episode_, Player::second);
    record_.moves = {game_.moves().begin(), game_.moves().end()};
    return {game_.shape(), record_};
  }

 private:
  void take_step(const Json& step, bool is_first, bool is_last) {
    if (!of_player(step, Player::first).is_object() ||
        !of_player(step, Player::second).is_object()) {
      throw Error("expected a list of two agents' states");
    }
    const Json& board = member(member(step[0], "observation"), "board");
    if (!game_.over() && !failed_) {
      // Where only the episode's own statuses tell of a fault, it was made in the last step.
      take_faults(step, is_last && shows_game(board) ? member(episode_, "statuses") : no_value);
      if (!failed_ && !is_first) play(member(of_player(step, game_.to_move()), "action"));
    }
    if (shows_game(board)) return;
    if (std::ssize(board) != game_.shape().cells()) {
      throw Error(fmt::format("the board has {}, but the configuration says {}",
                              counted(std::ssize(board), "cell"), describe(game_.shape())));
    }
    throw Error(is_first ? "the board is not empty, so the game's first moves are missing"
                         : "the board is not the one that the actions so far lead to");
  }

  void take_faults(const Json& step, const Json& statuses) {
    for (const Player player : {Player::first, Player::second}) {
      const Json& state = of_player(step, player);
      Reason fault = fault_in(member(state, "status"));
      if (fault == Reason::none) fault = fault_in(of_player(statuses, player));
      if (fault == Reason::none) continue;
      if (std::exchange(failed_, true)) {
        record_ = {.detail = "both agents failed, so neither won"};
        return;
      }
      record_ = {.result = win_for(opponent(player)), .reason = fault};
      const std::optional<std::int64_t> action = whole_number_in(member(state, "action"));
      if (fault == Reason::illegal && action) {
        record_.detail = fmt::format("its action was {}, which is column {}", *action, *action + 1);
      }
    }
  }

  void play(const Json& action) {
    const std::optional<std::int64_t> index = whole_number_in(action);
    if (!index) throw Error("the agent on turn has no column for its action, and did not forfeit");
    game_.play(Column(static_cast<int>(*index)));
  }

  // An episode may have been stripped of its boards.
  bool shows_game(const Json& board) const {
    return board.empty() ||
           (board.is_array() &&
            std::ranges::equal(board, kaggle_board(game_), [](const Json& cell, int mark) {
              return whole_number_in(cell) == mark;
            }));
  }

  // Early episodes reward 1, 0.5 and 0, and later ones 1, 0 and -1, so only the order counts.
  void check_rewards(const Json& last_step) const {
    const Json& first = member(last_step[0], "reward");
    const Json& second = member(last_step[1], "reward");
    if (!first.is_number() || !second.is_number() || first == second) return;
    if (game_.winner() == (first > second ? Player::first : Player::second)) return;
    throw Error(
        fmt::format("the episode's rewards name a winner who has no {} in a row on its last board",
                    game_.shape().k()));
  }

  const Json& episode_;
  Game game_;
  GameRecord record_;
  bool failed_ = false;
};

// Kaggle's service answers {"result": {"replay": "..."}} or {"replay": "..."}, with the episode in
// a string. Its player keeps one under "environment".
void collect_episodes(const Json& value, int wrappers, std::vector<SavedGame>& games) {
  if (value.contains("steps")) {
    games.push_back(EpisodeReplay(value).run());
  } else if (wrappers == most_wrappers) {
    return;
  } else if (value.is_structured()) {
    for (const Json& part : value) collect_episodes(part, wrappers + 1, games);
  } else if (value.is_string() && resembles_episode(value.get_ref<const std::string&>())) {
    collect_episodes(parse_document(value.get_ref<const std::string&>()), wrappers + 1, games);
  }
}

}  // namespace

bool resembles_episode(std::string_view text) {
  constexpr std::string_view key = "steps";
  constexpr std::string_view padding = " \t\r\n\"':\\nrt";  // In a string, a line ends with \n.
  for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    std::size_t next = at + key.size();
    const auto comes_next = [&](char bracket) {
      next = text.find_first_not_of(padding, next);
      if (next == std::string_view::npos) return false;
      return text[next++] == bracket;
    };
    if (std::ranges::all_of(std::string_view("[[{"), comes_next)) return true;
  }
  return false;
}

std::vector<SavedGame> parse_episodes(std::string_view text) {
  std::vector<SavedGame> games;
  collect_episodes(parse_document(text), 0, games);
  if (games.empty()) throw Error("the JSON holds no whole episode; save the episode by itself");
  return games;
}

}  // namespace connectk
