connectk_add_room(tournament)
connectk_join_folders(connectk_tournament config formats referee report run stats)
connectk_embed(connectk_tournament report_source ${PROJECT_SOURCE_DIR}/web
  board/* dom.js report/* report/style/* style/base.css)
# The target gained its namespace in yaml-cpp 0.8.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_namespace yaml-cpp::)
endif()
target_link_libraries(connectk_tournament PUBLIC connectk::analysis PRIVATE ${yaml_namespace}yaml-cpp)
