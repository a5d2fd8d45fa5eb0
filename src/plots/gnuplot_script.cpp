// Lays out a figure. Lengths are those of plots/plot_text.hpp, from the top left of the page.
#include "plots/gnuplot_script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "plots/gnuplot_marks.hpp"
#include "plots/plot_text.hpp"

namespace volery::core {
namespace {

constexpr double kPoints = 0.8;  // to a length, so that plain text has 8 points at any width
constexpr double kMargin = 8;
constexpr double kLine = 12.5;
constexpr double kNarrowestColumn = 190;
constexpr double kBarThickness = 8;
constexpr std::size_t kMostLegendEntries = 21;  // the styles then repeat

constexpr std::string_view kStyle = R"(
set encoding utf8
set tics out nomirror scale 0.6,0.35 front tc 'black'
set xtics offset 0,0.3; set ytics offset 0.5,0
set xrange [0:1]; set yrange [0:1]; set cbrange [0:1]
set errorbars 0.6
set style line 100 lc 'black' lw 0.7
unset key
set multiplot
)";

// Okabe and Ito's colors, which the color-blind can tell apart, without the faint yellow. Markers
// keep curves apart in a gray print.
std::string curve_style(std::size_t curve) {
  constexpr std::array<std::string_view, kMostCurves> kColors{
      "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"};
  constexpr std::array kMarkers{7, 5, 9, 13, 11};
  return fmt::format("set style line {} lc '{}' dt {} lw 1.4 pt {} ps default\n", curve + 1,
                     kColors.at(curve % kColors.size()), curve / kColors.size() % 3 + 1,
                     kMarkers.at(curve % kMarkers.size()));
}

std::string tick_commands(std::string_view axis, std::span<const Tick> ticks,
                          bool has_text = true) {
  std::vector<std::string> all{"'' -1"};  // with no tick at all, gnuplot would choose its own
  for (const auto& [share, text] : ticks) {
    all.push_back(fmt::format("{} {:f} {:d}", gnuplot_literal(has_text ? text : "", true),
                              std::clamp(share, 0.0, 1.0), text.empty()));
  }
  return fmt::format("set {}tics ({})\n", axis, fmt::join(all, ","));
}

// Each terminal has its own units; these scales make them look alike. A PNG has 300 pixels to an
// inch, and an SVG 96. An SVG's viewer picks the font.
std::string terminal(PlotFormat format, double width, double height, const std::string& font) {
  const double scale = kPoints / 72 * (format == PlotFormat::png ? 300 : 96);
  std::string setup = fmt::format("svg size {:.0f},{:.0f} fontscale {:f} linewidth {:f}",
                                  width * scale, height * scale, scale, scale);
  if (format == PlotFormat::png) {
    setup = fmt::format("pngcairo size {:.0f},{:.0f} fontscale {:f} linewidth {:f}", width * scale,
                        height * scale, 0.75 * scale, scale);
  } else if (format == PlotFormat::pdf) {
    setup = fmt::format("pdfcairo size {:f}in,{:f}in fontscale {:f} linewidth {:f}",
                        width * kPoints / 72, height * kPoints / 72, 0.75 * kPoints, 2 * kPoints);
  }
  const char* const usual = format == PlotFormat::svg ? "sans-serif" : "DejaVu Sans";
  return fmt::format(
      "face = {}; set pointsize {:f}\n"
      "set terminal {} font face.',10' noenhanced rounded background 'white'",
      gnuplot_literal(font.empty() ? usual : font),
      0.56 * (format == PlotFormat::pdf ? 0.9 : scale), setup);
}

double height_of(std::span<const std::string> lines) {
  return kLine * static_cast<double>(lines.size());
}

// A grid of panels of one width, below the titles and the legend. Commands measure y up from the
// bottom, which is known only at the end, so they leave that to gnuplot.
class Page {
 public:
  explicit Page(const Plot& plot) : plot_(plot) {
    for (const PlotPanel& panel : plot.panels) {
      scales_.push_back({scale_of(plot, panel, &PlotPanel::x), scale_of(plot, panel, &PlotPanel::y),
                         scale_of(plot, panel, &PlotPanel::color)});
    }
    // The margins decide the panels' size, which decides the ticks, which need the margins.
    for (int pass = 0; pass < 3; ++pass) fit_margins();
    top_ +=
        write(text_lines(plot.title, (width_ - 2 * kMargin) / 1.35, 3), kMargin, top_, kTitle, 16);
    top_ += write(text_lines(plot.subtitle, width_ - 2 * kMargin, 5), kMargin, top_, kQuiet);
    add_legend();
    for (std::size_t first = 0; first < plot.panels.size(); first += columns_) add_row(first);
  }

  std::string script(PlotFormat format) const {
    std::string text = terminal(format, width_, top_ + kMargin, plot_.font).append(kStyle);
    for (std::size_t curve = 0; curve < names_.size(); ++curve) text += curve_style(curve);
    return text + fmt::format("up(y) = 1 - y / {:f}\n{}unset multiplot\n", top_ + kMargin, text_);
  }

 private:
  static constexpr std::string_view kTitle = "font face.' Bold,12'";
  static constexpr std::string_view kLetter = "font face.' Bold,11'";
  static constexpr std::string_view kQuiet = "tc '#444444'";
  static constexpr std::string_view kUpright = "center rotate by 90";

  double column_width() const { return (width_ - 2 * kMargin) / static_cast<double>(columns_); }
  double panel_width() const { return std::max(column_width() - left_ - right_, 40.0); }
  bool has_side_bar(const PlotPanel& panel) const { return panel.is_map() && columns_ == 1; }

  double panel_height(const PlotPanel& panel) const {
    if (panel.kind == PanelKind::focal_map) return panel_width();
    const std::size_t rows = (plot_.panels.size() + columns_ - 1) / columns_;
    return std::min(0.75 * panel_width(),
                    std::clamp(440 / static_cast<double>(rows), 105.0, 310.0));
  }

  std::vector<std::string> upright_lines(const PlotPanel& panel, const PlotAxis& axis) const {
    // In a stack, the panels' letters stand just above and below each label.
    const bool is_stack = columns_ == 1 && plot_.panels.size() > 1;
    return text_lines(axis.label, panel_height(panel) + (is_stack ? 0 : 24), 3);
  }

  // For its ticks and its label.
  double room_beside(const PlotPanel& panel, const Scale& scale) const {
    return 12 + widest_tick(scale.ticks(panel_height(panel), /*is_level=*/false)) +
           height_of(upright_lines(panel, *scale.axis));
  }

  void fit_margins() {
    double left = 0, right = 12;
    for (std::size_t index = 0; index < scales_.size(); ++index) {
      const PlotPanel& panel = plot_.panels[index];
      left = std::max(left, room_beside(panel, scales_[index].y));
      if (index % columns_ == columns_ - 1) {
        const Scale& level = panel.is_map() ? scales_[index].color : scales_[index].x;
        right = std::max(right,
                         widest_tick(level.ticks(panel_width(), /*is_level=*/true)) / 2 - kMargin);
      }
      if (!has_side_bar(panel)) continue;
      right = std::max(right, 12 + kBarThickness + room_beside(panel, scales_[index].color));
    }
    left_ = std::max(left_, left);
    right_ = std::max(right_, right);
  }

  std::string at(double x, double y) const {
    return fmt::format("screen {:f},up({:f})", x / width_, y);
  }

  // Lines from `top` down, or if they are upright from `x` to the right. Returns their height.
  double write(std::span<const std::string> lines, double x, double top, std::string_view style,
               double spacing = kLine) {
    double offset = spacing / 2;
    for (const std::string& line : lines) {
      text_ += fmt::format("set label {} at {} {}\n", gnuplot_literal(line),
                           style == kUpright ? at(x + offset, top) : at(x, top + offset), style);
      offset += spacing;
    }
    return offset - spacing / 2;
  }

  // In rows across the page, where it can hide no data.
  void add_legend() {
    if (std::ranges::all_of(names_, &std::string::empty)) return;
    const bool shows_markers = std::ranges::any_of(plot_.panels, [](const PlotPanel& panel) {
      return !panel.curves.empty() && has_markers(panel, panel.curves.front());
    });
    double x = kMargin + left_;
    top_ += 6;
    // Returns where the room before the text begins.
    const auto add = [&](const std::string& text, double before) {
      const std::vector<std::string> line =
          text_lines(text, width_ - 2 * kMargin - left_ - before, 1);
      const double width = before + (line.empty() ? 0 : text_width(line.front()));
      if (x + width > width_ - kMargin) {
        x = kMargin + left_;
        top_ += kLine + 2;
      }
      write(line, x + before, top_, "");
      return std::exchange(x, x + width + 14);
    };
    if (!plot_.legend.label.empty()) add(plot_.legend.label, 0);
    for (std::size_t entry = 0; entry < std::min(names_.size(), kMostLegendEntries); ++entry) {
      const double start = add(names_[entry], 25), y = top_ + kLine / 2;
      text_ += fmt::format("set arrow from {} to {} nohead ls {}\n", at(start, y),
                           at(start + 20, y), entry + 1);
      if (!shows_markers) continue;
      text_ += fmt::format("set label '' at {} point ls {}\n", at(start + 10, y), entry + 1);
    }
    if (names_.size() > kMostLegendEntries) {
      add(fmt::format("and {} more", names_.size() - kMostLegendEntries), 0);
    }
    top_ += kLine;
  }

  std::vector<std::string> title_lines(const PlotPanel& panel) const {
    return text_lines(panel.title, panel_width() + right_, 3);
  }

  void add_row(std::size_t first) {
    const std::size_t end = std::min(first + columns_, plot_.panels.size());
    double above = plot_.panels.size() > 1 ? (first == 0 || columns_ > 1 ? 12 : 6) : 0;
    for (std::size_t index = first; index < end; ++index) {
      above = std::max(above, height_of(title_lines(plot_.panels[index])));
    }
    const double top = top_ + above + 10;
    for (std::size_t index = first; index < end; ++index) {
      const double left = kMargin + static_cast<double>(index - first) * column_width() + left_;
      top_ = std::max(top_, add_panel(index, left, top));
    }
  }

  // Whether the panel below shows the same axis, which then serves both.
  bool is_shared_below(std::size_t index, PlotAxis PlotPanel::* axis) const {
    if (index + columns_ >= plot_.panels.size()) return false;
    return (plot_.panels[index].*axis).name == (plot_.panels[index + columns_].*axis).name;
  }

  // Returns the bottom of all that it draws.
  double add_panel(std::size_t index, double left, double top) {
    const PlotPanel& panel = plot_.panels[index];
    const PanelScales& scales = scales_[index];
    const double width = panel_width(), height = panel_height(panel);
    double bottom = top + height;
    text_ += fmt::format(
        "set margins screen {:f}, screen {:f}, screen up({:f}), screen up({:f})\n"
        "set border {} front ls 100\n",
        left / width_, (left + width) / width_, bottom, top, panel.is_map() ? 15 : 3);
    if (plot_.panels.size() > 1) {
      const std::string letter(1, static_cast<char>('a' + index % 26));
      write({&letter, 1}, left - (columns_ > 1 ? 20 : left_), top - kLine - 6, kLetter);
    }
    write(title_lines(panel), left, top - height_of(title_lines(panel)) - 5.5, "");
    // The labels of a stack line up, and in a grid each stays near its ticks.
    write(upright_lines(panel, panel.y),
          left - (columns_ > 1 ? room_beside(panel, scales.y) : left_), top + height / 2, kUpright);
    const bool has_bar_below =
        panel.is_map() && !has_side_bar(panel) && !is_shared_below(index, &PlotPanel::color);
    const bool shows_x = has_bar_below || !is_shared_below(index, &PlotPanel::x);
    text_ += tick_commands("x", scales.x.ticks(width, /*is_level=*/true), shows_x);
    text_ += tick_commands("y", scales.y.ticks(height, /*is_level=*/false));
    bottom += shows_x ? add_level_label(panel.x, left, bottom) : 2;
    if (has_side_bar(panel)) {
      add_bar("vertical", left + width + 12, top, kBarThickness, height);
      text_ += tick_commands("cb", scales.color.ticks(height, /*is_level=*/false));
      const std::vector<std::string> lines = upright_lines(panel, panel.color);
      write(lines, left + width + right_ - height_of(lines), top + height / 2, kUpright);
    } else if (has_bar_below) {
      add_bar("horizontal", left, bottom + 8, width, kBarThickness);
      text_ += tick_commands("cb", scales.color.ticks(width, /*is_level=*/true));
      bottom += 8 + kBarThickness;
      bottom += add_level_label(panel.color, left, bottom);
    } else {
      text_ += "unset colorbox\n";
    }
    text_ += mark_commands(panel, scales, names_) + "unset label; unset arrow\n";
    return bottom;
  }

  // Below the ticks of an axis at `top`. Returns the height of both.
  double add_level_label(const PlotAxis& axis, double left, double top) {
    const double room = panel_width() + 2 * (columns_ > 1 ? kMargin + 12 : std::min(left_, right_));
    return 19 +
           write(text_lines(axis.label, room, 3), left + panel_width() / 2, top + 19, "center");
  }

  void add_bar(std::string_view direction, double left, double top, double width, double height) {
    text_ += fmt::format(
        "set colorbox {} user border 100 origin {} size screen {:f},1-up({:f})\n"
        "set cbtics offset {}\n",
        direction, at(left, top + height), width / width_, height,
        direction == "vertical" ? "-0.5,0" : "0,0.5");
  }

  const Plot& plot_;
  std::vector<std::string> names_ = curve_names(plot_);
  std::vector<PanelScales> scales_;
  double width_ = plot_.width / 25.4 * 72 / kPoints;
  std::size_t columns_ = std::max<std::size_t>(
      std::min(plot_.columns, static_cast<std::size_t>(width_ / kNarrowestColumn)), 1);
  double left_ = 0, right_ = 0;  // beside each panel, within its column
  double top_ = kMargin;         // of what comes next
  std::string text_;
};

}  // namespace

std::string gnuplot_script(const Plot& plot, PlotFormat format) {
  return Page(plot).script(format);
}

}  // namespace volery::core
