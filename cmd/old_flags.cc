#include "cmd/old_flags.h"

#include "cmd/setters.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

absl::Status CheckDeltaTest(const std::string& test) {
  for (const std::string_view spelling : {"utest", "u-test", "u"}) {
    if (EqualsIgnoringCase(test, spelling)) return absl::OkStatus();
  }
  if (EqualsIgnoringCase(test, "none")) {
    return Error("none is not on offer; --interval shows every change, significant or not");
  }
  return Error("%s is not on offer; leave the flag out for the Mann-Whitney U test (utest)",
               Quoted(test));
}

}  // namespace

void DeclareOldFlags(Flags& flags, Layout& layout, const CompareFormat*& format) {
  flags.Section("");
  flags.Action("geomean", "", [] { return absl::OkStatus(); });
  flags.Value("delta-test", "TEST", "", CheckDeltaTest);
  flags.Value("split", "KEYS", "", Parsing(ParseProjection, layout.table));
  flags.Action("norange", "", [] {
    return Error("ranges are always shown; --format csv has them in a column of their own");
  });
  for (const char* name : {"csv", "html"}) {
    flags.Action(name, "", [name, &format] {
      format = FindByName(kCompareFormats, name);
      return absl::OkStatus();
    });
  }
}

}  // namespace benchsieve
