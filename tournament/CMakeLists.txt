find_package(yaml-cpp REQUIRED)

connectk_add_room(tournament
  cholesky.cpp
  config.cpp
  event_header.cpp
  file.cpp
  game_log.cpp
  openings.cpp
  ratings.cpp
  referee.cpp
  results.cpp
  round_robin.cpp
  runner.cpp
  schedule.cpp
  standings.cpp
  tournament.cpp
  yaml_tree.cpp
)
# The target gained its namespace in yaml-cpp 0.8.
target_link_libraries(connectk_tournament
  PUBLIC connectk::agents
  PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>
)
