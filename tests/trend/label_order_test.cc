#include "trend/label_order.h"

#include "gmock/gmock.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

std::string Ordered(std::string_view list) {
  const std::vector<std::string_view> labels = Split(list, '|');
  const std::optional<LabelOrder> order = InferLabelOrder(labels);
  if (!order) return "none";
  std::string text(order->name);
  for (const uint32_t index : order->indexes) Append(text, ' ', labels[index]);
  return text;
}

TEST(OrderTest, NumbersAndDurationsGoByValue) {
  EXPECT_EQ(Ordered("10|9|100"), "value 9 10 100");
  EXPECT_EQ(Ordered("0.5|0.25|1.5"), "value 0.25 0.5 1.5");
  EXPECT_EQ(Ordered("1s|500ms"), "value 500ms 1s");
}

TEST(OrderTest, VersionsGoByTheirParts) {
  EXPECT_EQ(Ordered("1.10|1.11|1.9"), "version 1.9 1.10 1.11");
  EXPECT_EQ(Ordered("v1.2.10|v1.2.9|v1"), "version v1 v1.2.9 v1.2.10");
  EXPECT_EQ(Ordered("2.1.1500|1.2.1600"), "version 1.2.1600 2.1.1500");
  EXPECT_EQ(Ordered("go1.22.1|go1.9"), "version go1.9 go1.22.1");
}

TEST(OrderTest, DatesGoByTheirInstant) {
  EXPECT_EQ(Ordered("2.1.2026|28.12.2025"), "date 28.12.2025 2.1.2026");
  EXPECT_EQ(Ordered("2024-03-01|2023-12-31"), "date 2023-12-31 2024-03-01");
  EXPECT_EQ(Ordered("2024-03-01T09:00:00Z|2024-03-01T10:00:00.5+02:00"),
            "date 2024-03-01T10:00:00.5+02:00 2024-03-01T09:00:00Z");
  EXPECT_EQ(Ordered("Fri Mar 1 09:00:00 2024 +0100|Thu, 29 Feb 2024 09:00:00 +0000|"
                    "2024-02-01 09:00:00 -0500|Mon Jan  1 09:00:00 UTC 2024"),
            "date Mon Jan  1 09:00:00 UTC 2024 2024-02-01 09:00:00 -0500 "
            "Thu, 29 Feb 2024 09:00:00 +0000 Fri Mar 1 09:00:00 2024 +0100");
}

TEST(OrderTest, AnythingElseHasNoOrder) {
  EXPECT_EQ(Ordered("b71c0de|1234567"), "none");
  EXPECT_EQ(Ordered("2024-03-01|yesterday"), "none");
  EXPECT_EQ(Ordered("03/01/24|04/02/23"), "none");
}

TEST(OrderTest, HashesInAlphabeticalOrderAreNoticed) {
  const auto are = [](const std::vector<std::string_view>& labels) {
    return AreSortedHashes(labels);
  };
  EXPECT_TRUE(are({"0a57cb5", "1234567", "7719a1c", "f6e1126"}));
  EXPECT_TRUE(are({"r/b-0a57cb5.txt", "r/b-0a58000.txt", "r/b-0b19a1c.txt", "r/b-0fe1126.txt"}));
  EXPECT_FALSE(are({"7719a1c", "0a57cb5", "1234567", "f6e1126"}));
  EXPECT_FALSE(are({"0a57cb5", "7719a1c"}));
  EXPECT_FALSE(are({"1-f6e1126", "2-0a57cb5", "3-7719a1c", "4-472b07b"}));
  EXPECT_FALSE(are({"20240101.txt", "20240102.txt", "20240103.txt", "20240104.txt"}));
}

}  // namespace
}  // namespace benchsieve::trend
