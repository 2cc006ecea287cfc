find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(test_support PUBLIC benchsieve_library GTest::gmock)
# Optimising test code costs more time than it saves.
target_compile_options(test_support PUBLIC -O0)

# A test program is one folder, and so one unit.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Each folder of *_test.cc files is one program, FOLDER_test, run from the top of the source tree.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cc)
foreach(source ${test_sources})
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET ${folder}_test)
    add_executable(${folder}_test)
    target_link_libraries(${folder}_test PRIVATE test_support GTest::gmock_main)
    add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT BENCHSIEVE=$<TARGET_FILE:benchsieve>)
  endif()
  target_sources(${folder}_test PRIVATE ${source})
endforeach()

# These tests measure real programs, and choose methods by how those use the cores.
set_tests_properties(suites PROPERTIES RUN_SERIAL ON)

file(GLOB benchmark_sources CONFIGURE_DEPENDS bench/*_bench.cc)
if(benchmark_sources)
  add_executable(benchmarks ${benchmark_sources})
  target_include_directories(benchmarks PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(benchmarks PRIVATE benchsieve_library benchmark::benchmark_main)
endif()

# The full simulation behind the rates in docs/reference/trend.md.
add_executable(trend_rates trend/rates.cc)
target_include_directories(trend_rates PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(trend_rates PRIVATE benchsieve_library)

# A real Google Benchmark program, whose three outputs formats_test reads.
add_executable(gbench_program formats/gbench_program.cc)
target_link_libraries(gbench_program PRIVATE benchmark::benchmark_main)
add_dependencies(formats_test gbench_program)
target_compile_definitions(formats_test PRIVATE GBENCH_PROGRAM="$<TARGET_FILE:gbench_program>")

# Another, on which run_test tries the patterns of {{filter}}.
add_executable(awkward_gbench run/awkward_gbench.cc)
target_link_libraries(awkward_gbench PRIVATE benchmark::benchmark)
add_dependencies(run_test awkward_gbench)
target_compile_definitions(run_test PRIVATE AWKWARD_GBENCH="$<TARGET_FILE:awkward_gbench>")

# fuzz_test replays the fuzz targets over their seeds; `fuzzer` is the same code under libFuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cc)
list(FILTER fuzz_sources EXCLUDE REGEX "_test.cc$")
target_sources(fuzz_test PRIVATE ${fuzz_sources})
if(BENCHSIEVE_FUZZ)
  add_executable(fuzzer ${fuzz_sources} support/saving.cc)
  target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(fuzzer PRIVATE benchsieve_library)
  # Only the library's branches should guide the search.
  target_compile_options(fuzzer PRIVATE -fno-sanitize=fuzzer-no-link)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

if(BENCHSIEVE_SANITIZE MATCHES thread)
  # The tests of threads alone, with only the folders that they need. .ci/threads runs them.
  set(folders benchfmt io os record text text/escape text/number)
  list(TRANSFORM folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/lib/\\0/*.cc")
  file(GLOB thread_sources CONFIGURE_DEPENDS
    ${folders} benchfmt/threads_test.cc os/parallel_test.cc support/recording.cc)
  add_executable(thread_tests EXCLUDE_FROM_ALL ${thread_sources})
  target_include_directories(thread_tests PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/lib/include)
  target_link_libraries(thread_tests PRIVATE benchsieve_dependencies GTest::gmock_main)
  compile_by_folder(thread_tests)

  # ThreadSanitizer cannot see how OpenBLAS's own threads wait for each other.
  set_property(TEST kernel APPEND PROPERTY ENVIRONMENT OPENBLAS_NUM_THREADS=1)
endif()
