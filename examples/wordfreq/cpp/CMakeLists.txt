cmake_minimum_required(VERSION 3.22)
project(wordfreq LANGUAGES CXX)

find_package(benchmark REQUIRED)
add_executable(bench bench.cc)
target_compile_options(bench PRIVATE -O2)
target_link_libraries(bench PRIVATE benchmark::benchmark_main)
