connectk_add_room(core)
connectk_join_folders(connectk_core . notation)
target_link_libraries(connectk_core
  PUBLIC connectk::util
  PRIVATE connectk::csv $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
)

set(extra_geometries "")
foreach(shape IN LISTS CONNECTK_FIXED_SHAPES)
  if(NOT shape MATCHES "^([0-9]+)x([0-9]+)k([0-9]+)$")
    message(FATAL_ERROR "CONNECTK_FIXED_SHAPES: write '${shape}' as WIDTHxHEIGHTkK, like 8x8k4")
  endif()
  string(APPEND extra_geometries "Geometry<${CMAKE_MATCH_1},${CMAKE_MATCH_2},${CMAKE_MATCH_3}>,")
endforeach()
if(extra_geometries)
  target_compile_definitions(connectk_core PUBLIC
    "$<BUILD_INTERFACE:CONNECTK_EXTRA_GEOMETRIES=${extra_geometries}>")
endif()
