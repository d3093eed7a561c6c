#include "play/api/api.hpp"

#include <chrono>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "play/api/board_json.hpp"
#include "play/api/coach_json.hpp"
#include "play/api/game_files.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

// No request can ask for more thinking than this.
constexpr std::chrono::milliseconds review_time{3000};

struct NoSuchRoute : std::exception {};

JsonObject error_json(std::string_view code, std::string_view message) {
  return JsonObject().add("error", message).add("code", code);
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

Seat read_rival(const Fields& request, const std::string& host) {
  if (request.has("level")) {
    return Seat::computer(levels()[request.number("level", static_cast<int>(levels().size()) - 1)]);
  }
  Seat guest{name_or(request.text("guest"), same_name(host, "Guest") ? "Guest 2" : "Guest")};
  if (same_name(guest.name, host)) throw Error(name_taken_message(host));
  return guest;
}

void start_game(State& state, const Fields& request, Shape first_shape) {
  Session& session = session_of(state);
  const Shape shape = request.has("shape") ? read_shape(request) : state.shape_or(first_shape);
  session.start_game(read_rival(request, session.host()), read_side(request, "host_side"), shape);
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

void rename_host(Session& session, const std::string& name) {
  const Seat& rival = session.seat(opponent(session.host_side()));
  if (!rival.is_computer() && same_name(name, rival.name)) {
    throw Error(fmt::format("{}, that is the other player's name.", session.host()));
  }
  session.rename_host(name);
}

JsonObject parse(const Fields& request) {
  const FirstColumn first = request.flag("zero_based") ? FirstColumn::zero : FirstColumn::one;
  return board_json(read_pasted(request.text("text"), read_shape(request), first));
}

JsonObject save(const Fields& request) {
  return save_game(read_position(request), name_or(request.text("first"), "Red"),
                   name_or(request.text("second"), "Black"));
}

}  // namespace

Reply refusal(int status, std::string_view message) {
  return {status, error_json(status < 500 ? "refused" : "failure", message).text()};
}

Api::Api(ApiOptions options)
    : options_(std::move(options)),
      store_(options_.state_folder, options_.seed, options_.on_note) {}

Reply Api::state() const { return {.json = shown(store_.state()).text()}; }

Reply Api::post(std::string_view route, std::string_view body) {
  try {
    return {.json = answer(route, Fields(body)).text()};
  } catch (const Stale&) {
    return {409, error_json("stale", "the game has changed meanwhile")
                     .add("state", shown(store_.state()))
                     .text()};
  } catch (const Stopping&) {
    return {503, error_json("busy", "the server is stopping").text()};
  } catch (const NoSuchRoute&) {
    return refusal(404, "there is no request " + quoted(route));
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::failure) return refusal(500, error.what());
    return {400, error_json("bad_request", error.what()).text()};
  }
}

void Api::stop() {
  store_.stop();
  for (LatestRequest* request : {&values_, &hint_, &review_, &opening_}) request->end();
}

std::vector<Tally> Api::tallies() const {
  const State now = store_.state();
  return now.session ? now.session->tallies() : std::vector<Tally>();
}

JsonObject Api::answer(std::string_view route, const Fields& request) {
  using enum SessionStore::AfterReply;
  if (route == "name") return name(request);
  if (route == "leave") return leave(request);
  if (route == "start") {
    return change(request, valid, [&](State& next) { start_game(next, request, options_.shape); });
  }
  if (route == "retry") {
    return change(request, valid,
                  [&](State& next) { game_of(next).retry_from(request.number("ply")); });
  }
  if (route == "move") {
    return change(request, stale, [&](State& next) { move_person(game_of(next), request); });
  }
  if (route == "undo") return change(request, valid, [](State& next) { game_of(next).undo(); });
  if (route == "redo") return change(request, stale, [](State& next) { game_of(next).redo(); });
  if (route == "reply") return shown(store_.move_computer(revision_of(request)));

  if (route == "rules") return rules();
  if (route == "board") return board_json(read_position(request));
  if (route == "parse") return parse(request);
  if (route == "values") return values(read_position(request));
  if (route == "hint") return hint(read_position(request));
  if (route == "review") return review(read_position(request));
  if (route == "save") return save(request);
  if (route == "open") return open_games(request.text("text"), opening_.renew());
  throw NoSuchRoute();
}

JsonObject Api::change(const Fields& request, SessionStore::AfterReply after_reply,
                       const std::function<void(State&)>& edit) {
  return shown(store_.change(revision_of(request), after_reply, edit));
}

JsonObject Api::name(const Fields& request) {
  const std::string host = name_or(request.text("name"), default_host_name);
  return change(request, SessionStore::AfterReply::valid, [&](State& next) {
    if (next.session) {
      rename_host(*next.session, host);
    } else {
      // The revision keeps one person's games from repeating those of the person before.
      next.session.emplace(options_.shape, host, options_.seed + next.revision);
    }
  });
}

JsonObject Api::leave(const Fields& request) {
  std::vector<Tally> last;
  JsonObject json = change(request, SessionStore::AfterReply::valid, [&](State& next) {
    last = session_of(next).tallies();
    next.session.reset();
  });
  options_.on_leave(last);
  return json.add("farewell", farewell_json(last));
}

JsonObject Api::rules() const {
  const State now = store_.state();
  return rules_json(rules_for(now.shape_or(options_.shape),
                              now.session ? now.session->host() : default_host_name));
}

JsonObject Api::values(const Game& game) {
  return advice_json(coach_.advise(game, {thinking_time, values_.renew()}), game)
      .add("round_milliseconds", thinking_time.count());
}

JsonObject Api::hint(const Game& game) {
  if (game.over()) throw Error(listener() + ", this game is over.");
  const Choice choice = coach_.hint(game, {thinking_time, hint_.renew()});
  return JsonObject()
      .add("column", choice.column.index())
      .add("message", hint_message(listener(), game, choice));
}

JsonObject Api::review(const Game& game) {
  return review_json(analysis::review(coach_, game, {review_time, review_.renew()}), game,
                     listener())
      .add("round_milliseconds", review_time.count());
}

std::string Api::listener() const {
  const State now = store_.state();
  return now.session ? addressee(*now.session) : std::string(default_host_name);
}

}  // namespace connectk::play
