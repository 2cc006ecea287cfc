# What `cmake --install` puts in place. No installed file names the prefix, so the tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS benchsieve)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN *.tar EXCLUDE PATTERN .benchsieve EXCLUDE)

# The command prints its own man page and completions, each time that it is linked.
function(install_generated kind name folder)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(TARGET benchsieve POST_BUILD
    COMMAND benchsieve --generate ${kind} > ${file} BYPRODUCTS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
  install_generated(man benchsieve.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install_generated(bash benchsieve ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install_generated(zsh _benchsieve ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install_generated(fish benchsieve.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

# The library, for CMake and for pkg-config.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/benchsieve)
install(TARGETS benchsieve_library EXPORT benchsieve-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/include/ TYPE INCLUDE)
install(EXPORT benchsieve-targets NAMESPACE benchsieve:: DESTINATION ${package_folder})

list(JOIN linked_packages " " linked_package_words)
configure_file(cmake/benchsieve-config.cmake.in benchsieve-config.cmake @ONLY)
# Headers only grow, so any later release will do.
write_basic_package_version_file(benchsieve-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/benchsieve-config.cmake ${PROJECT_BINARY_DIR}/benchsieve-config-version.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_pc
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
configure_file(cmake/benchsieve.pc.in benchsieve.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/benchsieve.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
