# Runs the example PROGRAM into OUT, which is emptied first, since a finished event plays nothing.
file(REMOVE_RECURSE ${OUT})
set(example ${EMULATOR} ${PROGRAM} ${CMAKE_CURRENT_LIST_DIR}/own_agent/ladder.yaml ${OUT})
execute_process(COMMAND ${example} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
# In a folder that version 0.1 began, all pairings share their openings, so the games are its games.
file(STRINGS ${OUT}/games.jsonl header LIMIT_COUNT 1)
string(JSON header REMOVE "${header}" event own_openings)
string(REPLACE "\n" "" header "${header}")
file(WRITE ${OUT}/games.jsonl "${header}\n")
execute_process(COMMAND ${example} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
set(expected "mine: 188 points from 200 games
greedy: 103.5 points from 200 games
dice: 8.5 points from 200 games
")
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "The example printed:\n${printed}In version 0.1 it printed:\n${expected}")
endif()
