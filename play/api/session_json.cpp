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
  return JsonObject()
      .add("name", seat.name)
      .add("level", seat.level ? std::optional(seat.level - levels().data()) : std::nullopt)
      .add("bot", seat.is_bot);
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

JsonObject game_json(const Session& session, const std::string& fault) {
  JsonObject seats;
  for (const Player player : {Player::first, Player::second}) {
    seats.add(side_json(player), seat_json(session.seat(player)));
  }
  return JsonObject()
      .add("number", session.games_started())
      .add("board", board_json(session.game()))
      .add("opening", session.opening())
      .add("seats", seats)
      .add("host_side", side_json(session.host_side()))
      .add("computer_to_move", session.computer_to_move())
      .add("can_undo", session.can_undo())
      .add("can_redo", session.can_redo())
      .add("message", fault.empty() ? status_message(session) : bot_fault_message(session))
      .add("fault", fault.empty() ? std::nullopt : std::optional(fault));
}

JsonObject offer_json(const Offer& offer, bool pending) {
  return JsonObject()
      .add("bot", offer.bot ? std::optional(offer.bot->name()) : std::nullopt)
      .add("from", offer.start.ply() > 0 ? std::optional(board_json(offer.start)) : std::nullopt)
      .add("pending", pending);
}

JsonObject farewell_json(const Session& left) {
  return JsonObject()
      .add("name", left.host())
      .add("message", farewell_message(left.host()))
      .add("tallies", list_of(left.tallies(), tally_json));
}

JsonObject sitting_json(const Session& session) {
  const Session::Snapshot saved = session.snapshot();
  return JsonObject()
      .add("rival", seat_json(saved.rival))
      .add("host_side", side_json(saved.host_side))
      .add("position", position_json(saved.game))
      .add("undone", columns_json(saved.undone))
      .add("earlier", list_of(saved.earlier, counts_json))
      .add("games_started", saved.games_started)
      .add("opening", saved.opening);
}

// Another version of the program may have had more levels.
Seat read_seat(const Fields& fields) {
  if (!fields.has("level")) return {clean_name(fields.text("name")), nullptr, fields.flag("bot")};
  return Seat::computer(
      levels()[std::min<std::size_t>(fields.number("level"), levels().size() - 1)]);
}

Tally read_counts(const Fields& fields) {
  const int played = fields.number("played");
  const int won = fields.number("won", played);
  return {clean_name(fields.text("name")), won, fields.number("tied", played - won), played};
}

std::optional<Session> read_sitting(const Fields& fields, std::string_view key,
                                    std::uint64_t seed) {
  if (!fields.has(key)) return std::nullopt;
  const Fields saved = fields.object(key);
  return Session({.rival = read_seat(saved.object("rival")),
                  .host_side = read_side(saved, "host_side"),
                  .game = read_position(saved),
                  .undone = read_columns(saved, "undone"),
                  .earlier = list_of(saved.objects("earlier"), read_counts),
                  .games_started = saved.number("games_started"),
                  .opening = saved.has("opening") ? saved.number("opening") : 0},
                 seed);
}

}  // namespace

JsonObject state_json(const State& state, const Offer& offer) {
  const std::optional<Session>& session = state.session;
  const Session* playing = state.playing();
  return JsonObject()
      .add("revision", state.revision)
      .add("levels", list_of(levels(), level_json))
      .add("longest_name", longest_name)
      .add("host", session ? std::optional(session->host()) : std::nullopt)
      .add("tallies", list_of(session ? session->tallies() : std::vector<Tally>(), tally_json))
      .add("shape", shape_json(state.next_shape(offer)))
      .add("offer", offer_json(offer, state.offering))
      .add("game", playing ? std::optional(game_json(*playing, state.fault)) : std::nullopt)
      .add("farewell", state.left ? std::optional(farewell_json(*state.left)) : std::nullopt);
}

JsonObject saved_state_json(const State& state) {
  JsonObject json;
  json.add("version", saved_version).add("revision", state.revision);
  if (state.session) json.add("sitting", sitting_json(*state.session));
  if (state.left) json.add("left", sitting_json(*state.left));
  return json;
}

State read_saved_state(const Fields& fields, std::uint64_t seed) {
  if (fields.number("version") != saved_version) throw Error("it is from another version");
  return {fields.long_number("revision", last_revision / 2), read_sitting(fields, "sitting", seed),
          read_sitting(fields, "left", seed)};
}

}  // namespace connectk::play
