#include "render/fit/scaling_text.h"

#include <vector>

#include "render/common/scale.h"
#include "render/common/text_grid.h"
#include "render/fit/words.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// Where the study's law ends up as the count grows.
std::string OutlookText(double fraction, const Study& study) {
  constexpr double kRounding = 1e-9;
  if (fraction < -kRounding) return "superlinear";
  if (fraction <= kRounding) return "linear or superlinear";
  if (fraction >= 1 - kRounding) return "no speed-up";
  if (study.grows_problem) return "efficiency tends to " + ShareText(1 - fraction);
  return "speed-up at most " + FormatFixed(1 / fraction, 1);
}

void AddGridRow(const std::vector<std::string>& cells, TextGrid& grid) {
  grid.NewLine();
  for (size_t column = 0; column < cells.size(); ++column) {
    if (cells[column].empty()) continue;
    grid.Add({.column = column, .text = cells[column], .margin = "  ", .align = Align::kRight});
  }
}

void AppendGains(const Series& series, const Style& style, std::string& text) {
  TextGrid grid;
  AddGridRow({Printable(ParameterText(series.id.parameter)), Printable(series.id.unit), "speed-up",
              "efficiency", "serial", series.peak ? "of peak" : ""},
             grid);
  for (const Point& point : series.points) {
    if (!point.gain) continue;
    const Gain& gain = *point.gain;
    AddGridRow({FormatPlain(point.n), FormatScaled(point.y, series.id.unit, style),
                FormatFixed(gain.speedup, 2), ShareText(gain.efficiency),
                gain.serial ? ShareText(*gain.serial) : "",
                point.peak_share ? ShareText(*point.peak_share) : ""},
               grid);
  }
  grid.AppendTo(text);
}

void AppendForecasts(const Series& series, const Study& study, const Style& style,
                     std::string& text) {
  if (const std::optional<ScalingForecast>& last = series.too_hopeful; last && last->gain) {
    Append(text, "  but at ", FormatPlain(last->n), ' ', study.law, " gives an efficiency of ",
           ShareText(last->gain->efficiency), ", so expect less than it predicts\n");
  }
  for (const ScalingForecast& forecast : series.scaling_forecasts) {
    Append(text, "  at ", FormatPlain(forecast.n), ": ");
    if (forecast.value && forecast.gain) {
      Append(text, FormatScaled(*forecast.value, series.id.unit, style), ' ',
             Printable(series.id.unit), ", ", GainText(*forecast.gain), '\n');
    } else {
      Append(text, study.law, " gives no value with this serial fraction\n");
    }
  }
}

void AppendLeftOut(const Series& series, std::string& text) {
  for (const Point& point : series.points) {
    if (point.gain) continue;
    Append(text, "  left out: ", Printable(ParameterText(series.id.parameter)), '=',
           FormatPlain(point.n),
           point.n < 1 ? ", as a count must be 1 or more\n"
                       : Concat(", as no speed-up follows from the value ", Figure(point.y), '\n'));
  }
  for (const double n : series.valueless_counts) {
    Append(text, "  left out: ", Printable(ParameterText(series.id.parameter)), '=', FormatPlain(n),
           ", as it has no value\n");
  }
}

void AppendEfficiencyVerdict(const Series& series, double limit, const Style& style,
                             std::string& text) {
  const std::string percent = absl::StrFormat("%g%%", 100 * limit);
  if (series.falls_at) {
    AppendPainted(
        text += "  ",
        Concat("FAIL: efficiency falls under ", percent, " at ", FormatPlain(*series.falls_at)),
        style.Use(Color::kRed));
  } else if (series.has_unjudged_count || series.state != Series::State::kScaled) {
    AppendPainted(text += "  ", Concat("UNDECIDED: efficiency may fall under ", percent),
                  style.Use(Color::kYellow));
  } else {
    // A larger count that gave no result is not covered.
    AppendPainted(text += "  ",
                  Concat("PASS: efficiency stays at ", percent, " or more up to ",
                         FormatPlain(series.points.back().n)),
                  style.Use(Color::kGreen));
  }
  text += '\n';
}

}  // namespace

std::string ScalingText(const Series& series, const Study& study,
                        std::optional<double> min_efficiency, const Style& style) {
  std::string text;
  const std::optional<double> fraction =
      series.scaling ? series.scaling->serial_fraction() : std::nullopt;
  if (series.scaling && fraction) {
    AppendPainted(text,
                  Concat(study.name, " scaling from ", FormatPlain(series.scaling->base()), ", ",
                         SerialText(series), " (", OutlookText(*fraction, study), ')'),
                  style.Use(Color::kBold));
    AppendGains(series, style, text += '\n');
    AppendForecasts(series, study, style, text);
  } else {
    AppendPainted(text, SerialText(series), style.Use(Color::kYellow));
    absl::StrAppendFormat(&text, "\n  has %s, and a speed-up needs %d\n",
                          Counted(series.usable_points, "size"), kLeastScalingPoints);
  }
  AppendLeftOut(series, text);
  if (min_efficiency) AppendEfficiencyVerdict(series, *min_efficiency, style, text);
  return text;
}

}  // namespace benchsieve::fit
