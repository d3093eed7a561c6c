connectk_add_room(analysis)
connectk_join_folders(connectk_analysis .)
target_link_libraries(connectk_analysis PUBLIC connectk::agents)
