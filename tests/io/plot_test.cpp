#include "plots/plot.hpp"

#include <cairo.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/scratch.hpp"
#include "plots/plot_axes.hpp"
#include "plots/plot_style.hpp"
#include "plots/quantities.hpp"

namespace volery::core {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::uint32_t kFirstColor = 0x0072b2;
constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

Plot plot_of(std::vector<PlotPoint> points, const std::string& text = "") {
  const PlotAxis x{"across", text}, y{"up", text};
  return {
      text, text, {"key", text}, {{PanelKind::curves, text, x, y, {{text, std::move(points)}}}}};
}

std::string drawn(const Plot& plot, PlotFormat format) {
  const Result<std::string> bytes = draw_plot(plot, format);
  EXPECT_TRUE(bytes.ok()) << bytes.error().message;
  return bytes.ok() ? *bytes : "";
}

struct Extent {
  double low = 1, high = 0;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// Where a color is found in the PNG, in shares of its width and height.
struct Patch {
  Extent x, y;
  int pixels = 0;
};

Patch patch_of(const Plot& plot, std::uint32_t rgb) {
  const std::string png = drawn(plot, PlotFormat::png);
  const char* next = png.data();
  cairo_surface_t* const image = cairo_image_surface_create_from_png_stream(
      [](void* source, unsigned char* bytes, unsigned int size) {
        const char*& from = *static_cast<const char**>(source);
        std::memcpy(bytes, std::exchange(from, from + size), size);
        return CAIRO_STATUS_SUCCESS;
      },
      static_cast<void*>(&next));
  const int width = cairo_image_surface_get_width(image);
  const int height = cairo_image_surface_get_height(image);
  const auto* pixel = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image));
  Patch patch;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if ((*pixel++ & 0xffffffU) != rgb) continue;
      if (plot.panels[0].is_map() && x > 0.85 * width) continue;  // the color bar
      patch.x.include(1.0 * x / width);
      patch.y.include(1.0 * y / height);
      ++patch.pixels;
    }
  }
  cairo_surface_destroy(image);
  return patch;
}

TEST(Plot, TakesItsFormatFromTheName) {
  EXPECT_EQ(*plot_format_of("a.svg.PDF"), PlotFormat::pdf);
  EXPECT_THAT(plot_format_of("a.jpg").error().message, HasSubstr(".png, .svg or .pdf"));
}

TEST(Plot, GivesTheSameBytesEachTime) {
  const Plot plot = plot_of({{0, 1, 0.1}, {1, 2, 0.2}}, "name");
  for (const auto& [format, start] :
       {std::pair{PlotFormat::png, "\x89PNG"}, std::pair{PlotFormat::svg, "<?xml"},
        std::pair{PlotFormat::pdf, "%PDF"}}) {
    const std::string bytes = drawn(plot, format);
    EXPECT_THAT(bytes, StartsWith(start));
    EXPECT_THAT(bytes, Not(HasSubstr("CreationDate")));
    EXPECT_TRUE(bytes == drawn(plot, format)) << start;
  }
}

TEST(Plot, NamesAreNeverMarkupAndNeverStopTheDrawing) {
  const std::vector<PlotPoint> points{{0, 1}, {1, 2}};
  const std::string svg = drawn(plot_of(points, "<script>&#xz"), PlotFormat::svg);
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
  EXPECT_THAT(svg, Not(HasSubstr("&#xz")));
  for (const std::string& name :
       {std::string("caf\xE9\n"), std::string("\xEF\xBF\xBF"), std::string(5000, 'w')}) {
    drawn(plot_of(points, name), PlotFormat::pdf);
    EXPECT_GT(patch_of(plot_of(points, name), kFirstColor).pixels, 1000);
  }
}

using PlotText = InScratchFolder;

TEST_F(PlotText, IsShownAsItIsAndNeverRun) {
  for (const std::string name : {"`touch a`", "\";!touch a;\"", "';!touch a;'", "@a %s %n 5%",
                                 "a_b^{c} \\n \\", "$x #y Zoé", "END"}) {
    Plot plot = plot_of({{0, 1}}, name);
    plot.panels[0].x.words = {name};
    const std::string svg = drawn(plot, PlotFormat::svg);
    int count = 0;
    for (std::size_t at = 0; (at = svg.find('>' + name + "</t", at + 1)) != std::string::npos;) {
      ++count;
    }
    EXPECT_GE(count, 8) << name;  // titles, labels, the tick and the legend
  }
  drawn(plot_of({{0, 1}}, "\n!touch a\n"), PlotFormat::svg);
  EXPECT_THAT(files(), testing::IsEmpty());
}

TEST(Plot, ThinsALongCurveAndKeepsItsSpike) {
  std::vector<PlotPoint> points;
  for (int x = 0; x < 200'000; ++x) points.push_back({1.0 * x, x == 77'777 ? 1.0 : 0.0});
  EXPECT_LT(drawn(plot_of(points), PlotFormat::svg).size(), 200'000U);
  const Patch curve = patch_of(plot_of(points), kFirstColor);
  EXPECT_GT(curve.y.high - curve.y.low, 0.6);
}

TEST(Plot, LeavesGapsEmpty) {
  const auto ink = [](double middle) {
    return patch_of(plot_of({{0, 1}, {1, middle}, {2, 1}}), kFirstColor).pixels;
  };
  EXPECT_GT(ink(kGap), 0);
  EXPECT_LT(ink(kGap), ink(1) / 5);
  EXPECT_EQ(patch_of(plot_of({{0, kGap}}), kFirstColor).pixels, 0);
  EXPECT_EQ(patch_of(plot_of({}), kFirstColor).pixels, 0);
}

TEST(Plot, PutsAHeatMapsFirstRowAtTheBottom) {
  const Plot plot{
      .panels = {{.kind = PanelKind::heat_map, .grid = {{0, 1}, {0, 1}, {0, 1, 1, 2}}}}};
  const Patch lowest = patch_of(plot, 0x440154);
  const Patch highest = patch_of(plot, 0xfde725);
  EXPECT_GT(std::min(lowest.pixels, highest.pixels), 100'000);
  EXPECT_LT(lowest.x.high, highest.x.low);
  EXPECT_GT(lowest.y.low, highest.y.high);
}

TEST(Plot, CutsErrorBarsAtTheBounds) {
  // The bar of the first point would reach -0.4. Cut, it ends at the height of the second.
  Plot plot = plot_of({{0, 0.1, 0.5}});
  plot.panels[0].curves.push_back({"second", {{1, 0}}});
  const auto overshoot = [&] {
    return patch_of(plot, kFirstColor).y.high - patch_of(plot, 0xd55e00).y.high;
  };
  EXPECT_GT(overshoot(), 0.2);
  plot.panels[0].y = measure_axis("polarization", {});
  EXPECT_LT(overshoot(), 0.001);
  EXPECT_THAT(error_bar({0, 0.9, 0.5}, plot.panels[0].y), testing::ElementsAre(0.4, 1));
}

TEST(Plot, SpacesALogAxisByRatiosAndSaysWhatItLeavesOut) {
  Plot plot = plot_of({{0, 1}, {1, 1}, {10'000, 2}});
  plot.panels[0].curves.push_back({"second", {{100, 1}}});
  const auto notes = apply_style({&plot, 1}, {.log_axes = {"x"}});
  EXPECT_THAT(*notes, testing::ElementsAre(HasSubstr("across leaves out")));
  std::vector<std::string> texts;
  for (const Tick& tick : scale_of(plot, plot.panels[0], &PlotPanel::x).ticks(500, true)) {
    if (!tick.text.empty()) texts.push_back(tick.text);
  }
  EXPECT_THAT(texts, testing::ElementsAre("1", "10", "100", "1000", "10000"));
  plot.legend = {};
  plot.panels[0].curves[1].name = "";
  plot.panels[0].curves[0].name = " ";
  const Patch all = patch_of(plot, kFirstColor), middle = patch_of(plot, 0xd55e00);
  EXPECT_NEAR(middle.x.high, (all.x.low + all.x.high) / 2, 0.02);
}

TEST(Plot, TakesAUsersLabelsAndRefusesUnknownOnes) {
  Plot plot = plot_of({{0, 1}}, "old");
  ASSERT_TRUE(
      apply_style({&plot, 1}, {"", {{"x", "X"}, {"up", "Y"}, {"legend", "L"}, {"old", "N"}}}).ok());
  const PlotPanel& panel = plot.panels[0];
  EXPECT_THAT((std::vector{plot.title, plot.subtitle, panel.x.label, panel.y.label,
                           plot.legend.label, panel.curves[0].name}),
              testing::ElementsAre("", "", "X", "Y", "L", "N"));
  EXPECT_THAT(apply_style({&plot, 1}, {.labels = {{"acros", "X"}}}).error().message,
              HasSubstr("Did you mean across?"));
  EXPECT_THAT(apply_style({&plot, 1}, {.font = "a\"/><script>"}).error().message,
              HasSubstr("--font"));
}

TEST(Plot, GivesUnitsToMeasuresAndKeys) {
  EXPECT_EQ(measure_axis("mean_speed", {"cm"}).label, "Mean speed (cm/s)");
  EXPECT_EQ(measure_axis("mean_speed", {"px", false}).label, "Mean speed (px/frame)");
  EXPECT_EQ(key_axis("flock.max_force", {}, {"m"}).label, "Max force (m/s²)");
  EXPECT_EQ(key_axis("species.hawk.view_radius", {}, {}).label, "Hawk view radius (length)");
  EXPECT_EQ(key_axis("flock.noise", {}, {}).label, "Noise");  // its unit depends on the model
}

TEST(Plot, BreaksALabelThatWouldReachTheLettersOfAStack) {
  Plot plot = plot_of({{0, 1}});
  plot.panels[0].y.label = "Mean nearest distance (cm)";
  plot.panels = std::vector(4, plot.panels[0]);
  plot.columns = 1;
  const std::string svg = drawn(plot, PlotFormat::svg);
  EXPECT_THAT(svg, HasSubstr(">Mean nearest<"));
  EXPECT_THAT(svg, HasSubstr(">distance (cm)<"));
}

TEST(Plot, DrawsValuesOfAnySize) {
  for (const double size : {0.0, 1e-30, 1.0, 3e9, 1e30}) {
    EXPECT_GT(patch_of(plot_of({{size, size}}), kFirstColor).pixels, 100) << size;
    EXPECT_GT(patch_of(plot_of({{-size, size}, {size, size * 1.00001}}), kFirstColor).pixels, 100);
  }
}

}  // namespace
}  // namespace volery::core
