#include "cli/interrupt.hpp"

#include <pthread.h>

#include <chrono>
#include <cstdlib>

#include "cli/command.hpp"

namespace connectk::cli {
namespace {

sigset_t stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup a hang-up is ignored, and must stay so.
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

}  // namespace

// A thread waits for the signals, because a handler may not safely request a stop.
Interrupt::Interrupt() {
  const sigset_t signals = stopping_signals();
  pthread_sigmask(SIG_BLOCK, &signals, &earlier_mask_);
  listener_ = std::jthread([this, signals](const std::stop_token& leaving) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point first;
    int signal = 0;
    while (sigwait(&signals, &signal) == 0 && !leaving.stop_requested()) {
      // timeout(1) sends its one signal twice: to the process and to its group.
      if (source_.request_stop()) first = Clock::now();
      if (Clock::now() - first > std::chrono::milliseconds(500)) {
        std::_Exit(static_cast<int>(Status::interrupted));
      }
    }
  });
}

Interrupt::~Interrupt() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGINT);
  listener_.join();
  if (!happened()) pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

}  // namespace connectk::cli
