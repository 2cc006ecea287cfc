// The words by which the columns of generic tables are known.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve::formats {

// The words of a header in lower case, and its runs of digits: `p99LatencyMs` has four.
std::vector<std::string> HeaderWords(std::string_view header);

inline bool IsAmong(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// clang-format off
inline constexpr std::string_view kDurationWords[] = {
    "time", "times", "latency", "duration", "elapsed", "runtime", "walltime", "cputime", "wall",
    "real", "user", "sys"};
inline constexpr std::string_view kMemoryWords[] = {"memory", "mem", "rss", "maxrss", "heap", "peak"};
inline constexpr std::string_view kRateWords[] = {
    "throughput", "bandwidth", "speed", "ops", "qps", "rps", "tps", "fps", "iops", "flops", "mflops",
    "gflops", "tflops", "mbps", "gbps", "mbs", "gbs"};
inline constexpr std::string_view kOtherResultWords[] = {
    "score", "speedup", "efficiency", "cycles", "instructions", "allocs", "allocations", "misses",
    "energy", "watts", "joules", "errors", "failures", "accuracy"};

// Such a column may say whether a run went well, or count the runs that did.
inline constexpr std::string_view kOutcomeWords[] = {
    "success", "successes", "successful", "succeeded", "ok", "passed", "completed", "failure",
    "fail", "fails", "failed", "timeouts"};
// A number that ends in one of these stands for something, and measures nothing.
inline constexpr std::string_view kIdentifierWords[] = {"id", "idx", "no", "nr", "number"};

// `p` is what is left of a percentile such as `p99`.
inline constexpr std::string_view kAverageWords[] = {
    "mean", "median", "average", "avg", "med", "p", "percentile"};
inline constexpr std::string_view kDeviationWords[] = {
    "stddev", "stdev", "std", "dev", "sd", "deviation", "variance", "var", "stderr", "sem", "error",
    "err", "margin", "moe", "rme", "ci", "confidence", "cv", "rsd", "mad", "iqr", "spread"};
inline constexpr std::string_view kBoundWords[] = {
    "min", "max", "minimum", "maximum", "lower", "upper", "low", "high", "lb", "ub", "best", "worst",
    "fastest", "slowest"};

// Such a column numbers the repetitions. In the plural it counts them.
inline constexpr std::string_view kRepetitionWords[] = {
    "run", "rep", "repetition", "trial", "sample", "iteration", "iter", "repeat", "replicate",
    "round", "attempt"};

inline constexpr std::string_view kParameterWords[] = {
    "nodes", "ranks", "procs", "tasks", "threads", "cores", "gpus", "n", "size", "nnodes", "nprocs",
    "np", "ntasks", "nthreads", "processes", "processors", "thread", "cpus", "workers", "clients",
    "concurrency", "batch", "m", "k", "dim", "seed", "version", "commit"};
// The size of one of these is chosen, not measured.
inline constexpr std::string_view kInputWords[] = {
    "input", "problem", "data", "dataset", "batch", "block", "chunk", "buffer", "message", "msg",
    "payload", "array", "vector", "matrix", "grid", "tile"};
// With a unit, one of these may have been chosen or measured.
inline constexpr std::string_view kSettingWords[] = {
    "size", "length", "len", "timeout", "interval", "limit", "budget"};
// clang-format on

inline bool IsResultWord(std::string_view word) {
  return IsAmong(word, kDurationWords) || IsAmong(word, kMemoryWords) ||
         IsAmong(word, kRateWords) || IsAmong(word, kOtherResultWords);
}

}  // namespace benchsieve::formats
