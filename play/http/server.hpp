// Serves the page and its API over HTTP, to this machine alone. One event loop has all connections,
// so a client that is idle or slow holds up nobody. Nor can clients fill the memory: a request has
// a limit on its size, and when too many keep the server waiting, the oldest is cut off.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "play/api/api.hpp"
#include "play/http/state_file.hpp"

namespace connectk::play {

inline constexpr int default_port = 4453;

struct ServerOptions {
  std::optional<int> port;  // 0 is any free one. Without it, the default one or else a free one.
  OnNote on_note;
  std::function<void(const std::string& address)> on_ready;
};

// Goes on from the saved state, and returns soon after the stop, whatever the clients are doing.
// Throws an Error if the port cannot be had.
void serve(Api& api, const ServerOptions& options, const std::stop_token& stop);

}  // namespace connectk::play
