#include <algorithm>

#include "kernel/plan.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::kernel {
namespace {

std::string DescribeOperand(const Operand& operand) {
  const View& largest = *std::ranges::max_element(
      operand.views, {}, [](const View& view) { return view.rows * view.cols; });
  std::string text = absl::StrFormat("%s: %s[%d", operand.name, operand.type->name, largest.rows);
  if (largest.cols != 1) absl::StrAppendFormat(&text, ", %d", largest.cols);
  Append(text, "] ");
  Append(text, operand.fill == Fill::kFile ? Concat("from ", Printable(largest.file))
                                           : Concat(kFillNames[static_cast<size_t>(operand.fill)]));
  if (operand.refilled) text += " fresh";
  const size_t copies = operand.ring * (operand.copy_per_step ? operand.views.size() : 1);
  if (copies > 1) absl::StrAppendFormat(&text, ", %d copies", copies);
  return Concat(text, ", ", Counted(operand.bytes(), "byte"));
}

}  // namespace

std::string Describe(const Plan& plan, const PlannedCall& call) {
  std::vector<std::string_view> shown;
  for (const Argument& argument : call.arguments) {
    if (!argument.shown.empty()) shown.push_back(argument.shown);
  }
  const std::string& step = plan.steps[call.step];
  return Concat(step, step.empty() ? "" : ": ", plan.kernels[call.call], "(", Join(shown, ", "),
                ")");
}

std::vector<std::string> Describe(const Plan& plan) {
  std::vector<std::string> lines;
  lines.reserve(plan.calls.size() + plan.operands.size());
  for (const PlannedCall& call : plan.calls) lines.push_back(Describe(plan, call));
  for (const Operand& operand : plan.operands) lines.push_back(DescribeOperand(operand));
  return lines;
}

}  // namespace benchsieve::kernel
