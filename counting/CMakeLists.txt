connectk_add_room(counting)
target_link_libraries(connectk_counting PUBLIC connectk::core)
