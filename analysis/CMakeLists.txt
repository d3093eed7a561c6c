connectk_add_room(analysis NATIVE_ONLY board_batch.cpp dataset.cpp grade_report.cpp grading.cpp
  sampler.cpp scorer.cpp solve_queue.cpp test_suite.cpp vector_env.cpp)
connectk_join_folders(connectk_analysis .)
target_link_libraries(connectk_analysis PUBLIC connectk::agents)
