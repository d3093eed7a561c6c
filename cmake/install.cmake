# What `cmake --install` and `cpack -G DEB` deliver. The book and the pages are inside the program,
# and nothing names its own prefix, so the installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(room IN LISTS libraries)
  set_target_properties(connectk_${room} PROPERTIES EXPORT_NAME ${room})
  install(TARGETS connectk_${room} EXPORT connectk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  if(EXISTS ${PROJECT_SOURCE_DIR}/${room}/include)
    install(DIRECTORY ${room}/include/ TYPE INCLUDE)
  endif()
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/connectk)
install(EXPORT connectk NAMESPACE connectk:: FILE connectk-targets.cmake
  DESTINATION ${package_folder})
# Every later release runs what was written against an earlier one.
write_basic_package_version_file(connectk-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/connectk-config.cmake cmake/c-libraries.cmake
  ${PROJECT_BINARY_DIR}/connectk-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(NOT CONNECTK_PROGRAM)
  return()
endif()

set(share ${CMAKE_INSTALL_DATADIR})
set(made ${PROJECT_BINARY_DIR}/cli)
install(TARGETS connectk)
install(DIRECTORY configs DESTINATION ${share}/connectk USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE PATTERN results EXCLUDE)
# For the manual's links.
file(RELATIVE_PATH configs ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/connectk/configs)
file(CREATE_LINK ${configs} ${made}/configs SYMBOLIC)
install(FILES ${made}/configs TYPE DOC)
install(FILES ${made}/connectk.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/connectk.bash DESTINATION ${share}/bash-completion/completions RENAME connectk)
install(FILES ${made}/_connectk DESTINATION ${share}/zsh/vendor-completions)
install(FILES ${made}/connectk.fish DESTINATION ${share}/fish/vendor_completions.d)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The connectk authors" CACHE STRING "The package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION
    "Plays Connect Four and its relatives, solves positions exactly, runs
tournaments between bots, grades bots, and counts lines and positions.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For bots in Python, and for opening the browser; then for linking with the libraries.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, xdg-utils")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libyaml-cpp-dev, libutf8proc-dev, libcsv-dev")
  install(FILES LICENSE TYPE DOC RENAME copyright)
  include(CPack)
endif()
