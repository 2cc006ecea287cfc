// Words the cells and headings that the text, CSV and Markdown tables of a comparison share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compare/comparison.h"
#include "render/common/scale.h"
#include "render/common/style.h"

namespace benchsieve {

// The fields and values to print above a table: those that differ from the table before.
std::vector<std::pair<std::string_view, std::string_view>> HeadingOf(const Comparison& comparison,
                                                                     size_t table);

// One scale for all of a row's centres.
Scale ScaleOf(const ComparedRow& row, Prefixes prefixes);

// `3%`, `∞` or `?`.
std::string SpreadText(const CellSummary& summary, const Style& style);

// `+4.82%`, `~` or `?`.
std::string DeltaText(const Change& change);

// `p=0.002 n=10`, `p=0.002 adj=0.060 n=10+7`, or `n=1` for an exact unit.
std::string TestText(const CellSummary& base, const CellSummary& summary, const Change& change);

// `+4.80%`, or `?` if there is no estimate.
std::string EstimateText(const Change& change);

// `[+2.10%, +7.31%]`, `[-100%, +∞]` if the samples are too few, or empty if there is no estimate.
std::string IntervalText(const Change& change, const Style& style);

// `95% interval`.
std::string IntervalTitle(const Comparison& comparison);

// `geomean`, or `geomean of all 12` if rows are hidden.
std::string GeomeanLabel(const ComparedTable& table);

// `+4.82%` or `?`.
std::string GeomeanDeltaText(const ColumnGeomean& geomean);

// A table of one row needs no geomean, but for CSV.
bool ShowsGeomean(const ComparedTable& table);

}  // namespace benchsieve
