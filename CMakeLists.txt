cmake_minimum_required(VERSION 3.22)
project(connectk VERSION 0.1.0 DESCRIPTION "A toolkit for connect-k on any board" LANGUAGES CXX)

option(CONNECTK_PROGRAM "Build the program, and not just the libraries" ${PROJECT_IS_TOP_LEVEL})
option(CONNECTK_INSTALL "Make the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(CONNECTK_TESTS "Build the tests, if the program is built" ${PROJECT_IS_TOP_LEVEL})
option(CONNECTK_BINDINGS "Build the Python package; needs nanobind" OFF)
option(CONNECTK_UNITY "Compile a folder at a time: quicker at first, slower after an edit" ON)
option(CONNECTK_WERROR "Treat compiler warnings as errors" OFF)
set(CONNECTK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(CONNECTK_FIXED_SHAPES "" CACHE STRING "More shapes to fix at compile time, such as 8x8k4;9x7k4")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

include(cmake/targets.cmake)

# A browser gets the site and what that needs, and nothing else.
if(EMSCRIPTEN)
  include(cmake/wasm-dependencies.cmake)
  connectk_add_headers(connectk_headers)
  foreach(room util core solver agents analysis play site)
    add_subdirectory(${room})
  endforeach()
  return()
endif()

include(cmake/dependencies.cmake)
connectk_add_headers(connectk_headers)

# From the bottom up: a room may use only those before it.
set(libraries util core counting solver agents analysis tournament)
foreach(room IN LISTS libraries)
  add_subdirectory(${room})
endforeach()
if(CONNECTK_PROGRAM)
  add_subdirectory(play)
  add_subdirectory(cli)
  add_subdirectory(site site-sources) # build/site is the site itself.
  add_subdirectory(tools EXCLUDE_FROM_ALL)
endif()
if(CONNECTK_BINDINGS)
  add_subdirectory(python)
endif()

if(CONNECTK_INSTALL)
  include(cmake/install.cmake)
endif()

if(CONNECTK_TESTS AND CONNECTK_PROGRAM)
  enable_testing()
  add_subdirectory(tests)
endif()
