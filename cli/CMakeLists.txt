# All but main(), which the writer of the man page needs too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp options/*.cpp output/*.cpp)
list(FILTER sources EXCLUDE REGEX /main\\.cpp$)
add_library(connectk_cli OBJECT ${sources})
connectk_configure(connectk_cli)
connectk_join_folders(connectk_cli . options output)
target_precompile_headers(connectk_cli REUSE_FROM connectk_headers)
target_link_libraries(connectk_cli PUBLIC
  Boost::program_options
  ${CONNECTK_minizip_LIBRARY}
  connectk::counting
  connectk::tournament
  connectk::play
)

# Every file in commands/ is a command.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.cpp)
list(TRANSFORM commands REPLACE "(.*)\\.cpp" "ENTRY(\\1)")
list(JOIN commands " " commands)
file(CONFIGURE OUTPUT command_list.hpp
  CONTENT "#define CONNECTK_COMMANDS(ENTRY) @commands@ // NOLINT\n")
target_include_directories(connectk_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(connectk main.cpp)
set_target_properties(connectk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(connectk_manual manual/completion.cpp manual/main.cpp manual/man_page.cpp)
foreach(program connectk connectk_manual)
  connectk_configure(${program})
  target_precompile_headers(${program} REUSE_FROM connectk_headers)
  target_compile_definitions(${program} PRIVATE CONNECTK_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${program} PRIVATE connectk_cli)
endforeach()
add_custom_command(TARGET connectk_manual POST_BUILD COMMAND connectk_manual
  BYPRODUCTS connectk.1 connectk.bash _connectk connectk.fish)
# So that whoever has built the program can install or package it.
add_dependencies(connectk connectk_manual)
