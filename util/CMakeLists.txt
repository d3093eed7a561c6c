connectk_add_room(util NATIVE_ONLY platform_linux.cpp platform_cgroups.cpp WASM_ONLY platform_wasm.cpp)
connectk_join_folders(connectk_util .)
target_link_libraries(connectk_util PRIVATE
  connectk::utf8proc
  $<BUILD_INTERFACE:FastFloat::fast_float>
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
)

# Under a sanitizer the second, fully inlined copy of a search takes minutes to compile.
if(CONNECTK_SANITIZE)
  target_compile_definitions(connectk_util PUBLIC $<BUILD_INTERFACE:CONNECTK_NO_AVX2>)
endif()
