# Before version 20, libc++ keeps std::stop_token, which the public headers use, behind a flag.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
  #include <version>
  static_assert(_LIBCPP_VERSION < 200000);
  int main() {}
]] CONNECTK_EARLY_LIBCXX)

# What every target of ours shares: the standard, the warnings and the sanitizers.
function(connectk_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Private headers are named by their room, as in "util/random.hpp".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
  # Without fused multiply-adds, seeded results are the same on every processor.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers -ffp-contract=off
    $<$<BOOL:${CONNECTK_WERROR}>:-Werror>)
  # A user may link the libraries into a shared one, such as a Python module. The programs follow,
  # since they share the precompiled header.
  if(NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition)
  else()
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32) # Sizes have 32 bits there.
  endif()
  # g++ 12 sees overlaps that are not there in std::string's own code.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CONNECTK_EARLY_LIBCXX)
    target_compile_options(${target} PUBLIC -fexperimental-library)
    target_link_options(${target} PUBLIC -fexperimental-library)
  endif()
  if(CONNECTK_SANITIZE)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE
      -fsanitize=${CONNECTK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${CONNECTK_SANITIZE})
  endif()
endfunction()

# A target of nothing but precompiled headers, the usual ones and any more that are named, for
# others to reuse. Parsing the standard library would otherwise take most of each file's time.
function(connectk_add_headers target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  connectk_configure(${target})
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <chrono> <cmath> <filesystem> <fstream> <functional> <future> <map>
    <memory> <mutex> <numeric> <optional> <set> <span> <stop_token> <string> <thread> <vector>
    <fmt/format.h> ${ARGN})
endfunction()

# Compiles the sources of each folder named as one unit, so their private names must differ. Small
# files spend most of their time on the same library templates. Searches and the files that are
# added one at a time, such as commands and agents, are left apart.
function(connectk_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CONNECTK_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources ${folder}/*.cpp)
    get_filename_component(path ${folder} ABSOLUTE)
    get_filename_component(group ${path} NAME)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One room: the library connectk::ROOM, of all sources in this folder and below. Its public headers
# are in ROOM/include/connectk. NATIVE_ONLY and WASM_ONLY take patterns, such as external/*.
function(connectk_add_room room)
  cmake_parse_arguments(PARSE_ARGV 1 room "" "" "NATIVE_ONLY;WASM_ONLY")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(elsewhere ${room_WASM_ONLY})
  if(EMSCRIPTEN)
    set(elsewhere ${room_NATIVE_ONLY})
  endif()
  if(elsewhere)
    file(GLOB left_out ${elsewhere})
    list(REMOVE_ITEM sources ${left_out})
  endif()
  add_library(connectk_${room} STATIC ${sources})
  add_library(connectk::${room} ALIAS connectk_${room})
  connectk_configure(connectk_${room})
  target_precompile_headers(connectk_${room} REUSE_FROM connectk_headers)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(connectk_${room} PUBLIC
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
endfunction()

# Builds files into a target. FUNCTION, in namespace connectk, then returns a file's bytes by its
# path within FOLDER, or nothing: std::optional<std::string_view> FUNCTION(std::string_view path).
function(connectk_embed target function folder)
  set(patterns ${ARGN}) # Of the files to take; by default all that are not in a subfolder.
  if(NOT patterns)
    set(patterns *)
  endif()
  list(TRANSFORM patterns PREPEND ${folder}/)
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE ${folder} ${patterns})
  list(TRANSFORM files PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${files}"
      -DOUTPUT=${source} -P ${script}
    DEPENDS ${paths} ${script}
    COMMENT "Embedding ${folder}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# The game's page, by paths within web/: all but the report, the site's own part and the types.
function(connectk_page_files result)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/web
    ${PROJECT_SOURCE_DIR}/web/*)
  list(FILTER files INCLUDE REGEX "\\.(html|css|js|svg)$")
  list(FILTER files EXCLUDE REGEX "^(report|site)/")
  set(${result} ${files} PARENT_SCOPE)
endfunction()
