#include "draw/specks.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "draw/display.hpp"

namespace volery::test {
namespace {

std::vector<Rgba> pixels_of(const Image& image) {
  return {image.pixels.begin(), image.pixels.end()};
}

// In square pixels.
double area_of(const Image& image) {
  double area = 0;
  for (const Rgba pixel : image.pixels) area += (pixel >> 24) / 255.0;
  return area;
}

TEST(Specks, ABatchDrawsWhatItsStrokesDoOneByOne) {
  StrokeBatch strokes{};
  for (std::uint32_t lane = 0; lane < kBatchLanes; ++lane) {
    // They lie apart, and some cross each edge of the layer.
    const std::uint32_t row = lane / 8;
    const Pixel middle = Pixel{static_cast<float>(lane % 8), static_cast<float>(row)} * 28.4F;
    const Pixel half = direction_of(unit_hash(lane, 0)) * (12 * unit_hash(lane, 1));
    strokes.put(lane,
                {middle - half, middle + half, static_cast<float>(lane % 5), 0xC0123400 + lane});
  }
  strokes.from.x[9] = strokes.to.y[13] = std::numeric_limits<float>::quiet_NaN();
  strokes.to.y[11] = 1e30F;

  Specks together;
  Specks singly;
  ASSERT_TRUE(together.resize({200, 200}) && singly.resize({200, 200}));
  together.add_strokes(strokes);
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) singly.add_stroke(strokes.at(lane));
  EXPECT_GT(area_of(together.image()), 50);
  EXPECT_EQ(pixels_of(together.image()), pixels_of(singly.image()));
}

TEST(Specks, ADotIsSharedAmongFourPixels) {
  Specks specks;
  ASSERT_TRUE(specks.resize({3, 2}));
  specks.add_stroke({{1.75F, 1}, {1.75F, 1}, 1, 0xFF010203});
  EXPECT_EQ(pixels_of(specks.image()),
            (std::vector<Rgba>{0, 0x5F010203, 0x1F010203, 0, 0x5F010203, 0x1F010203}));
}

TEST(Specks, AFigureCoversItsAreaWithinTheLayer) {
  const auto area_within = [](std::vector<Pixel> corners) {
    Figures figures;
    figures.points = std::move(corners);
    figures.end_contour();
    figures.fill(0xFF808080);
    Specks specks;
    EXPECT_TRUE(specks.resize({41, 30}));
    specks.add_figures(figures);
    return area_of(specks.image());
  };
  EXPECT_NEAR(area_within({{2.5F, 3}, {38.5F, 4}, {2.5F, 24}}), 378, 0.2);
  EXPECT_NEAR(area_within({{7, 7}, {8, 7}, {8, 9}, {7, 9}}), 2, 0.01);
  EXPECT_NEAR(area_within({{30, 20}, {90, 20}, {90, 90}, {30, 90}}), 11 * 10, 0.05);
  EXPECT_EQ(area_within({{-30, 2}, {-2, 2}, {-2, 9}}), 0);
}

TEST(Specks, EveryBirdIsDrawnOnceWhateverTheSizeOfTheLastBatch) {
  for (const std::string shape : {"triangle", "dot", "raven", "fish"}) {
    const World world =
        classic("flock.count=1; view.bird_size=2.5; view.trail_fade=1; view.shape=" + shape + ";");
    Display display;
    Frame frame = display.frames.build(WorldSource(world));
    std::vector<FrameBird>& birds = frame.flocks[0].birds;
    birds[0].position = {100, 100, 0};
    const double one = area_of(display.painter.paint(frame).specks);
    EXPECT_GT(one, 0.5) << shape;
    for (const std::size_t count : {63, 64, 65, 130}) {
      while (birds.size() < count) {
        birds.push_back(birds.back());
        birds.back().position[0] += 8;
      }
      EXPECT_NEAR(area_of(display.painter.paint(frame).specks) / one, count, 0.4) << shape;
    }
  }
}

}  // namespace
}  // namespace volery::test
