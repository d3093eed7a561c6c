find_package(yaml-cpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
connectk_add_room(tournament ${sources})
connectk_join_folders(connectk_tournament . formats judging report)
connectk_embed(connectk_tournament report_source ${PROJECT_SOURCE_DIR}/web
  board/* dom.js report/* style/base.css)
# The target gained its namespace in yaml-cpp 0.8.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_namespace yaml-cpp::)
endif()
target_link_libraries(connectk_tournament PUBLIC connectk::agents PRIVATE ${yaml_namespace}yaml-cpp)
