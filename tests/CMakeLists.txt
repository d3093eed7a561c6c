find_package(Catch2 REQUIRED)
# Debian's own Python comes first, since it is the one that sees Debian's Python packages.
find_program(CONNECTK_PYTHON python3 HINTS /usr/bin REQUIRED)

# Test code takes far longer to optimise than to run.
connectk_add_headers(test_headers support/catch.hpp)
set(test_options -Og -UNDEBUG)
# Catch2's macros use __COUNTER__, which clang 22 counts as an extension of ours.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  list(APPEND test_options -Wno-c2y-extensions)
endif()
target_compile_options(test_headers PRIVATE ${test_options})
target_link_libraries(test_headers PRIVATE Catch2::Catch2)

# The C++ tests of one room: every file in its folder here.
function(connectk_test_room room)
  file(GLOB sources CONFIGURE_DEPENDS ${room}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${room}_tests ${sources})
  connectk_configure(${room}_tests)
  connectk_join_folders(${room}_tests ${room})
  target_link_libraries(${room}_tests PRIVATE connectk::${room} Catch2::Catch2WithMain)
  target_compile_definitions(${room}_tests PRIVATE CONNECTK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${room}_tests PRIVATE ${test_options})
  target_precompile_headers(${room}_tests REUSE_FROM test_headers)
  # ThreadSanitizer is slow, and has nothing to say about the solver's tests with one thread.
  if(CONNECTK_SANITIZE STREQUAL thread AND room STREQUAL solver)
    set(only [threads])
  endif()
  # qemu does not let a process adopt orphans.
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(only ~[orphans])
  endif()
  add_test(NAME ${room} COMMAND ${room}_tests ${only})
endfunction()

foreach(room IN LISTS libraries ITEMS play)
  connectk_test_room(${room})
endforeach()

add_subdirectory(fuzz)

# A project written against version 0.1. Like any user's, it sees only the public headers.
set(release ${CMAKE_CURRENT_SOURCE_DIR}/data/release)
add_executable(release_example ${release}/own_agent/main.cpp ${release}/declarations.cpp)
target_link_libraries(release_example PRIVATE connectk::core connectk::tournament)
target_compile_options(release_example PRIVATE -O0)
add_test(NAME release_example COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:release_example>
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
  -DOUT=${CMAKE_CURRENT_BINARY_DIR}/release_example_results -P ${release}/run_example.cmake)

# The program as users meet it, through pipes and terminals.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ cli_ name ${name})
  add_test(NAME ${name} COMMAND ${CONNECTK_PYTHON} -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT CONNECTK=$<TARGET_FILE:connectk>)
endforeach()
# The manual's examples are of real size, and would take many minutes.
if(CONNECTK_SANITIZE STREQUAL thread)
  set_tests_properties(cli_docs PROPERTIES DISABLED ON)
endif()

# The Python package, with the examples of its manual.
if(CONNECTK_BINDINGS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES COST 100
    ENVIRONMENT "CONNECTK=$<TARGET_FILE:connectk>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()

# The page, in real browsers: web with the program behind it, and site with the engine inside it.
# Under a sanitizer the program is too slow for them.
function(connectk_test_page name left_out)
  file(GLOB files CONFIGURE_DEPENDS web/*.test.js)
  list(FILTER files EXCLUDE REGEX "/${left_out}$")
  add_test(NAME ${name} COMMAND node --test ${files})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 COST 200
    ENVIRONMENT "CONNECTK=$<TARGET_FILE:connectk>;${ARGN}")
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/playwright-core)
    set_tests_properties(${name} PROPERTIES DISABLED ON) # Until scripts/test installs its tools.
  endif()
endfunction()

if(NOT CONNECTK_SANITIZE)
  connectk_test_page(web site.test.js)
  connectk_test_page(site report.test.js CONNECTK_SITE=${PROJECT_BINARY_DIR}/site)
  if(NOT EXISTS ${PROJECT_BINARY_DIR}/site/index.html)
    set_tests_properties(site PROPERTIES DISABLED ON) # Until scripts/build-site writes it.
  endif()
endif()
