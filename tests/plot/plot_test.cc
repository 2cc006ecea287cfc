#include "plot/plot.h"

#include <cmath>

#include "gmock/gmock.h"
#include "pugixml.hpp"
#include "text/escape/markup.h"

namespace benchsieve::plot {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string PathOf(const Panel& panel, const std::string& kind) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(InlineSvg(panel).c_str()));
  const std::string query = "//path[starts-with(@class, '" + kind + "')]";
  return document.select_node(query.c_str()).node().attribute("d").value();
}

// -50 and 50 lie 37 steps from the sides, and 4 pixels from the bottom and the top.
Panel Centred() {
  return {.x = {.fixed = {{-50, 50}}, .hidden = true},
          .y = {.fixed = {{-50, 50}}, .hidden = true},
          .height = 108};
}

TEST(PlotTest, MarksLieWhereTheirValuesDo) {
  Panel panel = Centred();
  panel.lines.push_back({.points = {{-50, -50}, {0, 50}, {50, 0}}});
  panel.dots.push_back({.points = {{0, 0}}});
  panel.bars.push_back({.ranges = {{0, -HUGE_VAL, 25}}});
  panel.bands.push_back({.ranges = {{0, 0, 10}, {50, 0, 20}}});
  EXPECT_EQ(PathOf(panel, "line"), "m37 104 463-100 463 50");
  EXPECT_EQ(PathOf(panel, "dot"), "m500 54h0");
  EXPECT_EQ(PathOf(panel, "bar"), "m500 108 0-79");
  EXPECT_EQ(PathOf(panel, "band"), "m500 44 463-10 0 20-463 0");
}

TEST(PlotTest, AGapBreaksALine) {
  Panel panel = Centred();
  panel.lines.push_back({.points = {{-50, 0}, {0, 0}, {10, NAN}, {50, 0}}});
  EXPECT_EQ(PathOf(panel, "line"), "m37 54 463 0m463 0 0 0");
}

TEST(PlotTest, ALongLineStaysSmallAndKeepsItsSpike) {
  Panel panel = Centred();
  Line& line = panel.lines.emplace_back();
  for (int i = 0; i < 100'000; ++i) line.points.push_back({i / 1000.0 - 50, i == 777 ? 50.0 : 0});
  EXPECT_LT(PathOf(panel, "line").size(), 5000);
  EXPECT_THAT(PathOf(panel, "line"), HasSubstr(" 0-50 0 50"));
}

TEST(PlotTest, ValuesWithNoPlaceAreLeftOut) {
  Panel panel{.x = {.log = true}, .y = {.log = true}};
  panel.dots.push_back({.points = {{0, 1}, {1, -1}, {NAN, 1}, {1, INFINITY}}});
  panel.markers.push_back({.x = NAN, .label = "lost"});
  for (const std::string& svg : {InlineSvg(panel), SvgDocument("", {&panel, 1})}) {
    EXPECT_THAT(svg, Not(testing::ContainsRegex("class=\"dot|lost|NaN|nan")));
  }
}

TEST(PlotTest, CrowdedMarkersKeepTheirLabelsAsTooltips) {
  Panel panel = Centred();
  for (const char* label : {"one", "two", "three", "four"})
    panel.markers.push_back({.label = label});
  EXPECT_THAT(InlineSvg(panel), HasSubstr(">three</text>"));
  EXPECT_THAT(InlineSvg(panel), Not(HasSubstr(">four</text>")));
  EXPECT_THAT(InlineSvg(panel), HasSubstr("<title>four</title>"));
}

TEST(PlotTest, ReadingsFollowTheirDotsAndSkipThoseWithNoPlace) {
  Panel panel = Centred();
  panel.dots.push_back({.points = {{0, 0}, {0, 0}, {0, NAN}, {-50, 0}},
                        .readings = {{0, "a"}, {1, "b"}, {2, "c"}, {3, "<d>"}},
                        .sample_of = "\"new\""});
  EXPECT_THAT(InlineSvg(panel),
              HasSubstr(R"(d="m500 54h0m0 0h0m-463 0h0" data-values="a|b|3=&lt;d&gt;" )"
                        R"(data-side="&quot;new&quot;")"));
}

TEST(PlotTest, WithCalloutsTheAxisNamesOnlyThemAndItsEnds) {
  Panel panel{.y = {.hidden = true}, .callouts = {{Ink::kWorse, 13}}};
  for (int i = 0; i < 30; ++i) panel.x.labels.push_back("c" + std::to_string(i));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(InlineSvg(panel).c_str()));
  std::vector<std::string> labels;
  for (const auto& text : document.select_nodes("//text")) {
    labels.emplace_back(text.node().child_value());
  }
  EXPECT_THAT(labels, testing::UnorderedElementsAre("c0", "c13", "c29"));
}

TEST(PlotTest, EveryTextStaysText) {
  const std::string text = "<img>&\"";
  Panel panel{.title = text, .x = {.title = text, .labels = {text}}, .y = {.title = text}};
  panel.lines.push_back({.points = {{0, 1}}, .tooltip = text});
  panel.dots.push_back({.points = {{0, 1}}, .tooltips = {text}});
  panel.markers.push_back({.label = text});
  panel.legend.push_back({.label = text});
  panel.description = text;
  EXPECT_THAT(InlineSvg(panel), Not(HasSubstr("<img")));

  pugi::xml_document document;
  const Panel panels[] = {panel, panel};
  ASSERT_TRUE(document.load_string(SvgDocument(text, panels).c_str()));
  EXPECT_TRUE(document.select_nodes("//img").empty());
  EXPECT_EQ(document.select_nodes("//text[. = '<img>&\"']").size(), 12);
}

TEST(MarkupTest, SpellsOutWhatXmlCannotHold) {
  EXPECT_EQ(EscapeMarkup("<a b='c'>&\"µ"), "&lt;a b=&#39;c&#39;&gt;&amp;&quot;µ");
  EXPECT_EQ(EscapeMarkup("a\x01\xFF\xEF\xBF\xBF"), "a\\x01\\xff\uFFFD");
}

}  // namespace
}  // namespace benchsieve::plot
