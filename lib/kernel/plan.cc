#include "kernel/plan.h"

#include <algorithm>
#include <filesystem>

#include "kernel/arguments.h"
#include "kernel/layout.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::kernel {
namespace {

// One use of an operand, and the index of the planned call that makes it.
struct CallSite {
  OperandUse use;
  size_t call = 0;
};

// The settings of one operand, and its uses at each step.
struct OperandUses {
  OperandSettings settings;
  std::vector<std::vector<CallSite>> steps;
};

std::string ShapeOf(const OperandUse& use) {
  const std::string cols = use.is_matrix() ? Concat(", ", std::to_string(use.cols)) : "";
  return absl::StrFormat("%s[%d%s]", use.parameter->type->name, use.rows, cols);
}

// A vector may stand for all cells of a matrix.
bool SameShape(const OperandUse& a, const OperandUse& b) {
  if (a.is_matrix() == b.is_matrix()) return a.rows == b.rows && a.cols == b.cols;
  return a.spanned_rows() * a.cols == b.spanned_rows() * b.cols;
}

absl::StatusOr<RequiredShape> CommonShape(std::span<const CallSite> sites) {
  const OperandUse* first = &sites[0].use;
  for (const CallSite& site : sites) {
    if (site.use.is_matrix() && !first->is_matrix()) first = &site.use;
  }
  RequiredShape required = {first->spanned_rows(), first->cols};
  for (const CallSite& site : sites) {
    const OperandUse& use = site.use;
    const Parameter& parameter = *use.parameter;
    if (parameter.type != first->parameter->type || !SameShape(use, *first)) {
      return parameter.place.Blame(
          Error("%s is %s here, but %s on line %d; give one of them another name",
                parameter.operand, ShapeOf(use), ShapeOf(*first), first->parameter->place.line));
    }
    if (use.ld && required.ld && *use.ld != *required.ld) {
      return parameter.place.Blame(Error("%s has the leading dimension %d here, but %d before",
                                         parameter.operand, *use.ld, *required.ld));
    }
    if (use.ld) required.ld = use.ld;
    if (!first->is_matrix()) required.rows = std::max(required.rows, use.spanned_rows());
  }
  return required;
}

absl::Status CheckFill(const Operand& operand) {
  const Fill fill = operand.fill;
  if (fill == Fill::kFile) return absl::OkStatus();
  const std::string_view name = kFillNames[static_cast<size_t>(fill)];
  if ((fill == Fill::kPivots || fill == Fill::kSwaps) && !operand.type->is_integer()) {
    return Error("%s are integers, but the cells are %s", name, operand.type->name);
  }
  const bool is_square = fill == Fill::kSpd || fill == Fill::kUpper;
  if ((is_square || fill == Fill::kSmall) && operand.type->is_integer()) {
    return Error("%s is not for cells of %s", name, operand.type->name);
  }
  if (!is_square) return absl::OkStatus();
  for (const View& view : operand.views) {
    if (view.rows == view.cols) continue;
    return Error("%s needs a square matrix, not [%d, %d]", name, view.rows, view.cols);
  }
  return absl::OkStatus();
}

class Resolver {
 public:
  Resolver(const Program& program, std::span<const expr::Map> steps, Parallel parallel)
      : program_(program), steps_(steps), plan_{.parallel = parallel} {}

  absl::StatusOr<Plan> Resolve(const MemorySizes& sizes) {
    for (const Call& call : program_.calls) plan_.kernels.push_back(call.kernel);
    plan_.flops.resize(program_.calls.size());
    for (size_t step = 0; step < steps_.size(); ++step) {
      const expr::Value* value = steps_[step].Find(program_.sum_variable);
      plan_.steps.push_back(value ? Concat(program_.sum_variable, "=", expr::ToText(*value)) : "");
      RETURN_IF_ERROR(AtStep(step, AddCalls(step)));
    }
    double bytes = 0;
    for (size_t index = 0; index < operand_uses_.size(); ++index) {
      Operand& operand = plan_.operands[index];
      RETURN_IF_ERROR(Settle(operand_uses_[index], sizes, operand));
      bytes += static_cast<double>(operand.bytes());
    }
    if (bytes <= static_cast<double>(sizes.memory_bytes)) return std::move(plan_);
    const auto largest = std::ranges::max_element(plan_.operands, {}, &Operand::bytes);
    return largest->place.Blame(
        Error("the operands take %.0f MiB, %d of them for %s, but the memory has %d MiB",
              bytes / 0x1p20, largest->bytes() >> 20, largest->name, sizes.memory_bytes >> 20));
  }

 private:
  absl::Status AtStep(size_t step, const absl::Status& status) const {
    if (status.ok() || plan_.steps[step].empty()) return status;
    return Error("%s (with %s)", MessageOf(status), plan_.steps[step]);
  }

  absl::Status AddCalls(size_t step) {
    for (size_t call = 0; call < program_.calls.size(); ++call) {
      ASSIGN_OR_RETURN(EvaluatedCall evaluated, EvaluateCall(program_.calls[call], steps_[step]));
      if (evaluated.flops) plan_.flops[call] = plan_.flops[call].value_or(0) + *evaluated.flops;
      for (const OperandUse& use : evaluated.uses) {
        const size_t index = OperandFor(*use.parameter, call);
        evaluated.arguments[use.argument].operand = index;
        operand_uses_[index].steps[step].push_back({use, plan_.calls.size()});
      }
      plan_.calls.push_back({step, call, std::move(evaluated.arguments)});
    }
    return absl::OkStatus();
  }

  size_t OperandFor(const Parameter& parameter, size_t call) {
    const auto entry = program_.operands.find(parameter.operand);
    const bool listed = entry != program_.operands.end();
    const bool own = parameter.work && !parameter.given && !listed;
    const std::string name =
        own ? absl::StrFormat("%d_%s.%s", call + 1, plan_.kernels[call], parameter.operand)
            : parameter.operand;
    if (const Operand* known = FindByName(plan_.operands, name)) {
      return known - plan_.operands.data();
    }
    OperandSettings settings = listed ? entry->second : OperandSettings{parameter.place};
    if (own) settings.varies_with_sum = plan_.parallel.sum;
    plan_.operands.push_back({.name = name,
                              .place = settings.place,
                              .type = parameter.type,
                              .copy_per_step = settings.varies_with_sum});
    operand_uses_.push_back(
        {std::move(settings), std::vector<std::vector<CallSite>>(steps_.size())});
    return operand_uses_.size() - 1;
  }

  absl::StatusOr<RequiredShape> RequiredShapeAt(const OperandUses& operand_uses,
                                                size_t step) const {
    ASSIGN_OR_RETURN(RequiredShape required, CommonShape(operand_uses.steps[step]));
    if (const std::optional<expr::Expression>& offset = operand_uses.settings.offset) {
      const YamlPlace place = operand_uses.settings.place.In("offset");
      ASSIGN_OR_RETURN(const expr::Value cells,
                       place.Blame(offset->Evaluate(VariablesIn(steps_[step]))));
      ASSIGN_OR_RETURN(required.offset, place.Blame(ToInteger(cells, 0, INT32_MAX)));
    }
    return required;
  }

  absl::Status Settle(const OperandUses& operand_uses, const MemorySizes& sizes, Operand& operand) {
    std::vector<RequiredShape> shapes;
    for (size_t step = 0; step < steps_.size(); ++step) {
      const absl::StatusOr<RequiredShape> required = RequiredShapeAt(operand_uses, step);
      if (!required.ok()) return AtStep(step, required.status());
      shapes.push_back(*required);
    }
    RETURN_IF_ERROR(operand.place.Blame(LayOut(shapes, operand_uses.settings, sizes, operand)));
    for (size_t step = 0; step < steps_.size(); ++step) {
      const int64_t ld = operand.views[step].ld;
      RETURN_IF_ERROR(TellLeadingDimension(operand_uses.steps[step], ld));
      for (const CallSite& site : operand_uses.steps[step]) {
        operand.widest_step =
            std::max(operand.widest_step, site.use.is_matrix() ? ld : site.use.stride);
      }
    }
    RETURN_IF_ERROR(operand.place.Blame(ChooseFill(operand_uses, operand)));
    return CheckRaces(operand_uses.steps[0], operand);
  }

  const std::vector<Parameter>& ParametersAt(const CallSite& site) const {
    return program_.calls[plan_.calls[site.call].call].signature.parameters;
  }

  absl::Status TellLeadingDimension(std::span<const CallSite> sites, int64_t ld) {
    for (const CallSite& site : sites) {
      if (!site.use.ld_argument) continue;
      const size_t position = *site.use.ld_argument;
      const Parameter& parameter = ParametersAt(site)[position];
      ASSIGN_OR_RETURN(
          plan_.calls[site.call].arguments[position],
          parameter.place.Blame(NumbersArgument(parameter, {site.use.ld.value_or(ld)})));
    }
    return absl::OkStatus();
  }

  absl::Status ChooseFill(const OperandUses& operand_uses, Operand& operand) const {
    for (const CallSite& site : operand_uses.steps[0]) {
      if (operand.fill == Fill::kRandom) operand.fill = site.use.parameter->fill;
      operand.refilled = operand.refilled || site.use.parameter->fresh;
    }
    operand.fill = operand_uses.settings.fill.value_or(operand.fill);
    for (size_t step = 0; operand.fill == Fill::kFile && step < steps_.size(); ++step) {
      ASSIGN_OR_RETURN(const std::string file,
                       operand_uses.settings.file.Render(VariablesIn(steps_[step])));
      operand.views[step].file = std::filesystem::path(program_.folder) / file;
    }
    // Steps of different shapes that share the memory may each need their own cells.
    if (SuitsOneShape(operand.fill) && !operand.copy_per_step) {
      const View& first = operand.views[0];
      operand.refilled = operand.refilled || std::ranges::any_of(operand.views, [&](const View& v) {
                           return v.rows != first.rows || v.cols != first.cols ||
                                  v.ld != first.ld || v.file != first.file;
                         });
    }
    return CheckFill(operand);
  }

  // Two factorisations of the same memory at once fail at random. Other races only change values.
  absl::Status CheckRaces(std::span<const CallSite> sites, const Operand& operand) const {
    const CallSite* earlier = nullptr;
    for (const CallSite& site : sites) {
      const Parameter& parameter = *site.use.parameter;
      if (!parameter.fresh ||
          std::ranges::count(ParametersAt(site), Parameter::Kind::kInfo, &Parameter::kind) == 0) {
        continue;
      }
      if (plan_.parallel.sum && steps_.size() > 1 && !operand.copy_per_step) {
        return parameter.place.Blame(
            Error("the parallel sum would overwrite %s from several threads; add "
                  "operands: {%s: {vary: [%s]}}",
                  operand.name, operand.name, program_.sum_variable));
      }
      if (plan_.parallel.calls && earlier != nullptr && earlier->call != site.call) {
        return parameter.place.Blame(Error(
            "two parallel calls would overwrite %s; give one of them another name", operand.name));
      }
      earlier = &site;
    }
    return absl::OkStatus();
  }

  const Program& program_;
  std::span<const expr::Map> steps_;
  Plan plan_;
  std::vector<OperandUses> operand_uses_;  // One for each operand of the plan.
};

}  // namespace

absl::StatusOr<Plan> Resolve(const Program& program, std::span<const expr::Map> steps,
                             Parallel parallel, const MemorySizes& sizes) {
  if (steps.empty()) return program.calls[0].place.Blame(Error("the sum has no values"));
  return Resolver(program, steps, parallel).Resolve(sizes);
}

}  // namespace benchsieve::kernel
