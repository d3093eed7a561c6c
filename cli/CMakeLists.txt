find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(connectk ${sources})
connectk_configure(connectk)
target_precompile_headers(connectk REUSE_FROM connectk_headers)
set_target_properties(connectk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS CONNECTK_VERSION="${PROJECT_VERSION}")

# Every file in commands/ is a command.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.cpp)
list(TRANSFORM commands REPLACE "(.*)\\.cpp" "ENTRY(\\1)")
list(JOIN commands " " commands)
file(CONFIGURE OUTPUT command_list.hpp
  CONTENT "#define CONNECTK_COMMANDS(ENTRY) @commands@ // NOLINT\n")
target_include_directories(connectk PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_link_libraries(connectk PRIVATE
  Boost::program_options
  connectk::core
  connectk::solver
  connectk::agents
  connectk::tournament
  connectk::play
)
