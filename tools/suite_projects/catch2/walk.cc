#include <cstdint>

// EDIT

static uint64_t Walk(uint64_t state, int steps) {
  for (int i = 0; i < steps; ++i) state = (state ^ (state >> 7)) * 6364136223846793005U;
  return state;
}

uint64_t Edited(uint64_t seed) { return Walk(seed, 1000); }
uint64_t Steady(uint64_t seed) { return Walk(seed, 700); }
