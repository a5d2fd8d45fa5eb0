// Reads back what `volery render` wrote, with ffmpeg's tools or by the format's definition.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace volery::core {

struct PlyBird {
  float x, y, z, vx, vy, vz, bank, wing_phase, flapping, size;
  std::int32_t id, species;
};

class Render : public Program {
 protected:
  static Outcome render(const std::string& arguments) { return volery("render " + arguments); }

  static std::string output_of(const std::string& command) {
    // NOLINTNEXTLINE(cert-env33-c)
    const Outcome tool = finish(popen(command.c_str(), "r"));
    EXPECT_EQ(tool.status, 0) << command;
    return tool.out;
  }

  // The values, in ffprobe's order, with commas between them.
  static std::string probe(const std::string& file, const std::string& entries) {
    const std::string line = output_of(
        "ffprobe -v error -count_frames -of csv=p=0 -show_entries stream=" + entries + " " + file);
    return line.substr(0, line.find_last_not_of(",\n") + 1);
  }

  // Red, green, blue and alpha of every frame, converted as the file's tags say.
  static std::string decoded(const std::string& file, const std::string& filter = "null") {
    const std::string decoder = file.ends_with(".webm") ? "-c:v libvpx-vp9" : "";  // reads alpha
    return output_of("ffmpeg -nostdin -v error " + decoder + " -i " + file + " -vf " + filter +
                     " -sws_flags area+accurate_rnd+full_chroma_int -pix_fmt rgba -f rawvideo -");
  }

  static double mean_of(const std::string& pixels, std::size_t channel) {
    double sum = 0;
    for (std::size_t at = channel; at < pixels.size(); at += 4) sum += level(pixels[at]);
    return 4 * sum / static_cast<double>(pixels.size());
  }

  // In levels of 255, over all channels.
  static double mean_difference(const std::string& a, const std::string& b) {
    EXPECT_EQ(a.size(), b.size());
    double sum = 0;
    for (std::size_t at = 0; at < std::min(a.size(), b.size()); ++at)
      sum += std::abs(level(a[at]) - level(b[at]));
    return sum / static_cast<double>(a.size());
  }

  static int level(char byte) { return static_cast<unsigned char>(byte); }

  template <class Record>
  static std::vector<Record> records_of(const std::string& bytes) {
    EXPECT_EQ(bytes.size() % sizeof(Record), 0U);
    std::vector<Record> records(bytes.size() / sizeof(Record));
    std::copy_n(bytes.data(), records.size() * sizeof(Record),
                reinterpret_cast<char*>(records.data()));
    return records;
  }

  static std::vector<PlyBird> birds_in(const std::string& file) {
    const std::string bytes = contents(file);
    return records_of<PlyBird>(bytes.substr(bytes.find("end_header\n") + 11));
  }
};

}  // namespace volery::core
