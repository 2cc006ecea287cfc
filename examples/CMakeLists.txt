# Builds the example programs against an installed benchsieve:
#
#   cmake -S examples -B build-examples && cmake --build build-examples
cmake_minimum_required(VERSION 3.22)
project(benchsieve_examples LANGUAGES CXX)

# Within benchsieve's own build, the target is already there.
if(NOT TARGET benchsieve::benchsieve)
  find_package(benchsieve 0.1 REQUIRED)
endif()

foreach(example check_change typed_config)
  add_executable(${example} ${example}.cc)
  target_link_libraries(${example} PRIVATE benchsieve::benchsieve)
endforeach()
