file(GLOB types CONFIGURE_DEPENDS types/*.cpp)
connectk_add_room(agents
  agent_option.cpp
  agent_spec.cpp
  move_limits.cpp
  registry.cpp
  search/impression.cpp
  search/line_windows.cpp
  search/tree.cpp
  ${types}
)
target_link_libraries(connectk_agents PUBLIC connectk::solver)
