# Every target in one program, which scripts/fuzz builds with clang and runs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz EXCLUDE_FROM_ALL ${sources})
connectk_configure(fuzz)
target_precompile_headers(fuzz REUSE_FROM connectk_headers)
target_link_libraries(fuzz PRIVATE connectk::tournament connectk::play)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# The searches read no input, and would take longer to instrument than all the rest.
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  set(searches classic/classic.cpp search/engine.cpp)
  list(TRANSFORM searches PREPEND ${PROJECT_SOURCE_DIR}/solver/)
  set_source_files_properties(${searches} TARGET_DIRECTORY connectk_solver
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O0;-g0;-fno-sanitize=all")
endif()
