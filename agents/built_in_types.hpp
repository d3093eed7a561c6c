// The list of built-in agent types, in the order that users see them. An entry names the one
// function that a file in types/ exports: it is declared here, and the registry calls it.
#pragma once

#include <connectk/registry.hpp>

// A browser cannot start another program.
#ifdef __EMSCRIPTEN__
#define CONNECTK_EXTERNAL_AGENT_TYPES(ENTRY)
#else
#define CONNECTK_EXTERNAL_AGENT_TYPES(ENTRY) ENTRY(ugi_agent_type) ENTRY(kaggle_agent_type)
#endif

#define CONNECTK_AGENT_TYPES(ENTRY) \
  ENTRY(random_agent_type)          \
  ENTRY(greedy_agent_type)          \
  ENTRY(casual_agent_type)          \
  ENTRY(alphabeta_agent_type)       \
  ENTRY(mcts_agent_type)            \
  ENTRY(perfect_agent_type)         \
  ENTRY(level_agent_type)           \
  CONNECTK_EXTERNAL_AGENT_TYPES(ENTRY)

namespace connectk {

#define CONNECTK_DECLARE(describe) AgentType describe();
CONNECTK_AGENT_TYPES(CONNECTK_DECLARE)
#undef CONNECTK_DECLARE

}  // namespace connectk
