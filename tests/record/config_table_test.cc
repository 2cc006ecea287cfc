#include "record/config_table.h"

#include <algorithm>
#include <random>
#include <vector>

#include "gmock/gmock.h"

namespace benchsieve {
namespace {

TEST(ConfigTable, EqualsATableOfWholeLists) {
  std::mt19937 random(1);
  ConfigTable table;
  ListTable<Setting> plain;
  std::vector<Setting> settings;
  for (int step = 0; step < 3000; ++step) {
    if (step % 4 == 0) settings.resize(random() % 100);
    if (!settings.empty()) settings[random() % settings.size()].value = random() % 2;
    ASSERT_EQ(table.Intern(settings), plain.Intern(settings));
  }
  ASSERT_EQ(table.size(), plain.size());
  for (ConfigId id = 0; id < table.size(); ++id) {
    EXPECT_TRUE(std::ranges::equal(table[id], plain[id])) << id;
  }
}

}  // namespace
}  // namespace benchsieve
