# The C libraries that bring no CMake package, as imported targets. The installed package looks for
# them again through this file, so that it names no path of the machine that built it.
foreach(library utf8proc csv)
  if(NOT TARGET connectk::${library})
    find_library(CONNECTK_${library}_LIBRARY ${library} REQUIRED)
    find_path(CONNECTK_${library}_INCLUDE ${library}.h REQUIRED)
    add_library(connectk::${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(connectk::${library} PROPERTIES
      IMPORTED_LOCATION ${CONNECTK_${library}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${CONNECTK_${library}_INCLUDE})
  endif()
endforeach()
