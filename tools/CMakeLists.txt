add_library(tool_main OBJECT main.cpp)
connectk_configure(tool_main)
target_link_libraries(tool_main PRIVATE connectk::core)

# Every other source here is one tool.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources main.cpp)
foreach(source IN LISTS sources)
  get_filename_component(tool ${source} NAME_WE)
  add_executable(${tool} ${source})
  connectk_configure(${tool})
  target_link_libraries(${tool} PRIVATE tool_main connectk::agents)
endforeach()

# It compiles four searches, and is seldom needed.
set_target_properties(train_ordering PROPERTIES EXCLUDE_FROM_ALL ON)
set(CONNECTK_TRAINED_SHAPE "7,6,4" CACHE STRING "The width, height and k that train_ordering is for")
target_compile_definitions(train_ordering PRIVATE "CONNECTK_TRAINED_SHAPE=${CONNECTK_TRAINED_SHAPE}")
