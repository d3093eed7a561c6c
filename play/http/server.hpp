// Serves the page and its API over HTTP, to this machine alone. It answers only requests that were
// meant for it: a page from elsewhere can neither read the game nor change it.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "play/http/state_file.hpp"

namespace httplib {
class Server;
}

namespace connectk::play {

class Api;

inline constexpr int default_port = 4453;

class Server {
 public:
  // Takes the port, where 0 is any free one, or throws an Error. Without a port it takes the
  // default one, or else a free one with a note. From then on connections wait for run().
  Server(std::optional<int> port, const OnNote& on_note);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // "http://127.0.0.1:4453/".
  std::string address() const;

  // Returns soon after the stop, whatever the clients are doing.
  void run(Api& api, const std::stop_token& stop);

 private:
  bool take_port(int port);

  std::unique_ptr<httplib::Server> http_;
  int socket_ = -1;
  int port_ = 0;
};

}  // namespace connectk::play
