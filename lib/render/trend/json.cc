// The document that docs/reference/json.md describes.

#include <algorithm>

#include "render/common/json_values.h"
#include "render/common/warning_texts.h"
#include "render/trend/formats.h"
#include "render/trend/overview.h"
#include "render/trend/words.h"

namespace benchsieve::trend {
namespace {

constexpr std::string_view kStatusNames[] = {"worse",   "accepted", "changed",       "suspect",
                                             "machine", "steady",   "too_few_points"};

class JsonReport {
 public:
  JsonReport(const Report& report, Output& out) : report_(report), out_(out) {}

  void Write() {
    const Overview overview = OverviewOf(report_, /*list_all=*/false);
    const Options& options = *report_.options;
    json_.BeginObject().Key("version").Integer(1).Key("command").String("trend");
    json_.Key("outcome").String(benchsieve::NameOf(report_.outcome));
    json_.Key("headline").String(overview.headline).Key("summary").Strings(overview.summary);
    json_.Key("by").String(report_.axis).Key("order").String(report_.order);
    json_.Key("threshold").Number(options.threshold);
    json_.Key("false_alarms").Number(options.false_alarms);
    json_.Key("fail_within");
    options.fail_within > 0 ? json_.Count(options.fail_within) : json_.Null();
    json_.Key("counts").BeginObject();
    for (size_t i = 0; i < std::size(kStatusNames); ++i) {
      json_.Key(kStatusNames[i])
          .Integer(std::ranges::count(report_.series, static_cast<SeriesStatus>(i), StatusOf));
    }
    json_.Key("mirrored").Count(report_.derived_rates).EndObject();
    json_.Key("warnings").Strings(WarningTexts(report_.warnings));
    WriteIndexes("empty_points", report_.empty_points);
    WriteList("failures", report_.failures);
    WriteList("new", report_.added);
    WriteList("gone", report_.gone);
    WriteList("gaps", report_.patchy);
    WriteList("pairs", report_.pairs);
    WriteList("points", report_.points);
    WriteList("series", report_.series);
    out_.Write(json_.EndObject().Finish());
  }

 private:
  template <typename Items>
  void WriteList(std::string_view key, const Items& items) {
    json_.Key(key).BeginArray();
    for (const auto& item : items) {
      json_.BeginObject();
      WriteItem(item);
      out_.Write(json_.EndObject().Take());
    }
    json_.EndArray();
  }

  void WriteIndexes(std::string_view key, const std::vector<size_t>& indexes) {
    json_.Key(key).BeginArray();
    for (const size_t index : indexes) json_.Count(index);
    json_.EndArray();
  }

  void WriteId(const BenchmarkId& id) {
    json_.Key("name").String(id.name).Key("keys").BeginObject();
    for (const auto& [key, value] : id.keys) WriteOptionalText(json_.Key(key), value);
    json_.EndObject();
  }

  void WriteItem(const Commit& commit) {
    json_.Key("commit").String(commit.hash);
    WriteOptionalText(json_.Key("subject"), commit.subject);
  }

  void WriteItem(const Point& point) {
    json_.Key("label").String(point.label);
    if (point.commit) return WriteItem(*point.commit);
    json_.Key("commit").Null().Key("subject").Null();
  }

  void WriteItem(const Presence& presence) {
    WriteId(presence.benchmark);
    json_.Key("first").Count(presence.first).Key("last").Count(presence.last);
    json_.Key("missing").Count(presence.gaps);
  }

  void WriteItem(const FailedBenchmark& failed) {
    WriteFailure(json_, failed.last);
    WriteIndexes("points", failed.points);
    json_.Key("fails").Bool(failed.fails);
  }

  void WriteItem(const MeasuredPair& pair) {
    WriteItem(pair.commit);
    json_.Key("base").String(pair.base.hash).Key("uncommitted").Bool(pair.is_dirty);
    json_.Key("failures").Count(pair.failures);
    WriteList("comparisons", pair.changes);
  }

  void WriteItem(const PairedChange& change) {
    json_.Key("benchmark").String(change.benchmark).Key("unit").String(change.unit);
    WriteOptional(json_.Key("verdict").String(change.verdict).Key("ratio"), change.ratio);
    WriteInterval(json_, change.interval);
  }

  void WriteItem(const KeyChange& change) {
    json_.Key("key").String(change.key);
    WriteOptionalText(json_.Key("before"), change.before);
    WriteOptionalText(json_.Key("after"), change.after);
  }

  void WriteItem(const Series& series) {
    WriteId(series.benchmark);
    WriteDirection(json_.Key("unit").String(series.unit).Key("better"), series.direction);
    json_.Key("status").String(kStatusNames[static_cast<size_t>(StatusOf(series))]);
    json_.Key("suspect").Bool(series.suspect).Key("exact").Bool(series.exact);
    json_.Key("threshold").Number(series.threshold);
    WriteOptional(json_.Key("noise"), series.noise);
    WriteOptional(json_.Key("detectable"), series.detectable);
    json_.Key("changes").BeginArray();
    for (const Change& change : series.changes) WriteChange(series, change);
    json_.EndArray().Key("first").Count(series.observations[0].point).Key("values").BeginArray();
    size_t point = series.observations[0].point;
    for (const Observation& observation : series.observations) {
      while (point++ < observation.point) json_.Null();
      json_.Number(observation.median);
    }
    json_.EndArray();
  }

  void WriteChange(const Series& series, const Change& change) {
    constexpr std::string_view kKinds[] = {"step", "creep", "machine"};
    constexpr std::string_view kVerdicts[] = {"worse", "better", "changed"};
    const auto point = [&](size_t observation) { return series.observations[observation].point; };
    json_.BeginObject().Key("kind").String(kKinds[static_cast<size_t>(change.kind)]);
    json_.Key("verdict").String(kVerdicts[static_cast<size_t>(change.effect)]);
    json_.Key("label").String(report_.PointOf(series, change.at).label);
    json_.Key("point").Count(point(change.at)).Key("previous").Count(point(change.at - 1));
    json_.Key("end").Count(point(change.end));
    json_.Key("earliest").Count(point(change.earliest)).Key("latest").Count(point(change.latest));
    json_.Key("before").Number(change.before).Key("after").Number(change.after);
    WriteOptional(json_.Key("ratio"), change.Ratio());
    json_.Key("holds").Bool(change.Holds()).Key("fails").Bool(change.fails);
    WriteOptionalText(json_.Key("accepted"), change.accepted);
    json_.Key("undone");
    change.undone_at ? json_.Count(point(*change.undone_at)) : json_.Null();
    WriteList("key_changes", change.key_changes);
    WriteOptionalText(json_.Key("bisect"), BisectCommand(report_, series, change));
    json_.Key("range");
    if (change.range) {
      const CommitRange& range = report_.ranges[*change.range];
      json_.BeginObject().Key("from").Count(range.from).Key("to").Count(range.to);
      json_.Key("count").Count(range.count);
      WriteList("commits", range.commits);
      json_.EndObject();
    } else {
      json_.Null();
    }
    json_.EndObject();
  }

  const Report& report_;
  Output& out_;
  JsonWriter json_;
};

}  // namespace

void WriteJson(const Report& report, bool /*list_all*/, Canvas& canvas) {
  JsonReport(report, canvas.out).Write();
}

}  // namespace benchsieve::trend
