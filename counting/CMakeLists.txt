connectk_add_room(counting)
connectk_join_folders(connectk_counting .)
target_link_libraries(connectk_counting PUBLIC connectk::core)
