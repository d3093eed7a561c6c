# The folder is not joined into one unit: its searches take long to compile, and do so side by side.
connectk_add_room(solver NATIVE_ONLY classic/* book/builder.cpp book/journal.cpp
  journal/frontier.cpp)
target_link_libraries(connectk_solver PUBLIC connectk::core)
# g++ would clone small functions, and then leave the clones out of the flattened search. A
# precompiled header would bring its own options back.
set_source_files_properties(search/engine.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-sra>)

# Move-ordering weights and opening books, so that the program finds them wherever it runs.
connectk_embed(connectk_solver solver_data ${CMAKE_CURRENT_SOURCE_DIR}/data)
