add_executable(train_ordering train_ordering.cpp)
connectk_configure(train_ordering)
target_link_libraries(train_ordering PRIVATE connectk::solver)
set(CONNECTK_TRAINED_SHAPE "7,6,4" CACHE STRING "The width, height and k that train_ordering is for")
target_compile_definitions(train_ordering PRIVATE "CONNECTK_TRAINED_SHAPE=${CONNECTK_TRAINED_SHAPE}")

add_executable(bare_games bare_games.cpp)
connectk_configure(bare_games)
target_link_libraries(bare_games PRIVATE connectk::agents)

add_executable(move_cost move_cost.cpp)
connectk_configure(move_cost)
target_link_libraries(move_cost PRIVATE connectk::agents)

add_executable(fit_weights fit_weights.cpp)
connectk_configure(fit_weights)
target_link_libraries(fit_weights PRIVATE connectk::agents)
