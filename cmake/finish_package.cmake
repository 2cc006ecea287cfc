# CPack runs this on the installed tree, just before it packs it.
cmake_minimum_required(VERSION 3.22)

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(doc ${prefix}/${CPACK_BENCHSIEVE_DOCDIR})

# The command holds other libraries' code, so their notices go with it. They are taken from the
# machine that built it, and so belong to the very versions that it holds.
file(WRITE ${doc}/third-party/README
"The command benchsieve contains code of the libraries whose notices are in this folder, each
under the name of its Debian package. The licences that they refer to are in common-licenses.
Eigen, under the MPL 2.0, is used unchanged; its source is Debian's source package eigen3.
It also contains parts of Boost.Math and of GCC's runtime libraries, whose licences ask for no
notice with a binary.
")
foreach(package ${CPACK_BENCHSIEVE_NOTICE_PACKAGES})
  set(notice ${CPACK_BENCHSIEVE_NOTICES_DIR}/${package}/copyright)
  if(NOT EXISTS ${notice})
    message(FATAL_ERROR "${notice} is missing, and a package must hold that library's notice. "
      "Configure with -DCPACK_BENCHSIEVE_NOTICES_DIR=DIR if the notices are elsewhere.")
  endif()
  file(READ ${notice} text)
  file(WRITE ${doc}/third-party/${package} "${text}")
  string(REGEX MATCHALL "common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
  foreach(licence ${licences})
    if(EXISTS /usr/share/${licence})
      file(READ /usr/share/${licence} text)
      file(WRITE ${doc}/third-party/${licence} "${text}")
    endif()
  endforeach()
endforeach()

# Debian's own places and names.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(zsh ${prefix}/${CPACK_BENCHSIEVE_DATADIR}/zsh)
  file(RENAME ${zsh}/site-functions ${zsh}/vendor-completions)
  execute_process(COMMAND gzip -9n ${prefix}/${CPACK_BENCHSIEVE_MANDIR}/man1/benchsieve.1
    COMMAND_ERROR_IS_FATAL ANY)
  # This is the one file of the folder that even a minimal system keeps.
  file(WRITE ${doc}/copyright
    "benchsieve is under the Apache License 2.0: /usr/share/common-licenses/Apache-2.0\n\n"
    "The notices of the libraries that it contains are in the folder third-party.\n")
endif()
