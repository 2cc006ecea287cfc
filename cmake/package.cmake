# `cpack` in the build folder makes a .deb and a tarball of what `cmake --install` gives.

# Debian's packages of the libraries whose code is in the command, or which the archive needs.
set(linked_debian_packages
  libabsl-dev libre2-dev libyaml-cpp-dev libpugixml-dev zlib1g-dev libzstd-dev libffi-dev
  libutf8proc-dev)
set(CPACK_BENCHSIEVE_NOTICE_PACKAGES
  ${linked_debian_packages} libcli11-dev libeigen3-dev libfast-float-dev libprotozero-dev
  rapidjson-dev)
set(CPACK_BENCHSIEVE_NOTICES_DIR /usr/share/doc CACHE PATH
  "Holds PACKAGE/copyright for each library that a package's command contains")
set(CPACK_BENCHSIEVE_DOCDIR ${CMAKE_INSTALL_DOCDIR})
set(CPACK_BENCHSIEVE_DATADIR ${CMAKE_INSTALL_DATADIR})
set(CPACK_BENCHSIEVE_MANDIR ${CMAKE_INSTALL_MANDIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_package.cmake)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS_PROGRAM dpkg-shlibdeps)
if(DPKG_SHLIBDEPS_PROGRAM)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR ${PROJECT_NAME})
set(CPACK_PACKAGE_CONTACT "benchsieve maintainers"
  CACHE STRING "The maintainer of the .deb: NAME <ADDRESS>")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-${platform})
set(CPACK_PACKAGE_DESCRIPTION
"benchsieve says which differences between benchmark results are real. It reads
Go's benchmark format, other harnesses' results and raw logs, gates CI, and
takes measurements itself.

The command needs only the C runtime. Programs that use the static C++ library
also link with the suggested packages, in the versions that it was built with.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN linked_debian_packages ", " suggested)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, pkg-config, ${suggested}")

include(CPack)
