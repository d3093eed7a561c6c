execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
connectk_configure(_core)
connectk_join_folders(_core bindings)
target_compile_definitions(_core PRIVATE CONNECTK_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE connectk::counting connectk::tournament)

if(SKBUILD)
  install(TARGETS _core DESTINATION connectk)
  install(TARGETS connectk DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

# With this folder of the build on PYTHONPATH, the package is imported as if it were installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/connectk)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/connectk connectk/*.py*)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/connectk/${module} ${package}/${module} SYMBOLIC)
endforeach()
