set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)
# Only its package knows the definitions that the library was built with, and they change its ABI.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()

connectk_add_room(play)
connectk_join_folders(connectk_play api http session terminal)
# All of web/ but the report and the types.
connectk_embed(connectk_play page_file ${PROJECT_SOURCE_DIR}/web
  board/* parts/* screens/* style/* dom.js icon.svg index.html main.js storage.js server.js words.js)
target_include_directories(connectk_play SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connectk_play
  PUBLIC connectk::analysis
  PRIVATE ${CURSES_LIBRARIES} httplib::httplib nlohmann_json::nlohmann_json
)
