#include "analysis/review_text.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include <fmt/core.h>

#include "agents/search/parity.hpp"
#include "analysis/game_analysis.hpp"
#include "util/text.hpp"

namespace connectk::analysis {
namespace {

struct ReasonWords {
  std::string_view name;
  std::string_view title;
};

// In the order of MistakeReason.
constexpr auto reason_words = std::to_array<ReasonWords>({
    {"missed_win", "A missed win"},
    {"unblocked_threat", "A threat left open"},
    {"under_winning_cell", "Under a winning cell"},
    {"double_threat", "A double threat allowed"},
    {"forced_line", "A forced line"},
    {"threat_sequence", "A run of threats allowed"},
    {"stacked_threats", "Stacked threats allowed"},
    {"trap", "A trap allowed"},
    {"zugzwang", "Running out of moves"},
    {"unstoppable_line", "An unstoppable line allowed"},
    {"missed_double_threat", "A double threat missed"},
    {"missed_threat_sequence", "A run of threats missed"},
    {"missed_stacked_threats", "Stacked threats missed"},
    {"missed_trap", "A trap missed"},
    {"missed_zugzwang", "A waiting game missed"},
    {"missed_unstoppable_line", "An unstoppable line missed"},
    {"spoiled_threat", "A threat given away"},
    {"follow_up", "An answer to every move"},
    {"lost_ending", "A lost ending"},
    {"missed_ending", "A won ending missed"},
});
static_assert(reason_words.size() == static_cast<std::size_t>(MistakeReason::missed_ending) + 1);

int move_number(const Mistake& mistake, const Game& game) {
  return game.ply() - static_cast<int>(game.moves().size()) + mistake.move + 1;
}

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

std::string place_of(Cell cell) {
  return fmt::format("column {}, row {}", cell.column + 1, cell.row + 1);
}

// The owner's among the steps: "column 3", or "columns 3, 4 and 2".
std::string own_columns(std::span<const Cell> steps) {
  std::string text = steps.size() > 2 ? "columns " : "column ";
  for (std::size_t n = 0; n < steps.size(); n += 2) {
    if (n > 0) text += n + 2 < steps.size() ? ", " : " and ";
    text += std::to_string(steps[n].column + 1);
  }
  return text;
}

// The sentences about one plan, whoever's it is.
class PlanWords {
 public:
  PlanWords(const Mistake& mistake, const Game& game)
      : plan_(mistake.plan),
        targets_(mistake.targets),
        builds_(std::ranges::count(mistake.cells, plan_.steps.front()) > 0),
        first_(plan_.steps.front().column + 1),
        owner_(colour_of(plan_.owner)),
        rival_(colour_of(opponent(plan_.owner))),
        last_move_(game.ply() + static_cast<int>(plan_.steps.size()) +
                   (plan_.owner == mistake.player ? 2 : 3)),
        k_(game.shape().k()),
        parity_(game.shape()) {}

  // It follows "let red" or "missed the chance to".
  std::string deed() const {
    switch (plan_.kind) {
      case Plan::Kind::double_threat:
        return fmt::format("play column {} and make two threats at once", first_);
      case Plan::Kind::threat_sequence:
        return fmt::format("make one threat after another, in {}", own_columns(plan_.steps));
      case Plan::Kind::stacked_threats:
        return fmt::format(
            "play column {} and {} two threats in column {}, one on top of the other", first_,
            builds_ ? "have" : "keep", targets_.front().column + 1);
      case Plan::Kind::trap:
        return trap();
      case Plan::Kind::zugzwang:
      case Plan::Kind::unstoppable_line:
        return fmt::format("play column {} and {}", first_, lines());
      case Plan::Kind::ending:
        return fmt::format("play column {} and force a win, by move {} at the latest", first_,
                           last_move_);
      case Plan::Kind::follow_up:
        break;
    }
    return fmt::format("play column {} and then answer every move on top of it{}", first_, pair());
  }

  // Whole sentences, each after a space.
  std::string consequence() const {
    const std::string rival = capitalised(std::string(rival_));
    const bool one = plan_.lines.size() == 1 || targets_.size() == 1;
    switch (plan_.kind) {
      case Plan::Kind::double_threat:
        return "";
      case Plan::Kind::threat_sequence:
        return fmt::format(" {} must block each time, and the last move makes two threats at once.",
                           rival);
      case Plan::Kind::stacked_threats:
        return fmt::format(" If {} blocks the lower one, {} wins on top.", rival_, owner_);
      case Plan::Kind::trap:
        return fmt::format(
            " Whatever {} answers, {} can force two threats at once; the board shows one way.",
            rival_, owner_);
      case Plan::Kind::zugzwang:
        return fmt::format(" {} cannot block {} in time. As the board fills, {}", rival,
                           one ? "it" : "both", running_out());
      case Plan::Kind::ending:
        return " The board shows one way that best play goes: in the end " + running_out();
      case Plan::Kind::unstoppable_line:
        return fmt::format(" {} cannot stop {} without losing to another threat.", rival,
                           one ? "it" : "both");
      case Plan::Kind::follow_up:
        break;
    }
    return fmt::format(" That gives {} the {} rows, and {} can never complete a line.", owner_,
                       odd_or_even(plan_.claimed.front()), rival_);
  }

  // The end of a sentence, and the rule of thumb if it applies.
  std::string running_out() const {
    const bool is_named = plan_.kind == Plan::Kind::ending && targets_.size() == 1;
    return fmt::format("{} runs out of safe moves, and must play right under {}.{}", rival_,
                       is_named
                           ? fmt::format("{}'s winning cell in {}", owner_, place_of(targets_[0]))
                           : fmt::format("a cell where {} wins", owner_),
                       rows());
  }

 private:
  std::string trap() const {
    std::string quiet =
        fmt::format("set a trap with column {}", plan_.steps[plan_.quiet_step].column + 1);
    if (plan_.quiet_step == 0) return quiet;
    return fmt::format("force a block with {}{}, and then {}",
                       plan_.quiet_step > 2 ? "each of " : "",
                       own_columns(std::span(plan_.steps).first(plan_.quiet_step)), quiet);
  }

  std::string lines() const {
    if (targets_.size() == 1) {
      return fmt::format("{} winning cell in {}", builds_ ? "get a" : "count on the",
                         place_of(targets_[0]));
    }
    if (plan_.lines.size() == 1) return "build a line " + course_of(plan_.lines[0]);
    return fmt::format("build two lines, one {} and one {}", course_of(plan_.lines[0]),
                       course_of(plan_.lines[1]));
  }

  std::string course_of(Line line) const {
    const int column = line.first.column + 1;
    if (line.direction == Direction::vertical) return fmt::format("up column {}", column);
    const std::string columns = fmt::format("from column {} to {}", column, column + k_ - 1);
    if (line.direction == Direction::horizontal) {
      return fmt::format("along row {} {}", line.first.row + 1, columns);
    }
    return fmt::format("that {} {}", line.direction == Direction::diagonal ? "rises" : "falls",
                       columns);
  }

  std::string pair() const {
    if (plan_.paired.empty()) return "";
    return fmt::format(", except that the next cells of columns {} and {} answer each other",
                       plan_.paired[0].column + 1, plan_.paired[1].column + 1);
  }

  // Said only where the rule of thumb and the proof agree.
  std::string rows() const {
    const auto is_owners = [&](Cell cell) {
      return (parity_.is_closers(cell.row) ? parity_.closer() : parity_.opener()) == plan_.owner;
    };
    if (!std::ranges::all_of(targets_, is_owners)) return "";
    const std::string_view kind = odd_or_even(targets_.front());
    const std::string where = targets_.size() == 1
                                  ? fmt::format("Row {} is {}", targets_[0].row + 1, kind)
                                  : fmt::format("The missing cells are in {} rows", kind);
    return fmt::format(" {}, and when only one column is left, its {} rows go to {}.", where, kind,
                       owner_);
  }

  const Plan& plan_;
  const std::vector<Cell>& targets_;
  bool builds_;  // The first step is part of the lines.
  int first_;
  std::string_view owner_;
  std::string_view rival_;
  int last_move_;  // Of an ending.
  int k_;
  Parity parity_;
};

std::string what_went_wrong(const Mistake& mistake, const Game& game) {
  const std::string_view rival = colour_of(opponent(mistake.player));
  switch (mistake.reason) {
    case MistakeReason::missed_win:
      return fmt::format("missed {} in a row.", game.shape().k());
    case MistakeReason::unblocked_threat:
      return fmt::format("did not block {}'s line in column {}.", rival,
                         mistake.targets.front().column + 1);
    case MistakeReason::under_winning_cell:
      return fmt::format("let {} win on top of that checker.", rival);
    case MistakeReason::forced_line:
      if (mistake.after.bounds.outcome() != Outcome::loss) return "let the win slip.";
      return fmt::format("let {} force a win.", rival);
    default:
      break;
  }
  const PlanWords words(mistake, game);
  if (mistake.reason == MistakeReason::spoiled_threat) {
    return fmt::format(
        "played right under {}'s own winning cell in {}, so {} can block it. Left alone, it wins: "
        "as the board fills, {}",
        colour_of(mistake.player), place_of(mistake.targets.front()), rival, words.running_out());
  }
  if (mistake.plan.owner == mistake.player) {
    return fmt::format("missed the chance to {}.{}", words.deed(), words.consequence());
  }
  return fmt::format("let {} {}.{}", rival, words.deed(), words.consequence());
}

std::string_view what_was_better(const Mistake& mistake) {
  const Bounds bounds = mistake.before.bounds;
  if (mistake.reason == MistakeReason::missed_win) {
    return mistake.after.bounds.lower > Score(0) ? "wins at once, though the game is still won"
                                                 : "wins at once";
  }
  if (bounds.lower > Score(0)) return "keeps the win";
  if (bounds.upper < Score(0)) {
    return mistake.reason == MistakeReason::unblocked_threat
               ? "blocks it, though with best play the game was lost already"
               : "lasts longer, though with best play the game was lost already";
  }
  if (bounds.lower <= mistake.after.bounds.upper) return "blocks it";
  if (bounds.lower < Score(0)) return "lasts longer, and may hold";
  return bounds.outcome() ? "holds the tie" : "holds at least a tie";
}

std::string forfeit_words(Player loser, const Value& last) {
  const std::optional<Outcome> outcome = seen_by(loser, Player::first, last).bounds.outcome();
  const std::string_view colour = colour_of(loser);
  if (!outcome) return fmt::format("{} forfeited, and who was winning then is not proven.", colour);
  if (outcome == Outcome::loss)
    return fmt::format("{} forfeited a game that was lost with best play.", colour);
  return fmt::format("the forfeit decided the game: with best play, {} still had a {}.", colour,
                     outcome == Outcome::win ? "win" : "tie");
}

std::string board_summary(const Review& review, const Game& game) {
  if (review.deciding) {
    const Mistake& mistake = review.mistakes[*review.deciding];
    return fmt::format("the game turned on move {}, when {} played column {}.",
                       move_number(mistake, game), colour_of(mistake.player),
                       mistake.played.column + 1);
  }
  if (review.mistakes.empty() && review.complete) {
    return review.forfeited ? "no move was a mistake." : "no move changed the result.";
  }
  return fmt::format("the coach found {}.", counted(std::ssize(review.mistakes), "mistake"));
}

}  // namespace

std::string_view name_of(MistakeReason reason) {
  return reason_words[static_cast<int>(reason)].name;
}

std::string_view title_of(MistakeReason reason) {
  return reason_words[static_cast<int>(reason)].title;
}

std::string explain(const Mistake& mistake, const Game& game) {
  return fmt::format("With column {}, {} {} Column {} {}.", mistake.played.column + 1,
                     colour_of(mistake.player), what_went_wrong(mistake, game),
                     mistake.better.column + 1, what_was_better(mistake));
}

std::string summary_of(const Review& review, const Game& game) {
  std::string text = board_summary(review, game);
  if (review.forfeited)
    text += ' ' + capitalised(forfeit_words(*review.forfeited, review.values.back()));
  return review.complete ? text : text + " Some positions are not proven yet.";
}

std::vector<const Mistake*> moments_of(const Review& review) {
  std::vector<const Mistake*> moments;
  moments.reserve(review.mistakes.size() + review.remarks.size());
  for (const Mistake& mistake : review.mistakes) moments.push_back(&mistake);
  for (const Mistake& remark : review.remarks) moments.push_back(&remark);
  std::ranges::sort(moments, {}, &Mistake::move);
  return moments;
}

bool is_deciding(const Mistake& mistake, const Review& review) {
  return review.deciding && review.mistakes[*review.deciding].move == mistake.move;
}

std::string heading_of(const Mistake& mistake, const Game& game, std::string_view name) {
  return fmt::format("Move {}, {}: {}", move_number(mistake, game), name, title_of(mistake.reason));
}

Game before_mistake(Game game, const Mistake& mistake) {
  while (std::ssize(game.moves()) > mistake.move) game.undo();
  return game;
}

std::array<Alternative, 2> alternatives_of(const Mistake& mistake, const Game& game) {
  const Game before = before_mistake(game, mistake);
  std::vector<Column> line = mistake.line;
  line.insert(line.begin(), Column(mistake.played.column));
  return {
      {{fmt::format("played {}", mistake.played.column + 1), describe(mistake.after, before), line},
       {fmt::format("better {}", mistake.better.column + 1), describe(mistake.before, before),
        mistake.better_line}}};
}

}  // namespace connectk::analysis
