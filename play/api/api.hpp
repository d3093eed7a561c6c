// The page's requests and their replies, both JSON. It knows no sockets, threads or files, so that
// any transport can carry it, and it takes one call at a time.
//
// All tabs share one session. A change names the revision that its sender was looking at, and is
// made whole or not at all. That is what makes double clicks, other tabs and late replies harmless.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/coach.hpp"
#include "play/api/session_json.hpp"

namespace connectk::play {

struct ApiOptions {
  Offer offer{};
  std::uint64_t seed = 0;
  std::optional<SolverOptions> coach{};  // In place of the coach's own.
  std::function<void(const std::vector<Tally>&)> on_leave{};
};

struct Reply {
  int status = 200;  // As in HTTP.
  std::string json;
};

Reply refusal(int status, std::string_view message);

inline constexpr std::size_t largest_body = std::size_t{64} << 10;
inline constexpr std::size_t largest_upload = std::size_t{16} << 20;

// A transport may ask before it has the body, to spare itself reading it.
std::optional<Reply> refuse_size(std::string_view route, std::uint64_t body_size);

// The slow part of a request. It has its own copy of the game, so the Api may be called meanwhile.
struct Job {
  enum class Kind : std::uint8_t { computer_move, values, hint, review, open, puzzle, attempt };

  struct Move {
    std::int64_t revision = 0;
    std::optional<Column> column;  // Nothing if the search was stopped, or a bot failed.
    std::string fault;
  };
  using Result = std::variant<Reply, Move>;

  // Never throws. On a stop it returns at once, with what it has.
  Result run(const std::stop_token& stop) const;

  Kind kind;
  std::function<Result(const std::stop_token&)> work;
};

class Api {
 public:
  explicit Api(ApiOptions options);

  Reply state() const { return {.json = shown().text()}; }

  // `route` is the part of the path after "/api/".
  Reply post(std::string_view route, std::string_view body, const std::stop_token& stop = {});

  // The same in steps, for a transport that goes on answering while a job runs.
  std::variant<Reply, Job> begin(std::string_view route, std::string_view body);
  Reply finish(const Job::Result& result);

  // The text to keep between runs, which changes only when the revision does.
  std::int64_t revision() const { return state_.revision; }
  std::string saved_state() const { return saved_state_json(state_).text() + '\n'; }

  // Throws an Error, and changes nothing, unless the text is a saved state.
  void restore(std::string_view text);

  // None if nobody is playing.
  std::vector<Tally> tallies() const;

 private:
  std::optional<Job> job_for(std::string_view route, const Fields& request);
  Job computer_move_job(const Fields& request) const;
  JsonObject answer(std::string_view route, const Fields& request);
  JsonObject change(std::string_view route, const Fields& request);
  void commit(State next, bool by_computer, std::string fault = "");

  JsonObject shown() const { return state_json(state_, options_.offer); }
  Reply stale() const;

  ApiOptions options_;
  State state_;
  bool last_by_computer_ = false;
  analysis::Coach coach_;
};

}  // namespace connectk::play
