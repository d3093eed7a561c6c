# Runs the example PROGRAM into OUT, which is emptied first, since a finished event plays nothing.
file(REMOVE_RECURSE ${OUT})
execute_process(COMMAND ${EMULATOR} ${PROGRAM} ${CMAKE_CURRENT_LIST_DIR}/own_agent/ladder.yaml
  ${OUT} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
set(expected "mine: 188 points from 200 games
greedy: 103.5 points from 200 games
dice: 8.5 points from 200 games
")
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "The example printed:\n${printed}In version 0.1 it printed:\n${expected}")
endif()
