file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
connectk_add_room(agents ${sources})
connectk_join_folders(connectk_agents . outside study)
# The fuzzer is linked with a Process of its own, which must be able to take this one's place.
set_source_files_properties(outside/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
connectk_embed(connectk_agents python_source ${CMAKE_CURRENT_SOURCE_DIR}/outside/python)
target_link_libraries(connectk_agents PUBLIC connectk::solver)
