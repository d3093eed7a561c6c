connectk_add_room(util)
connectk_join_folders(connectk_util .)
target_include_directories(connectk_util PRIVATE ../core/include)

# Under a sanitizer the second, fully inlined copy of a search takes minutes to compile.
if(CONNECTK_SANITIZE)
  target_compile_definitions(connectk_util PUBLIC $<BUILD_INTERFACE:CONNECTK_NO_AVX2>)
endif()
