// Runs the pages of the manual that really measure, such as the tutorial.

#include "tests/support/manual.h"

namespace benchsieve {
namespace {

using MeasuringPageTest = ManualPageTest;

TEST_P(MeasuringPageTest, ExamplesEndAsTheyShow) { CheckExamples(); }

INSTANTIATE_TEST_SUITE_P(Manual, MeasuringPageTest, testing::ValuesIn(MeasuringPages()), PageName);

}  // namespace
}  // namespace benchsieve
