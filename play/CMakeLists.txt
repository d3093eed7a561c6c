set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)

connectk_add_room(play
  diagram.cpp
  levels.cpp
  messages.cpp
  name.cpp
  sitting.cpp
  terminal/conversation.cpp
  terminal/full_screen.cpp
  terminal/game_page.cpp
  terminal/picture.cpp
  terminal/prompts.cpp
  terminal/screen.cpp
  terminal/text_page.cpp
)
target_include_directories(connectk_play SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connectk_play PUBLIC connectk::agents PRIVATE ${CURSES_LIBRARIES})
