// Turns Ctrl-C, SIGTERM and SIGHUP into a stop request for as long as it lives. A second signal
// ends the program at once. Make it before any other thread, since threads inherit its signal mask.
#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace connectk::cli {

class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  std::stop_token token() const { return source_.get_token(); }
  bool happened() const { return source_.stop_requested(); }

 private:
  std::stop_source source_;
  sigset_t earlier_mask_{};
  std::jthread listener_;
};

}  // namespace connectk::cli
