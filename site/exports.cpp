// The page's API as the exports of a WebAssembly module; web/site/engine.js is the other end. Texts
// are UTF-8 and end in a zero. One that is returned lasts until the next is.
#include <cstdint>
#include <exception>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "play/api/api.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {
namespace {

// Under half of what web/site/transport.js allows the coach: another board's tables may not fit in
// the gap that these leave.
constexpr std::uint64_t table_memory = std::uint64_t{48} << 20;

// A module's instance is one engine.
struct Instance {
  std::optional<Api> api;
  std::stop_source stop;
  std::string returned;
};

Instance& instance() {
  static Instance one;
  return one;
}

Api& api() {
  std::optional<Api>& api = instance().api;
  if (!api) throw Error("the engine has not been started");
  return *api;
}

const char* give(std::string text) { return (instance().returned = std::move(text)).c_str(); }

const char* give(const Reply& reply) {
  return give(fmt::format(R"({{"ok":{},"answer":{}}})", reply.status == 200, reply.json));
}

const char* give(const Job::Move& move) {
  const JsonObject json = JsonObject()
                              .add("revision", move.revision)
                              .add("column", move.column ? move.column->index() : -1);
  return give(JsonObject().add("move", json).text());
}

}  // namespace

extern "C" {

void api_start(std::uint32_t seed) {
  instance().api.emplace(ApiOptions{.seed = seed, .coach = SolverOptions{.memory = table_memory}});
}

const char* api_state() { return give(api().state()); }

const char* api_saved_state() { return give(api().saved_state()); }

// Returns null, or why the text is not a saved state.
const char* api_restore(const char* text) {
  try {
    api().restore(text);
    return nullptr;
  } catch (const std::exception& error) {
    return give(error.what());
  }
}

// Returns null for a request that is a job, which is left for another instance to run.
const char* api_begin(const char* route, const char* body) {
  const std::variant<Reply, Job> begun = api().begin(route, body);
  const Reply* reply = std::get_if<Reply>(&begun);
  return reply ? give(*reply) : nullptr;
}

// Returns a reply, or a move for api_finish().
const char* api_run(const char* route, const char* body) {
  instance().stop = {};
  const std::variant<Reply, Job> begun = api().begin(route, body);
  const Job* job = std::get_if<Job>(&begun);
  if (!job) return give(std::get<Reply>(begun));
  return std::visit([](const auto& result) { return give(result); },
                    job->run(instance().stop.get_token()));
}

// For an import to call, while api_run() is under way.
void api_stop() { instance().stop.request_stop(); }

const char* api_finish(double revision, int column) {
  return give(api().finish(Job::Move{static_cast<std::int64_t>(revision),
                                     column < 0 ? std::nullopt : std::optional(Column(column))}));
}

}  // extern "C"

}  // namespace connectk::play
