# The libraries for WebAssembly. No system has them built, so those that are more than headers
# come from their sources, which scripts/build-site has unpacked side by side.
set(CONNECTK_LIBRARY_SOURCES "" CACHE PATH "A folder with the libraries' source trees")
enable_language(C)

add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)

# A library of headers alone. A link keeps the system's other headers, which are not for
# WebAssembly, out of sight.
function(connectk_borrow_headers target folder header)
  find_path(CONNECTK_${folder}_INCLUDE ${folder}/${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/local/include /usr/include /opt/homebrew/include)
  set(links ${PROJECT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${links})
  file(CREATE_LINK ${CONNECTK_${folder}_INCLUDE}/${folder} ${links}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${links})
endfunction()

# A library of one source file. Both paths are within its source tree.
function(connectk_build_library space name source include)
  file(GLOB found ${CONNECTK_LIBRARY_SOURCES}/*/${source})
  list(LENGTH found count)
  if(NOT count EQUAL 1)
    message(FATAL_ERROR "One source tree in ${CONNECTK_LIBRARY_SOURCES} must have ${source}")
  endif()
  string(REPLACE /${source} "" tree ${found})
  add_library(${name} STATIC ${found})
  add_library(${space}::${name} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${tree}/${include})
endfunction()

connectk_borrow_headers(nlohmann_json::nlohmann_json nlohmann json.hpp)
connectk_borrow_headers(FastFloat::fast_float fast_float fast_float.h)
connectk_build_library(fmt fmt src/format.cc include)
connectk_build_library(connectk utf8proc utf8proc.c .)
connectk_build_library(connectk csv libcsv.c .)

# This compiler rejects fmt 9's check of a format at compile time. The native build makes it.
target_compile_definitions(fmt PUBLIC FMT_CONSTEVAL=)

# A static host cannot allow threads.
add_library(Threads::Threads INTERFACE IMPORTED)
