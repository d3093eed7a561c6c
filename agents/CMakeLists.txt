connectk_add_room(agents NATIVE_ONLY external/*.cpp types/ugi.cpp types/kaggle.cpp)
connectk_join_folders(connectk_agents . external)
# The fuzzer is linked with a Process of its own, which must be able to take this one's place.
set_source_files_properties(external/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
connectk_embed(connectk_agents python_source ${CMAKE_CURRENT_SOURCE_DIR}/external/python)
target_link_libraries(connectk_agents PUBLIC connectk::solver)
