// Decides which nodes are worse than their peers. docs/reference/outliers.md gives its reasons and
// rates.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stats/student_t.h"

namespace benchsieve::outliers {

// Fewer nodes say too little about their own noise.
constexpr size_t kLeastNodes = 5;

// Each is worse than the one before.
enum class Standing : uint8_t { kSound, kSuspect, kSlow };

// One node in one series.
struct Reading {
  double value = 0;  // Above zero.
  size_t samples = 1;
};

struct PeerVerdicts {
  std::vector<Standing> standings;  // One for each reading, as is the next.
  std::vector<bool> is_peer;
  size_t peers = 0;
  double peer_median = 0;
  // These two are logs: the peers' standard deviation, and how much worse than their median a node
  // with the usual number of samples must be to be slow.
  double noise = 0;
  double detectable = 0;
};

struct PeerTest {
  bool higher_is_better = false;
  double threshold = 0.05;  // A fraction.
  // The chance of a false alarm that one node may spend in this series.
  double chance = 0.01;
};

// REQUIRES: there are at least kLeastNodes readings.
PeerVerdicts JudgeAgainstPeers(std::span<const Reading> readings, const PeerTest& test,
                               StudentT& student);

}  // namespace benchsieve::outliers
