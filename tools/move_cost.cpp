// Measures what a move of an external engine costs, against a bare round trip through two pipes.
// The engine is this program again, which answers at once, so all that is timed is the way there.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include <connectk/notation.hpp>
#include <connectk/registry.hpp>

#include "tools/tool.hpp"

namespace connectk::tools {
namespace {

using namespace std::chrono_literals;

constexpr int rounds = 41;
constexpr int moves_a_round = 1000;

// Each request comes in one write, so it is one read.
void answer_at_once(int input, int output) {
  std::array<char, 4096> bytes{};
  for (ssize_t size = 0; (size = read(input, bytes.data(), bytes.size())) > 0;) {
    const std::string_view request(bytes.data(), size);
    std::string_view answer = "bestmove a\n";
    if (request == "ugi\n") answer = "ugiok\n";
    if (request.ends_with("isready\n")) answer = "readyok\n";
    if (request == "quit\n" || write(output, answer.data(), answer.size()) < 0) break;
  }
}

class BarePipes {
 public:
  BarePipes() {
    if (pipe(there_.data()) != 0 || pipe(back_.data()) != 0) {
      throw Error("cannot make pipes", Error::Kind::failure);
    }
    if (fork() == 0) {
      close(there_[1]);
      setsid();  // As an engine does, since the scheduler may treat sessions apart.
      answer_at_once(there_[0], back_[1]);
      _exit(0);
    }
  }

  void round_trip() const {
    std::array<char, 64> answer{};
    if (write(there_[1], "go\n", 3) < 0 || read(back_[0], answer.data(), answer.size()) <= 0) {
      throw Error("the pipe broke", Error::Kind::failure);
    }
  }

 private:
  std::array<int, 2> there_{};
  std::array<int, 2> back_{};
};

template <class Work>
double microseconds_each(Work work) {
  const auto start = std::chrono::steady_clock::now();
  for (int move = 0; move < moves_a_round; ++move) work();
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  return time.count() / moves_a_round;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void measure() {
  const BarePipes pipes;
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  const auto agent = AgentRegistry().make({"ugi", {{"command", {self, "engine"}}}}, Shape());
  const Game game = parse_moves("44444433333366666622", Shape());
  agent->start_game(0);

  // By turns, so that a change in the machine's load falls on both.
  std::vector<double> bare(rounds);
  std::vector<double> move(rounds);
  for (int round = 0; round < rounds; ++round) {
    bare[round] = microseconds_each([&] { pipes.round_trip(); });
    move[round] = microseconds_each([&] { agent->choose(game, {.move_time = 10s}); });
  }
  fmt::print("bare round trip  {:.2f} us\noutside move     {:.2f} us\nratio            {:.2f}\n",
             median(bare), median(move), median(move) / median(bare));
}

}  // namespace

void run(std::span<const std::string_view> arguments) {
  if (arguments.empty()) {
    measure();
  } else if (arguments[0] == "engine") {
    answer_at_once(STDIN_FILENO, STDOUT_FILENO);
  } else {
    throw Error("usage: move_cost");
  }
}

}  // namespace connectk::tools
