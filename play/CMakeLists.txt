set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
connectk_add_room(play ${sources})
target_include_directories(connectk_play SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connectk_play PUBLIC connectk::agents PRIVATE ${CURSES_LIBRARIES})
