// connectk review: a game's mistakes, each with a better move and a reason.
#include "analysis/review.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <set>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/remedies.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "cli/output/review_text.hpp"
#include "core/game_file.hpp"
#include "tournament/formats/ladder.hpp"
#include "tournament/run/log_reader.hpp"
#include "tournament/run/results_folder.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr std::chrono::nanoseconds default_time = std::chrono::seconds(10);

// The games of a file that were asked for.
class Selection {
 public:
  explicit Selection(const Arguments& arguments)
      : ids_(arguments.parsed("game", parse_ids).value_or(std::vector<Range>())),
        player_(arguments.text("player")),
        loser_(arguments.text("lost-by")) {}

  bool takes(const GameRecord& record) {
    names_.insert({record.first, record.second});
    lowest_ = std::min(lowest_, record.id);
    highest_ = std::max(highest_, record.id);
    const auto has_id = [&](Range ids) { return ids.first <= record.id && record.id <= ids.last; };
    const bool lost = (record.result == Result::first_wins && loser_ == record.second) ||
                      (record.result == Result::second_wins && loser_ == record.first);
    return (ids_.empty() || std::ranges::any_of(ids_, has_id)) && (!loser_ || lost) &&
           (!player_ || player_ == record.first || player_ == record.second);
  }

  Error why_none() const {
    if (names_.empty()) return Error("it holds no game");
    for (const std::optional<std::string>& name : {player_, loser_}) {
      if (!name || names_.contains(*name)) continue;
      std::vector<std::string> known;
      known.reserve(names_.size());
      for (const std::string& each : names_) known.push_back(printable(each));
      return Error(
          unknown_word("player", *name, std::vector<std::string_view>(known.begin(), known.end())));
    }
    return Error(fmt::format("none of its games, which have the ids {}..{}, is as asked for",
                             lowest_, highest_));
  }

 private:
  static std::vector<Range> parse_ids(std::string_view text) {
    std::vector<Range> ids;
    for (const std::string_view part : split(text, ',')) {
      ids.push_back(parse_range(part, 0, std::numeric_limits<int>::max()));
    }
    return ids;
  }

  std::vector<Range> ids_;
  std::optional<std::string> player_;
  std::optional<std::string> loser_;
  std::set<std::string> names_;
  std::int64_t lowest_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t highest_ = 0;
};

// A ladder's record has the name that an agent had then, which a later version may have taken over.
class LadderNames {
 public:
  explicit LadderNames(const std::filesystem::path& file) {
    if (file.filename() != games_file_name) return;
    const std::optional<GamesHeader> event = last_header(file.parent_path());
    if (!event || !event->event.contains(ladder_steps_key)) return;
    roster_.emplace(*event, make_schedule(read_rules(*event))->games());
    players_ = event->players;
  }

  // To the names in the standings, such as "bot@1".
  void rename(GameRecord& record) const {
    if (!roster_) return;
    const auto [first, second] = roster_->seats_of(record);
    record.first = players_[first].name;
    record.second = players_[second].name;
  }

 private:
  std::optional<Roster> roster_;
  std::vector<PlayerRecord> players_;
};

// Reviews games one after another, and prints each as it is done.
class Reviews {
 public:
  Reviews(const Arguments& arguments, std::stop_token stop)
      : json_(arguments.has("json")),
        limits_{arguments.parsed("time-limit", parse_duration).value_or(default_time),
                std::move(stop)},
        coach_(solver_options(arguments)) {}

  void add(const SavedGame& saved) {
    const analysis::Review review = analysis::review(
        coach_, saved.replay(), limits_, {saved.record.opening_plies, saved.record.result});
    print(json_ ? review_json(saved, review) + '\n'
                : (count_ > 0 ? "\n\n" : "") + review_text(saved, review));
    flush_output();
    ++count_;
    if (!review.complete) ++incomplete_;
  }

  void refuse(const Error& error) {
    report(with_flags(error));
    refused_ = true;
  }

  bool is_silent() const { return count_ == 0 && !refused_; }

  Status finish() const {
    if (limits_.stop.stop_requested()) return Status::interrupted;
    if (incomplete_ > 0) {
      report(fmt::format(
          "{} not wholly proven in time, so mistakes may be missing; raise --time-limit",
          count_ == 1 ? "the game was" : fmt::format("{} of {} games", incomplete_, count_)));
    }
    return refused_ ? Status::bad_input : Status::done;
  }

 private:
  bool json_;
  MoveLimits limits_;
  analysis::Coach coach_;
  std::int64_t count_ = 0;
  std::int64_t incomplete_ = 0;
  bool refused_ = false;
};

SavedGame game_of_moves(const std::string& text, std::int64_t id, const Arguments& arguments) {
  const Game game =
      read_entry(text, {arguments.shape(), arguments.first_column(), Values::never}).game;
  if (!game.setup().empty())
    throw Error("a board does not tell its moves; give the columns played");
  return {game.shape(),
          {.id = id,
           .first = std::string(unnamed_players[0]),
           .second = std::string(unnamed_players[1]),
           .moves = {game.moves().begin(), game.moves().end()},
           .result = game.result(),
           .reason = reason_of(game)}};
}

void review_moves(const Arguments& arguments, Reviews& reviews, const Interrupt& interrupt) {
  std::vector<std::string> texts = arguments.operands();
  // "4 4 5 3" is one game, since a game of one move leaves nothing to review.
  const std::size_t longest_column = arguments.shape().width() > 9 ? 2 : 1;
  if (std::ranges::all_of(texts, [&](auto& text) { return text.size() <= longest_column; })) {
    texts = {fmt::format("{}", fmt::join(texts, " "))};
  }
  for (std::int64_t id = 0; const std::string& text : texts) {
    if (interrupt.happened()) return;
    std::optional<SavedGame> game;
    try {
      game = game_of_moves(text, ++id, arguments);
    } catch (const Error& error) {
      std::error_code ignored;
      const bool is_file = std::filesystem::exists(text, ignored);
      reviews.refuse((is_file ? Error("this is a file's name; put --file before it") : error)
                         .at("game " + quoted(text)));
    }
    if (game) reviews.add(*game);
  }
}

// A file brings its own board, which the options may repeat but not contradict.
void check_board(const Arguments& arguments, Shape shape, const std::string& name) {
  const bool other_k = arguments.has("k") && arguments.k_range().first != shape.k();
  const BoardSize size =
      arguments.parsed("board", parse_board).value_or(BoardSize{shape.width(), shape.height()});
  if (other_k || size.width != shape.width() || size.height != shape.height()) {
    throw Error(
        fmt::format("{} has a game on {}; leave out --board and -k", name, describe(shape)));
  }
}

void review_file(const Arguments& arguments, Reviews& reviews, const Interrupt& interrupt) {
  std::filesystem::path path = arguments.text("file").value_or("-");
  if (std::error_code ignored; is_directory(path, ignored)) path /= games_file_name;
  GameFileReader file(path.string(), interrupt.token());
  const LadderNames ladder(path);
  Selection selection(arguments);
  while (!interrupt.happened()) {
    std::optional<SavedGame> game;
    try {
      game = file.next();
      if (game) ladder.rename(game->record);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      if (!interrupt.happened()) reviews.refuse(error);
      continue;
    }
    if (!game && reviews.is_silent() && !interrupt.happened()) {
      throw selection.why_none().at(file.name());
    }
    if (!game) return;
    check_board(arguments, game->shape, file.name());
    if (selection.takes(game->record)) reviews.add(*game);
  }
}

Status run(const Arguments& arguments) {
  const bool from_file = arguments.operands().empty();
  for (const std::string_view name : {"file", "game", "player", "lost-by"}) {
    if (from_file || !arguments.has(name)) continue;
    throw Error(flag_of(name) + " is for a file of games; give that or moves, not both");
  }
  if (from_file && arguments.has("zero-based")) {
    throw Error("--zero-based is for moves that are given as arguments; a file needs no such help");
  }
  if (from_file && !arguments.has("file") && input_is_terminal()) {
    throw Error("give a game's moves, such as 4455667, or a file of games with --file");
  }
  const Interrupt interrupt;
  Reviews reviews(arguments, interrupt.token());
  (from_file ? review_file : review_moves)(arguments, reviews, interrupt);
  return reviews.finish();
}

}  // namespace

extern Command review_command() {
  return {
      .name = "review",
      .topic = Topic::playing,
      .summary = "show a game's mistakes, each with a better move and a reason",
      .details =
          "A mistake is a move that is proven to have thrown away a win or a draw. MOVES are the "
          "columns played, counted from 1, as in 4455667. A file is a saved game, a tournament's "
          "games.jsonl or its folder, or a Kaggle episode, and brings its own board and k. Without "
          "either, such a file is read from standard input. The moves of a given opening are not "
          "judged.",
      .operands = {"[MOVES...]", 0, Operands::any_number},
      .options = {{"file", "F", "read the games from a file, or from standard input with -"},
                  {"game", "IDS", "only the games with these ids, such as 7 or 1..4,9"},
                  {"player", "NAME", "only this player's games"},
                  {"lost-by", "NAME", "only the games that this player lost"},
                  board_option,
                  k_option,
                  {"zero-based", "", "MOVES count columns from 0"},
                  {"time-limit", "T", "the most time for a game (default 10s)"},
                  threads_option,
                  memory_option,
                  book_option,
                  no_book_option,
                  json_option},
      .examples = {"review 4455667", "review --file episode.json",
                   "review --file results/demo/games.jsonl --lost-by greedy --game 1..20"},
      .run = run,
  };
}

}  // namespace connectk::cli
