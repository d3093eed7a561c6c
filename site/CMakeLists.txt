# The game as static files. scripts/build-site configures this with Emscripten.
if(NOT EMSCRIPTEN)
  # Only so that clang-tidy knows how to read them.
  add_library(site_sources OBJECT EXCLUDE_FROM_ALL
    exports.cpp bench.cpp ../util/platform_wasm.cpp)
  connectk_configure(site_sources)
  target_link_libraries(site_sources PRIVATE connectk::play nlohmann_json::nlohmann_json)
  return()
endif()

# A bare module, without Emscripten's JavaScript: web/site/wasm.js gives it a memory and a clock.
function(connectk_add_module name source room)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  connectk_configure(${name})
  target_precompile_headers(${name} REUSE_FROM connectk_headers)
  target_link_libraries(${name} PRIVATE connectk::${room})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  list(JOIN ARGN ",_" functions)
  target_link_options(${name} PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,_${functions}
    -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sSTACK_SIZE=4MB)
  # These only shorten the build. The code is optimised already, and above -O1 binaryen does it
  # again. The rest pick the C libraries that conda-forge's Emscripten brings built.
  target_link_options(${name} PRIVATE -O1 -sASSERTIONS -sSTACK_OVERFLOW_CHECK=0 -sSUPPORT_LONGJMP=0)
endfunction()

connectk_add_module(engine exports.cpp play
  api_start api_state api_saved_state api_restore api_begin api_run api_stop api_finish)
target_link_libraries(engine PRIVATE nlohmann_json::nlohmann_json)
connectk_add_module(bench bench.cpp solver bench_solve)

set(CONNECTK_SITE_FOLDER ${PROJECT_BINARY_DIR}/static CACHE PATH "Where the site is written")
connectk_page_files(page)
add_custom_target(site ALL
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/assemble.js
    ${CONNECTK_SITE_FOLDER} $<TARGET_FILE:engine> ${page}
  VERBATIM)
