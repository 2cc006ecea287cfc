# Language level, warnings, sanitizers and ccache, for every target of this project.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would change the last digit of results from one CPU to the next.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wconversion -Wshadow
  -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<CONFIG:Release>:-O2>
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-ambiguous-reversed-operator>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside std::string's operator+ (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(BENCHSIEVE_WERROR)
  add_compile_options(-Werror)
endif()

if(BENCHSIEVE_FUZZ)
  set(BENCHSIEVE_SANITIZE address,undefined)
  add_compile_options(-O1 -fsanitize=fuzzer-no-link)
endif()
if(BENCHSIEVE_SANITIZE)
  add_compile_options(-fsanitize=${BENCHSIEVE_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BENCHSIEVE_SANITIZE})
endif()
if(BENCHSIEVE_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # With these, the build is quicker and the program starts at once. A position-independent one
  # would first relocate millions of the checks' descriptions.
  add_compile_options(-Og -fno-pie --param=asan-instrumentation-with-call-threshold=0)
  add_link_options(-no-pie)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, clones in different folders share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE_PROGRAM})
endif()
