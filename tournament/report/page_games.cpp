#include "tournament/report/page_games.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/game_analysis.hpp"

namespace connectk {
namespace {

// Of all agents together, for each reason. Every agent has at least one.
constexpr std::size_t causes_shown = max_agents;
// Of the outputs that no agent's page needs.
constexpr std::size_t spare_output_bytes = std::size_t{1} << 20;

// Each text once, since a broken agent prints the same traceback in every game.
class Outputs {
 public:
  // Its place among the texts; nothing if there is no room for it.
  std::optional<std::size_t> add(std::string_view text, bool needed) {
    if (const auto found = places_.find(text); found != places_.end()) return found->second;
    if (!needed) {
      if (text.size() > room_) return std::nullopt;
      room_ -= text.size();
    }
    texts_.push_back(text);
    return places_[text] = texts_.size() - 1;
  }

  const std::vector<std::string_view>& texts() const { return texts_; }

 private:
  std::vector<std::string_view> texts_;
  std::map<std::string_view, std::size_t> places_;
  std::size_t room_ = spare_output_bytes;
};

JsonObject game_json(const GameRecord& record, Game game, int first, int second) {
  std::vector<int> columns;
  for (const Column column : record.moves) {
    game.play(column);
    columns.push_back(column.index());
  }
  std::vector<std::vector<int>> line;
  for (const Cell cell : game.winning_cells()) line.push_back({cell.column, cell.row});
  JsonObject object;
  object.add("id", record.id)
      .add("first", first)
      .add("second", second)
      .add("columns", columns)
      .add("opening", record.opening_plies)
      .add("result", word_for(record.result))
      .add("reason", word_for(record.reason))
      .add("line", line);
  if (!record.detail.empty()) object.add("detail", record.detail);
  if (record.thinking) {
    const auto& [red, black] = *record.thinking;
    object.add("thinking", std::vector{red.total.count(), black.total.count()});
  }
  return object;
}

char letter_for(std::optional<Outcome> for_first) {
  if (!for_first) return '?';
  if (*for_first == Outcome::draw) return 'd';
  return *for_first == Outcome::win ? 'f' : 's';
}

JsonObject analysis_json(const GameRecord& record, const analysis::Judgement& judgement) {
  const analysis::GameAnalysis game(judgement, record.opening_plies, record.result);
  std::string outlook;
  for (const Bounds value : game.values()) outlook += letter_for(value.outcome());
  std::vector<std::vector<int>> mistakes;
  const auto number_of = [&](int move) { return record.opening_plies + move + 1; };
  for (const int move : game.mistakes()) {
    mistakes.push_back({number_of(move)});
    if (const auto better = judgement.moves[move].better)
      mistakes.back().push_back(better->index());
  }
  std::vector<std::string_view> wasted;
  for (const Player seat : {Player::first, Player::second}) {
    wasted.emplace_back(game.lost_draw(seat) ? "draw" : "");
    if (game.threw_win(seat)) wasted.back() = "win";
  }
  JsonObject object;
  object.add("outlook", outlook).add("mistakes", mistakes).add("wasted", wasted);
  if (const auto deciding = game.deciding()) object.add("deciding", number_of(*deciding));
  return object;
}

// "win_in" and "loss_in" count the winner's own moves, where the score is proven.
JsonObject worst_move_json(const WorstMove& move, Shape shape) {
  const auto& [before, after, better] = move.verdict;
  const auto last_move = [&](Score score) { return score.last_move(player_at(move.ply), shape); };
  JsonObject object;
  object.add("game", move.game.id).add("move", move.ply + 1);
  if (before.lower == before.upper && before.lower > Score(0)) {
    object.add("win_in", (last_move(before.lower) - move.ply + 1) / 2);
  }
  if (after.lower == after.upper && after.upper < Score(0)) {
    object.add("loss_in", (last_move(after.upper) - move.ply) / 2);
  }
  return object;
}

}  // namespace

PageGames::PageGames(const PageSources& sources) : sources_(sources) {
  for (const GameRecord* record : sources.digest.sample()) games_.emplace(record->id, *record);
}

JsonObject PageGames::take_examples(int agent) {
  const GamesHeader& header = sources_.header;
  const std::size_t most = std::max<std::size_t>(causes_shown / header.players.size(), 1);
  std::vector<JsonObject> causes;
  for (const Reason reason : forfeit_reasons) {
    std::vector<const ForfeitCause*> found = sources_.digest.causes_of(agent, reason);
    if (found.size() > most) found.resize(most);
    for (const ForfeitCause* cause : found) {
      games_.try_emplace(cause->example.id, cause->example);
      examples_.insert(cause->example.id);
      causes.emplace_back().add("game", cause->example.id).add("games", cause->games);
    }
  }
  std::vector<JsonObject> worst;
  if (const std::optional<AccuracyReport>& accuracy = sources_.accuracy) {
    for (const WorstMove& move : accuracy->agents.at(header.players[agent].name).worst.moves()) {
      games_.try_emplace(move.game.id, abridged(move.game));
      worst.push_back(worst_move_json(move, header.shape));
    }
  }
  return JsonObject().add("causes", causes).add("worst", worst);
}

JsonObject PageGames::json(std::span<const int> places) const {
  const Shape shape = sources_.header.shape;
  const Game empty(shape);
  Outputs outputs;
  std::vector<JsonObject> games;
  for (const auto& [id, record] : games_) {
    // Not by the record's names, which a ladder may since have given to later versions.
    const GameSummary seats = sources_.results[id - 1];
    JsonObject& game =
        games.emplace_back(game_json(record, empty, places[seats.first], places[seats.second]));
    if (!record.output.empty()) {
      game.add("output", outputs.add(record.output, examples_.contains(id)));
    }
    if (sources_.accuracy) {
      game.add("analysis", analysis_json(record, sources_.judgements.find({record, shape})));
    }
  }
  return JsonObject().add("games", games).add("outputs", outputs.texts());
}

}  // namespace connectk
