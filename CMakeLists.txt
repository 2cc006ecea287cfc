cmake_minimum_required(VERSION 3.22)
project(benchsieve VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Compares benchmark results, and gates CI on them")

option(BENCHSIEVE_INSTALL "Add the rules for installing and packing" ${PROJECT_IS_TOP_LEVEL})
option(BENCHSIEVE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(BENCHSIEVE_WERROR "Treat warnings as errors" OFF)
option(BENCHSIEVE_FUZZ "Build tests/fuzz with libFuzzer; needs clang" OFF)
set(BENCHSIEVE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/unity.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.cc)
add_library(benchsieve_library STATIC ${library_sources})
add_library(benchsieve::benchsieve ALIAS benchsieve_library)
set_target_properties(benchsieve_library PROPERTIES OUTPUT_NAME benchsieve EXPORT_NAME benchsieve)
target_compile_features(benchsieve_library PUBLIC cxx_std_20)
target_include_directories(benchsieve_library
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include> PRIVATE lib)
target_link_libraries(benchsieve_library PUBLIC $<BUILD_INTERFACE:benchsieve_dependencies>)
# benchsieve-config.cmake finds these again. No public header includes theirs.
foreach(library PkgConfig::benchsieve_libraries Threads::Threads ${CMAKE_DL_LIBS})
  target_link_libraries(benchsieve_library INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${library}>>)
endforeach()
compile_by_folder(benchsieve_library)
embed_files(benchsieve_library ready_specs.inc lib/extract/ready/*.yaml)
embed_files(benchsieve_library kernel_signatures.inc lib/kernel/signatures/*.yaml)
embed_files(benchsieve_library plot_styles.inc lib/plot/plot.css)
embed_files(benchsieve_library page_files.inc "lib/render/assets/*;lib/plot/plot.css" SHA256)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cmd/*.cc)
add_executable(benchsieve ${command_sources})
target_include_directories(benchsieve PRIVATE . lib)
target_link_libraries(benchsieve PRIVATE benchsieve_library CLI11::CLI11)
compile_by_folder(benchsieve)
set_source_files_properties(cmd/main.cc PROPERTIES
  COMPILE_DEFINITIONS BENCHSIEVE_VERSION="${PROJECT_VERSION}")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BENCHSIEVE_SANITIZE)
  # Loading shared objects would take longer than an everyday comparison.
  target_link_options(benchsieve PRIVATE -static-libstdc++ -static-libgcc)
endif()

if(BENCHSIEVE_INSTALL)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()

if(BENCHSIEVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
