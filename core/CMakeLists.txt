connectk_add_room(core
  board_spec.cpp
  file.cpp
  game.cpp
  json_writer.cpp
  line_count.cpp
  line_drawing.cpp
  line_formula.cpp
  line_reader.cpp
  machine.cpp
  notation/board_forms.cpp
  notation/entry.cpp
  notation/forms.cpp
  notation/grid_form.cpp
  notation/json_form.cpp
  notation/move_forms.cpp
  notation/notation.cpp
  notation/position_reader.cpp
  notation/spreadsheet.cpp
  quantities.cpp
  score.cpp
  shape.cpp
  text.cpp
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

target_sources(connectk_core PRIVATE game_record.cpp)
