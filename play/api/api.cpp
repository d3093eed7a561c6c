#include "play/api/api.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "play/api/board_json.hpp"
#include "play/api/coach_json.hpp"
#include "play/api/game_files.hpp"
#include "play/api/puzzle_json.hpp"
#include "play/api/typed_input.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

struct NoSuchRoute : std::exception {};

// The request was made against a state that has since changed.
struct Stale : std::exception {};

bool is_among(std::string_view route, std::initializer_list<std::string_view> routes) {
  return std::ranges::count(routes, route) > 0;
}

JsonObject error_json(std::string_view code, std::string_view message) {
  return JsonObject().add("error", message).add("code", code);
}

Reply reply_to_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::failure) return refusal(500, error.what());
    return {400, error_json("bad_request", error.what()).text()};
  } catch (const std::exception&) {
    return refusal(500, "the server could not finish that");
  }
}

std::int64_t revision_of(const Fields& request) {
  return request.long_number("revision", last_revision);
}

Session& session_of(State& state) {
  if (!state.session) throw Error("nobody is playing yet; give a name first");
  return *state.session;
}

Session& game_of(State& state) {
  if (state.playing() == nullptr) throw Error("there is no game yet; start one first");
  return session_of(state);
}

// A request can only choose the bot that was offered. It names none.
Seat read_rival(const Fields& request, const std::string& host, const Offer& offer) {
  if (request.flag("bot")) {
    if (!offer.bot) throw Error("no bot was named when connectk was started");
    return Seat::bot(offer.bot->name());
  }
  if (request.has("level")) {
    return Seat::computer(levels()[request.number("level", static_cast<int>(levels().size()) - 1)]);
  }
  Seat guest{name_or(request.text("guest"), same_name(host, "Guest") ? "Guest 2" : "Guest")};
  if (same_name(guest.name, host)) throw Error(name_taken_message(host));
  return guest;
}

Game read_start(const Fields& request, const State& state, const Offer& offer) {
  if (request.flag("from_offer")) return offer.start;
  return Game(request.has("shape") ? read_shape(request.object("shape")) : state.next_shape(offer));
}

void start_game(State& state, const Fields& request, const Offer& offer) {
  Session& session = session_of(state);
  session.start_game(read_rival(request, session.host(), offer), read_side(request, "host_side"),
                     read_start(request, state, offer));
  state.offering = false;
}

void move_person(Session& session, const Fields& request) {
  const Column column(request.number("column"));
  try {
    if (session.computer_to_move()) throw Error("it is the computer's turn");
    session.play(column);
  } catch (const Error& error) {
    throw Error(fmt::format("{}, {}.", addressee(session), error.what()));
  }
}

void give_names(State& state, const Fields& request, const ApiOptions& options) {
  const std::string name = name_or(request.text("name"), default_host_name);
  // The revision keeps one person's games from repeating those of the person before.
  if (!state.session) {
    state.session.emplace(options.offer.start.shape(), name, options.seed + state.revision);
  }
  state.left.reset();
  if (request.has("guest")) {
    state.session->rename_guest(name_or(request.text("guest"), state.session->rival().name));
  }
  state.session->rename_host(name);
}

void leave(State& state) {
  state.left = session_of(state);
  state.session.reset();
}

void come_back(State& state) {
  if (!state.left) throw Error("there is no game to go back to");
  state.session = std::exchange(state.left, std::nullopt);
}

analysis::Circumstances read_circumstances(const Fields& request, const Game& game) {
  const GameRecord record = read_record(request, game);
  return {record.opening_plies,
          is_forfeit(record.reason) ? std::optional(record.result) : std::nullopt};
}

// A job that changes nothing, and so has its reply as soon as it has run.
template <class Work>
Job query(Job::Kind kind, Work work) {
  return {kind, [work = std::move(work)](const std::stop_token& stop) {
            return Reply{.json = work(stop).text()};
          }};
}

}  // namespace

Reply refusal(int status, std::string_view message) {
  return {status, error_json(status < 500 ? "refused" : "failure", message).text()};
}

std::optional<Reply> refuse_size(std::string_view route, std::uint64_t body_size) {
  const std::size_t limit = route == "open" ? largest_upload : largest_body;
  if (body_size <= limit) return std::nullopt;
  return refusal(413, "the request is larger than " + format_size(limit));
}

Job::Result Job::run(const std::stop_token& stop) const {
  try {
    return work(stop);
  } catch (const std::exception&) {
    return reply_to_current_exception();
  }
}

Api::Api(ApiOptions options)
    : options_(std::move(options)),
      state_{.offering = options_.offer.asked},
      coach_(options_.coach ? analysis::Coach(*options_.coach) : analysis::Coach()) {}

void Api::restore(std::string_view text) {
  state_ = read_saved_state(Fields(text), options_.seed);
  last_by_computer_ = false;
  const Session* kept = state_.playing();
  state_.offering = options_.offer.asked && (kept == nullptr || !options_.offer.is_met_by(*kept));
}

Reply Api::post(std::string_view route, std::string_view body, const std::stop_token& stop) {
  const std::variant<Reply, Job> begun = begin(route, body);
  const Job* job = std::get_if<Job>(&begun);
  return job ? finish(job->run(stop)) : std::get<Reply>(begun);
}

std::variant<Reply, Job> Api::begin(std::string_view route, std::string_view body) {
  if (std::optional<Reply> refused = refuse_size(route, body.size())) return std::move(*refused);
  try {
    const Fields request(body);
    if (std::optional<Job> job = job_for(route, request)) return std::move(*job);
    return Reply{.json = answer(route, request).text()};
  } catch (const Stale&) {
    return stale();
  } catch (const NoSuchRoute&) {
    return refusal(404, "there is no request " + quoted(route));
  } catch (const std::exception&) {
    return reply_to_current_exception();
  }
}

Reply Api::finish(const Job::Result& result) {
  const auto* move = std::get_if<Job::Move>(&result);
  if (!move) return std::get<Reply>(result);
  if (move->revision != state_.revision) return stale();
  if (!move->column && move->fault.empty()) {
    return {503, error_json("busy", "the server is stopping").text()};
  }
  State next = state_;
  if (move->column) game_of(next).play(*move->column);
  commit(std::move(next), true, move->fault);
  return state();
}

std::vector<Tally> Api::tallies() const {
  return state_.session ? state_.session->tallies() : std::vector<Tally>();
}

std::optional<Job> Api::job_for(std::string_view route, const Fields& request) {
  using enum Job::Kind;
  if (route == "reply") return computer_move_job(request);
  if (route == "open") {
    return query(open,
                 [request](const auto& stop) { return open_games(request.text("text"), stop); });
  }
  if (route == "puzzle") {
    return query(puzzle,
                 [this, request](const auto& stop) { return puzzle_json(coach_, request, stop); });
  }
  if (route == "attempt") {
    return query(attempt,
                 [this, request](const auto& stop) { return attempt_json(coach_, request, stop); });
  }
  if (!is_among(route, {"values", "hint", "review"})) return std::nullopt;

  const Game game = read_position(request);
  const std::string name(state_.session ? addressee(*state_.session) : default_host_name);
  if (route == "values") {
    return query(values, [this, game](const auto& stop) {
      return advice_json(coach_.advise(game, {thinking_time, stop}), game)
          .add("round_milliseconds", thinking_time.count());
    });
  }
  if (route == "review") {
    const analysis::Circumstances known = read_circumstances(request, game);
    return query(review, [this, game, name, known](const auto& stop) {
      return review_json(analysis::review(coach_, game, {review_time, stop}, known), game, name)
          .add("round_milliseconds", review_time.count());
    });
  }
  if (game.over()) throw Error(name + ", this game is over.");
  return query(hint, [this, game, name](const auto& stop) {
    const Choice choice = coach_.hint(game, {thinking_time, stop});
    return JsonObject()
        .add("column", choice.column.index())
        .add("message", hint_message(name, game, choice));
  });
}

Job Api::computer_move_job(const Fields& request) const {
  if (revision_of(request) != state_.revision) throw Stale();
  const Session* playing = state_.playing();
  if (!playing || !playing->computer_to_move()) throw Error("it is not the computer's turn");
  return {Job::Kind::computer_move,
          [this, session = *playing, revision = state_.revision](const std::stop_token& stop) {
            Job::Move move{revision};
            try {
              move.column = computer_move(session, options_.offer, stop).column;
            } catch (const Error& error) {
              if (!session.to_move().is_bot) throw;
              move.fault = error.what();
            }
            return stop.stop_requested() ? Job::Move{revision} : move;
          }};
}

JsonObject Api::answer(std::string_view route, const Fields& request) {
  if (route == "board") return board_json(read_position(request));
  if (route == "parse") return parse_pasted(request);
  if (route == "shape") return check_shape(request);
  if (route == "save") return save_game(request);
  if (route == "share") return share_game(request);
  if (route == "link") return follow_link(request);
  if (route == "rules") {
    return rules_json(rules_for(state_.next_shape(options_.offer),
                                state_.session ? state_.session->host() : default_host_name));
  }
  return change(route, request);
}

JsonObject Api::change(std::string_view route, const Fields& request) {
  // These mean the same if the computer's move came in just before them. A move does not.
  const bool may_cross_reply = is_among(route, {"name", "leave", "start", "retry", "undo"});
  if (!may_cross_reply && !is_among(route, {"move", "redo", "return"})) throw NoSuchRoute();
  const std::int64_t behind = state_.revision - revision_of(request);
  const bool excused = may_cross_reply && last_by_computer_ && behind == 1;
  if (behind != 0 && !excused) throw Stale();

  State next = state_;
  if (route == "name") give_names(next, request, options_);
  if (route == "start") start_game(next, request, options_.offer);
  if (route == "leave") leave(next);
  if (route == "return") come_back(next);
  if (route == "retry") game_of(next).retry_from(request.number("ply"));
  if (route == "move") move_person(game_of(next), request);
  if (route == "undo") game_of(next).undo();
  if (route == "redo") game_of(next).redo();
  commit(std::move(next), false);
  if (route == "leave" && options_.on_leave && state_.left)
    options_.on_leave(state_.left->tallies());
  return shown();
}

void Api::commit(State next, bool by_computer, std::string fault) {
  ++next.revision;
  next.fault = std::move(fault);
  state_ = std::move(next);
  last_by_computer_ = by_computer;
}

Reply Api::stale() const {
  return {409, error_json("stale", "the game has changed meanwhile").add("state", shown()).text()};
}

}  // namespace connectk::play
