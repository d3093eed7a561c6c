// The one session that all of a server's tabs share. A change names the revision that its sender
// was looking at, and is made whole and kept, or else not at all. That is what makes double clicks,
// other tabs and late answers harmless. Any thread may call any member.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "play/api/latest_request.hpp"
#include "play/api/session_json.hpp"
#include "play/http/state_file.hpp"

namespace connectk::play {

// The request was made against a state that has since changed.
struct Stale : std::exception {};

// The server is stopping, and the work was cut short.
struct Stopping : std::exception {};

class SessionStore {
 public:
  // Whether a change still means the same if the computer's move came in just before it. An undo
  // does; a move does not.
  enum class AfterReply : std::uint8_t { stale, valid };

  SessionStore(const std::filesystem::path& folder, std::uint64_t seed, OnNote on_note);

  State state() const;

  // Both return the new state, or throw Stale. If `edit` throws, nothing changes.
  State change(std::int64_t revision, AfterReply after_reply,
               const std::function<void(State&)>& edit);
  State move_computer(std::int64_t revision);

  void stop() { reply_.end(); }

 private:
  State commit(State next, bool by_computer);

  mutable std::mutex mutex_;
  StateFile file_;
  State state_;
  bool last_by_computer_ = false;

  std::mutex thinking_;  // Held without mutex_, so that changes need not wait for the computer.
  LatestRequest reply_;
};

}  // namespace connectk::play
