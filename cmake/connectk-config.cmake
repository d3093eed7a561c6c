# Gives connectk::core, connectk::solver, connectk::agents and connectk::tournament. They are static
# libraries, so a program links what they use, though no header of theirs shows it.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(yaml-cpp)
include(${CMAKE_CURRENT_LIST_DIR}/c-libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/connectk-targets.cmake)
