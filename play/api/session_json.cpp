#include "play/api/session_json.hpp"

#include <algorithm>

#include <connectk/error.hpp>

#include "play/api/board_json.hpp"
#include "play/session/messages.hpp"
#include "play/session/name.hpp"

namespace connectk::play {
namespace {

constexpr int saved_version = 1;

JsonObject level_json(const Level& level) {
  return JsonObject().add("name", level.name).add("manner", level.summary);
}

JsonObject seat_json(const Seat& seat) {
  JsonObject json = JsonObject().add("name", seat.name);
  if (!seat.is_computer()) return json.add("level", nullptr);
  return json.add("level", seat.level - levels().data());
}

JsonObject counts_json(const Tally& tally) {
  return JsonObject()
      .add("name", tally.name)
      .add("won", tally.won)
      .add("tied", tally.tied)
      .add("played", tally.played);
}

JsonObject tally_json(const Tally& tally) {
  return counts_json(tally).add("lost", tally.lost()).add("message", tally_message(tally));
}

JsonObject game_json(const Session& session) {
  JsonObject seats;
  for (const Player player : {Player::first, Player::second}) {
    seats.add(side_json(player), seat_json(session.seat(player)));
  }
  return JsonObject()
      .add("number", session.games_started())
      .add("board", board_json(session.game()))
      .add("seats", seats)
      .add("host_side", side_json(session.host_side()))
      .add("computer_to_move", session.computer_to_move())
      .add("can_undo", session.can_undo())
      .add("can_redo", session.can_redo())
      .add("message", status_message(session));
}

// Another version of the program may have had more levels.
Seat read_seat(const Fields& fields) {
  if (!fields.has("level")) return {clean_name(fields.text("name"))};
  return Seat::computer(
      levels()[std::min<std::size_t>(fields.number("level"), levels().size() - 1)]);
}

Tally read_counts(const Fields& fields) {
  const int played = fields.number("played");
  const int won = fields.number("won", played);
  return {clean_name(fields.text("name")), won, fields.number("tied", played - won), played};
}

}  // namespace

JsonObject state_json(const State& state, Shape shape) {
  JsonObject json;
  json.add("revision", state.revision).add("levels", list_of(levels(), level_json));
  const std::optional<Session>& session = state.session;
  const Session* playing = state.playing();
  return json.add("host", session ? std::optional(session->host()) : std::nullopt)
      .add("tallies", list_of(session ? session->tallies() : std::vector<Tally>(), tally_json))
      .add("shape", shape_json(state.shape_or(shape)))
      .add("game", playing != nullptr ? std::optional(game_json(*playing)) : std::nullopt);
}

JsonObject farewell_json(const std::vector<Tally>& tallies) {
  return JsonObject()
      .add("message", farewell_message(tallies.front().name))
      .add("tallies", list_of(tallies, tally_json));
}

JsonObject saved_state_json(const State& state) {
  JsonObject json;
  json.add("version", saved_version).add("revision", state.revision);
  if (!state.session) return json;
  const Session::Snapshot saved = state.session->snapshot();
  return json.add("sitting",
                  JsonObject()
                      .add("rival", seat_json(saved.rival))
                      .add("host_side", side_json(saved.host_side))
                      .add("position", position_json(saved.game.shape(), saved.game.moves()))
                      .add("undone", columns_json(saved.undone))
                      .add("earlier", list_of(saved.earlier, counts_json))
                      .add("games_started", saved.games_started));
}

State read_saved_state(const Fields& fields, std::uint64_t seed) {
  if (fields.number("version") != saved_version) throw Error("it is from another version");
  const std::int64_t revision = fields.long_number("revision", last_revision / 2);
  if (!fields.has("sitting")) return {revision};
  const Fields saved = fields.object("sitting");
  if (saved.object("position").has("setup"))
    throw Error("its game does not begin on an empty board");
  return {revision, Session({.rival = read_seat(saved.object("rival")),
                             .host_side = read_side(saved, "host_side"),
                             .game = read_position(saved),
                             .undone = read_columns(saved, "undone"),
                             .earlier = list_of(saved.objects("earlier"), read_counts),
                             .games_started = saved.number("games_started")},
                            seed)};
}

}  // namespace connectk::play
