# A project of its own, which gets connectk in any of the three usual ways.
cmake_minimum_required(VERSION 3.22)
project(own_agent LANGUAGES CXX)

set(CONNECTK_FOLDER "" CACHE PATH "A checkout of connectk to build with this project")
set(CONNECTK_URL "" CACHE STRING "A Git URL to fetch connectk from")

if(CONNECTK_FOLDER)
  add_subdirectory(${CONNECTK_FOLDER} connectk)
elseif(CONNECTK_URL)
  include(FetchContent)
  FetchContent_Declare(connectk GIT_REPOSITORY ${CONNECTK_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(connectk)
else()
  find_package(connectk 0.1 REQUIRED)
endif()

add_executable(own_agent main.cpp)
target_link_libraries(own_agent PRIVATE connectk::core connectk::tournament)
