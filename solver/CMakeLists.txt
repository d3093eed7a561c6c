connectk_add_room(solver
  book.cpp
  book_builder.cpp
  book_journal.cpp
  classic.cpp
  count.cpp
  engine.cpp
  judge.cpp
  narrowing.cpp
  network.cpp
  pages.cpp
  solver.cpp
)
target_link_libraries(connectk_solver PUBLIC connectk::core)

# Under a sanitizer the second, fully inlined copy of the search takes minutes to compile.
if(CONNECTK_SANITIZE)
  target_compile_definitions(connectk_solver PUBLIC $<BUILD_INTERFACE:CONNECTK_NO_AVX2>)
endif()

# Move-ordering weights and opening books, so that the program finds them wherever it runs.
connectk_embed(connectk_solver solver_data ${CMAKE_CURRENT_SOURCE_DIR}/data)
