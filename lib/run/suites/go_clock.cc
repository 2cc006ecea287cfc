#include "run/suites/go_clock.h"

#include "io/save.h"
#include "io/source.h"
#include "re2/re2.h"
#include "text/json/writer.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr char kClockFunction[] = R"(
var _, benchsieveReadsCPU = syscall.Getenv("%s")

func init() {
	if _, isSet := syscall.Getenv("%s"); isSet {
		runtime.SetCPUProfileRate(1000)
	}
}

func benchsieveNow() time.Time {
	if !benchsieveReadsCPU {
		return time.Now()
	}
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Unix(0, usage.Utime.Nano()+usage.Stime.Nano())
}
)";

absl::StatusOr<std::string> WriteOverlay(const SuiteSide& side) {
  ASSIGN_OR_RETURN(const std::string root, RunTool(side, {"go", "env", "GOROOT"}));
  const std::string original = Concat(Trim(root), "/src/testing/testing_other.go");
  ASSIGN_OR_RETURN(std::string text, ReadFile(original));
  const bool is_as_expected =
      RE2::Replace(&text, R"((?m)^import "time"$)", R"(import ("runtime"; "syscall"; "time"))") &&
      RE2::Replace(&text, R"(now: time\.Now\(\))", "now: benchsieveNow()") &&
      RE2::Replace(&text, R"(return time\.Since\()", "return benchsieveNow().Sub(");
  if (!is_as_expected) return Error("%s is not as expected", original);
  const std::string copy = side.scratch + "/clock.go";
  RETURN_IF_ERROR(SaveFile(
      copy, text + absl::StrFormat(kClockFunction, kGoCpuClockVariable, kGoFastProfileVariable)));

  JsonWriter json;
  json.BeginObject()
      .Key("Replace")
      .BeginObject()
      .Key(original)
      .String(copy)
      .EndObject()
      .EndObject();
  const std::string overlay = side.scratch + "/overlay.json";
  RETURN_IF_ERROR(SaveFile(overlay, json.Finish()));
  const std::string flag = "-overlay=" + overlay;
  RETURN_IF_ERROR(RunTool(side, {"go", "build", "-trimpath", flag, "testing"}).status());
  return flag;
}

}  // namespace

std::optional<std::string> GoCpuClockFlag(const SuiteSide& side) {
  const absl::StatusOr<std::string> flag = WriteOverlay(side);
  return flag.ok() ? std::optional(*flag) : std::nullopt;
}

}  // namespace benchsieve::run
