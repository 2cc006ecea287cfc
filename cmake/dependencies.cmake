# The libraries come from the system's packages; `dev` lists Debian's names for them.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(BOOST_MATH_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

set(linked_packages absl_flat_hash_map absl_flat_hash_set absl_statusor absl_str_format absl_time
  re2 yaml-cpp pugixml zlib libzstd libffi libutf8proc)

# Archives come first: Abseil alone is 30 shared objects, which would quadruple start-up time.
set(usual_suffixes ${CMAKE_FIND_LIBRARY_SUFFIXES})
list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET ${linked_packages})
set(CMAKE_FIND_LIBRARY_SUFFIXES ${usual_suffixes})

add_library(benchsieve_dependencies INTERFACE)
target_include_directories(benchsieve_dependencies SYSTEM INTERFACE
  ${BOOST_MATH_INCLUDE_DIR} ${FAST_FLOAT_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR}
  ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(benchsieve_dependencies INTERFACE
  PkgConfig::libraries Threads::Threads ${CMAKE_DL_LIBS})

# Only one file may include Eigen, so only that one gets its headers.
get_target_property(eigen_options Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
list(TRANSFORM eigen_options PREPEND -isystem)
set_source_files_properties(lib/fit/least_squares.cc PROPERTIES COMPILE_OPTIONS "${eigen_options}")
