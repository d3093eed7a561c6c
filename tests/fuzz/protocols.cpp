// The targets that hold a conversation: both ends of UGI, and the server behind the page.
#include <algorithm>
#include <array>
#include <string>

#include "agents/external/ugi_client.hpp"
#include "agents/external/ugi_server.hpp"
#include "agents/external_agent.hpp"
#include "agents/last_output.hpp"
#include "core/game_record.hpp"
#include "play/api/api.hpp"
#include "tests/fuzz/harness.hpp"
#include "util/text.hpp"

namespace connectk::fuzz {
namespace {

using external::take_word;

// An agent that takes the limits of a search, and answers at once all the same.
AgentRegistry registry_with_hasty_agent() {
  using enum AgentOption::Kind;
  AgentRegistry registry;
  registry.add({.name = "hasty",
                .options = {{"depth", integer, "", 1, 100}, {"nodes", integer, "", 1, 1e12}},
                .make = [registry](const AgentSettings& /*settings*/, Shape shape) {
                  return registry.make({"random"}, shape);
                }});
  return registry;
}

// How many lines begin with the word, before any "quit".
int count_lines(std::string_view text, std::string_view word) {
  LineReader lines(LineReader::Text{"lines", std::string(text)});
  int count = 0;
  while (const std::optional<LineReader::Line> line = lines.next()) {
    std::string_view rest = line->text;
    const std::string_view first = take_word(rest);
    if (first == "quit") break;
    if (first == word) ++count;
  }
  return count;
}

// A line is a route and a body, in which @ stands for the present revision.
void post(play::Api& api, std::string_view line) {
  const std::string_view route = take_word(line);
  // Thinking takes seconds, so it is stopped before it begins.
  const bool thinks = route == "values" || route == "hint" || route == "review" ||
                      (route == "reply" && !contains(api.state().json, R"("level":0)"));
  std::stop_source source;
  if (thinks) source.request_stop();
  const play::Reply reply =
      api.post(route, replaced(line, "@", std::to_string(api.revision())), source.get_token());
  const bool stopped = thinks && route == "reply" && reply.status == 503;
  expect((reply.status < 500 || stopped) && is_whole_json(reply.json), reply.json);
}

void converse(play::Api& api, std::string_view lines) {
  for (const std::string_view line : words_of(lines, "\n")) surely([&] { post(api, line); });
}

}  // namespace

void ugi_server(std::string_view input) {
  static const AgentRegistry registry = registry_with_hasty_agent();
  LineReader lines(LineReader::Text{"the input", std::string(input)});
  std::string output;
  surely([&] {
    external::serve_ugi({"fuzz", {"hasty"}}, registry, lines,
                        [&](std::string_view text) { output += text; });
  });
  for (const std::string_view line : words_of(output, "\n")) expect_printable(line);
  // A runner would wait for ever for a missing answer.
  expect(count_lines(output, "bestmove") == count_lines(input, "go"), output);
  expect(count_lines(output, "readyok") == count_lines(input, "isready"), output);
  expect(count_lines(output, "response") == count_lines(input, "query"), output);
}

// The first byte chooses the board and the notation, and the rest is all that the engine says.
void ugi_client(std::string_view input) {
  constexpr std::array shapes{Shape(7, 6, 4), Shape(12, 2, 3)};
  if (input.empty()) return;
  const auto choice = static_cast<unsigned char>(input.front());
  const auto notation = static_cast<external::Notation>(choice % 4);
  Game game(shapes[choice / 4 % 2]);
  script_next_process(input.substr(1));
  const auto agent = external::make_ugi_client({.notation = notation}, game.shape());
  agent->load({});
  // Should the engine have left, it is started again.
  script_next_process("");
  agent->start_game(choice);
  while (!game.over()) {
    const Column column = agent->choose(game, {}).column;
    expect(game.can_play(column));
    const std::string word = format_move({column.index(), game.height_of(column)}, notation);
    expect(surely([&] { return parse_move(word, game, notation); }) == column, word);
    game.play(column);
  }
  auto& external = dynamic_cast<ExternalAgent&>(*agent);
  for (const std::string& warning : external.take_warnings()) expect_printable(warning);
  const std::string output = readable_output(external.take_output());
  for (const std::string_view line : words_of(output, "\n\t")) expect_printable(line);
}

void requests(std::string_view input) {
  play::Api api({});
  converse(api, input);
  play::Api next({});
  surely([&] { next.restore(api.saved_state()); });
  expect(next.state().json == api.state().json, "the next server goes on from there");
}

// The input is the file that a server finds when it starts.
void state(std::string_view input) {
  const auto rewritten = [](std::string_view json) {
    return saved_state_json(play::read_saved_state(Fields(json), 1)).text();
  };
  const std::string kept = rewritten(input);
  expect(surely([&] { return rewritten(kept); }) == kept, kept);

  play::Api api({});
  surely([&] { api.restore(input); });
  converse(api, R"(redo {"revision":@}
move {"revision":@,"column":0}
undo {"revision":@}
retry {"revision":@,"ply":0})");
}

}  // namespace connectk::fuzz
