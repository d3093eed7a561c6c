file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
connectk_add_room(agents ${sources})
connectk_embed(connectk_agents python_source ${CMAKE_CURRENT_SOURCE_DIR}/outside/python)
target_link_libraries(connectk_agents PUBLIC connectk::solver)
