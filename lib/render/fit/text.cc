#include <vector>

#include "render/fit/formats.h"
#include "render/fit/scaling_text.h"
#include "render/fit/words.h"
#include "text/number/format.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

void AppendModel(const Series& series, const ModelSelection& selection, std::string& text) {
  Append(text, "  model: ", FormulaOf(selection.best));
  const Parameter& parameter = series.id.parameter;
  if (parameter.is_setting) Append(text, ", where n is ", Printable(parameter.name));
  if (parameter.is_duration) text += parameter.is_setting ? " in ns" : ", where n is in ns";
  absl::StrAppendFormat(&text, "\n  error: %.1f%% over %d points\n", 100 * selection.best.error(),
                        series.usable_points);
  std::vector<std::string_view> others;
  for (const Growth growth : selection.OtherGrowths()) others.push_back(RowOf(growth).name);
  if (!others.empty()) Append(text, "  also fits: ", Join(others, ", "), '\n');
  if (const std::optional<Point>& outlier = series.outlier) {
    Append(text, "  but at ", FormatPlain(outlier->n), " it gives ", Figure(*outlier->modelled),
           ", where ", Figure(outlier->y), " was measured\n");
  }
  for (const Forecast& forecast : series.forecasts) {
    const bool is_plain = ParseFloat(forecast.target).ok();
    Append(text, "  at ", is_plain ? FormatPlain(forecast.n) : forecast.target, ": ",
           PredictionText(forecast.prediction), '\n');
  }
}

void AppendPoints(const Series& series, std::string& text) {
  for (const Point& point : series.points) {
    Append(text, "  at ", FormatPlain(point.n), series.id.parameter.is_duration ? "ns" : "", ": ",
           Figure(point.y));
    if (point.peak_share) Append(text, ", ", ShareText(*point.peak_share), " of the peak");
    text += '\n';
  }
}

// `2.5`, `66` or `1.2e+09`.
std::string FactorText(double factor) {
  return factor >= 10 && factor < 1e6 ? absl::StrFormat("%.0f", factor)
                                      : absl::StrFormat("%.2g", factor);
}

std::string RiseText(const Rise& rise, Growth limit, std::string_view likeness = "") {
  return Concat("    from n=", FormatPlain(rise.from_n), " to ", FormatPlain(rise.to_n),
                " the cost rises ", FactorText(rise.factor), "-fold", likeness, ", where ",
                BigO(limit), " allows ", FactorText(rise.allowed), "-fold\n");
}

void AppendLimit(const LimitCheck& check, Growth limit, const Style& style, std::string& text) {
  const auto headline = [&](std::string_view words, Color color) {
    AppendPainted(text += "  ", words, style.Use(color));
    text += '\n';
  };
  if (check.verdict == LimitVerdict::kExceeds) {
    headline("FAIL: grows faster than " + BigO(limit), Color::kRed);
  } else if (check.verdict == LimitVerdict::kUndecided) {
    headline(Concat("UNDECIDED: may grow faster than ", BigO(limit),
                    check.excess || check.jump ? "; measure larger sizes to see if this goes on"
                                               : "; measure more sizes, over a wider range"),
             Color::kYellow);
  } else if (check.jump) {
    headline(Concat("within ", BigO(limit), " apart from one jump, as when a cache fills"),
             Color::kPlain);
  }
  if (const std::optional<Rise>& excess = check.excess) {
    text += RiseText(*excess, limit, absl::StrFormat(", like n^%.2f", excess->Exponent()));
    text +=
        "    the rise is spread over several sizes, so one cache that fills does not "
        "explain it\n";
  }
  if (check.jump) text += RiseText(*check.jump, limit);
}

std::string SeriesText(const Series& series, const Options& options, const Style& style) {
  std::string text = Printable(Concat(series.id.name, ' ', series.id.unit, ": "));
  if (options.study != nullptr) {
    return text + ScalingText(series, *options.study, options.min_efficiency, style);
  }
  const bool is_firm = series.selection ? !series.selection->IsPoor()
                                        : series.state == Series::State::kHigherIsBetter;
  AppendPainted(text, ClassText(series), style.Use(is_firm ? Color::kBold : Color::kYellow));
  text += '\n';
  const bool is_rate = series.state == Series::State::kHigherIsBetter;
  if (is_rate || series.peak) AppendPoints(series, text);
  if (is_rate) return text;
  if (series.selection) AppendModel(series, *series.selection, text);
  if (series.state == Series::State::kTooFewPoints) {
    absl::StrAppendFormat(&text, "  has %s, and a model needs %d\n",
                          Counted(series.usable_points, "size"), kLeastPoints);
  }
  if (const size_t unused = series.points.size() - series.usable_points; unused > 0) {
    Append(text, "  left out: ", Counted(unused, "point"),
           " where n is below 1 or the value is not above 0\n");
  }
  if (series.limit && options.limit) AppendLimit(*series.limit, *options.limit, style, text);
  return text;
}

// The lines that go above a series, if it starts another file or has other keys than the last.
std::string HeadingText(const Report& report, const SeriesId& id, const SeriesId* last) {
  const bool starts_file = last == nullptr || last->file != id.file;
  if (!starts_file && last->keys == id.keys) return "";
  std::string text = last == nullptr ? "" : "\n";
  if (starts_file && report.has_several_files) Append(text, Printable(id.file), ":\n");
  for (const auto& [key, value] : id.keys) {
    Append(text, Printable(TrimRight(Concat(key, ": ", value))), '\n');
  }
  return text;
}

}  // namespace

void WriteText(const Report& report, Canvas& canvas) {
  const SeriesId* last = nullptr;
  for (const Series& series : report.series) {
    canvas.out.Write(HeadingText(report, series.id, last));
    canvas.out.Write(SeriesText(series, *report.options, canvas.style));
    last = &series.id;
  }
  if (!report.options->has_limit()) return;
  for (const FailedRun& failed : report.failures) {
    const Diagnostic where = {std::string(failed.path), failed.failure->line,
                              Concat(failed.Name().empty() ? "the run" : failed.Name(), " failed")};
    std::string text;
    AppendPainted(text, "FAIL: " + Printable(where.ToString()), canvas.style.Use(Color::kRed));
    canvas.out.Write(text + '\n');
  }
}

}  // namespace benchsieve::fit
