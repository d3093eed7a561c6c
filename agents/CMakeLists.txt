file(GLOB types CONFIGURE_DEPENDS types/*.cpp)
connectk_add_room(agents
  agent_option.cpp
  agent_spec.cpp
  move_limits.cpp
  outside/keeper.cpp
  outside/process.cpp
  outside/ugi.cpp
  outside/ugi_client.cpp
  outside/ugi_server.cpp
  registry.cpp
  search/impression.cpp
  search/line_windows.cpp
  search/tree.cpp
  ${types}
)
connectk_embed(connectk_agents python_source ${CMAKE_CURRENT_SOURCE_DIR}/outside/python)
target_link_libraries(connectk_agents PUBLIC connectk::solver)
