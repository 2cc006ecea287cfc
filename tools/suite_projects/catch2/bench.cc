#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#include <cstdint>

uint64_t Edited(uint64_t seed);
uint64_t Steady(uint64_t seed);

TEST_CASE("edited", "[!benchmark]") {
  BENCHMARK("walk") { return Edited(1); };
}

TEST_CASE("steady", "[!benchmark]") {
  BENCHMARK("walk") { return Steady(1); };
}
