connectk_add_room(play)
connectk_join_folders(connectk_play api http session terminal)
# All of web/ but the report and the types.
connectk_embed(connectk_play page_file ${PROJECT_SOURCE_DIR}/web
  board/* parts/* screens/* style/* dom.js icon.svg index.html main.js storage.js server.js words.js)
target_include_directories(connectk_play SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connectk_play
  PUBLIC connectk::analysis
  PRIVATE ${CURSES_LIBRARIES} Boost::headers nlohmann_json::nlohmann_json
)
