// The page's requests and their answers, both JSON. It knows nothing of sockets, and any number of
// threads may ask at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/shape.hpp>

#include "analysis/coach.hpp"
#include "play/api/latest_request.hpp"
#include "play/api/session_store.hpp"

namespace connectk::play {

struct ApiOptions {
  Shape shape;  // Offered for the first game.
  std::uint64_t seed = 0;
  std::filesystem::path state_folder;
  // Both may be called from any thread.
  OnNote on_note;
  std::function<void(const std::vector<Tally>&)> on_leave;
};

struct Reply {
  int status = 200;  // As in HTTP.
  std::string json;
};

Reply refusal(int status, std::string_view message);

class Api {
 public:
  explicit Api(ApiOptions options);

  Reply state() const;

  // `route` is the part of the path after "/api/".
  Reply post(std::string_view route, std::string_view body);

  // Cuts all thinking short, now and from now on.
  void stop();

  // None if nobody is playing.
  std::vector<Tally> tallies() const;

 private:
  JsonObject answer(std::string_view route, const Fields& request);
  JsonObject change(const Fields& request, SessionStore::AfterReply after_reply,
                    const std::function<void(State&)>& edit);

  JsonObject name(const Fields& request);
  JsonObject leave(const Fields& request);
  JsonObject rules() const;
  JsonObject values(const Game& game);
  JsonObject hint(const Game& game);
  JsonObject review(const Game& game);

  JsonObject shown(const State& state) const { return state_json(state, options_.shape); }
  std::string listener() const;

  ApiOptions options_;
  SessionStore store_;
  analysis::Coach coach_;
  LatestRequest values_;
  LatestRequest hint_;
  LatestRequest review_;
  LatestRequest opening_;
};

}  // namespace connectk::play
