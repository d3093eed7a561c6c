# The folder is not joined into one unit: its searches take long to compile, and do so side by side.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
connectk_add_room(solver ${sources})
target_link_libraries(connectk_solver PUBLIC connectk::core)

# Under a sanitizer the second, fully inlined copy of the search takes minutes to compile.
if(CONNECTK_SANITIZE)
  target_compile_definitions(connectk_solver PUBLIC $<BUILD_INTERFACE:CONNECTK_NO_AVX2>)
endif()

# Move-ordering weights and opening books, so that the program finds them wherever it runs.
connectk_embed(connectk_solver solver_data ${CMAKE_CURRENT_SOURCE_DIR}/data)
