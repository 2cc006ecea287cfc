#include "os/machine.h"

#include "gtest/gtest.h"
#include "tests/support/scratch.h"

namespace benchsieve {
namespace {

TEST(CpuQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
  const ScratchFolder root;
  root.Write("ci/cpu.max", "250000 100000\n");
  root.Write("ci/job/cpu.max", "max 100000\n");
  root.Write("ci/small/cpu.max", "10000 100000\n");
  EXPECT_EQ(CpuQuota("0::/ci/job\n", root.path()), 3);
  EXPECT_EQ(CpuQuota("0::/ci/small\n", root.path()), 1);
  EXPECT_EQ(CpuQuota("0::/other\n", root.path()), std::nullopt);
  EXPECT_EQ(CpuQuota("", root.path()), std::nullopt);
}

TEST(CpuQuota, ReadsTheFirstVersionAsAContainerSeesIt) {
  const ScratchFolder root;
  root.Write("cpu/cpu.cfs_period_us", "100000\n");
  root.Write("cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(CpuQuota("5:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n", root.path()), 2);
  root.Write("cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(CpuQuota("4:cpu,cpuacct:/\n", root.path()), std::nullopt);
}

}  // namespace
}  // namespace benchsieve
