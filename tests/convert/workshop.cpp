#include "tests/convert/workshop.h"

#include <zlib.h>

#include <cstdio>
#include <fstream>
#include <set>
#include <sstream>

#include "cmd/media/bytes.h"
#include "tests/refusal_of.h"

namespace fs = std::filesystem;
using breakroom::media::big_endian;
using breakroom::media::big_endian_bytes;
using breakroom::media::little_endian;
using breakroom::media::unsigned_data;

namespace {

void check_only(const std::set<std::string>& allowed, const std::string& found) {
  BOOST_TEST(allowed.contains(found), "the segment " << found << " survives");
}

void check_segments(const std::string& bytes, const std::string& extension) {
  if (extension == "png") {
    BOOST_TEST(bytes.ends_with("IEND\xAE\x42\x60\x82"));
    for (std::size_t at = 8; at < bytes.size(); at += big_endian(bytes, at, 4) + 12) {
      check_only({"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, bytes.substr(at + 4, 4));
    }
  } else if (extension == "jpg") {
    BOOST_TEST(bytes.ends_with("\xFF\xD9"));
    BOOST_TEST(bytes.substr(13, 5) == std::string("\0\0\1\0\1", 5));  // No density.
    for (std::size_t at = 2; bytes.at(at + 1) != '\xDA'; at += big_endian(bytes, at + 2, 2) + 2) {
      check_only({"\xE0", "\xDB", "\xC0", "\xC4"}, bytes.substr(at + 1, 1));
    }
  } else if (extension == "webp") {
    for (std::size_t at = 12; at < bytes.size();
         at += (little_endian(bytes, at + 4, 4) + 9) & ~1U) {
      check_only({"VP8X", "VP8 ", "VP8L", "ALPH", "ANIM", "ANMF"}, bytes.substr(at, 4));
    }
  }
}

// Prints 20 by 20 samples of the picture as it shows on a white page.
std::string grid_command(const std::string& picture) {
  return "convert '" + picture +
         "[0]' -sample 20x20! -background white -alpha remove -depth 8 RGB:-";
}

void check_point(const std::string& picture, const std::string& grid, double x, double y,
                 Colour expected, int tolerance) {
  const std::size_t at = (static_cast<std::size_t>(y * 20) * 20 + static_cast<int>(x * 20)) * 3;
  for (std::size_t i = 0; i < 3; ++i) {
    const int found = static_cast<std::uint8_t>(grid.at(at + i));
    BOOST_TEST(std::abs(found - expected[i]) <= tolerance,
               picture << " at " << x << "," << y << ": channel " << i << " is " << found
                       << ", not " << expected[i]);
  }
}

}  // namespace

std::string contents_of(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file).rdbuf();
  return bytes.str();
}

std::string png_chunk(const std::string& type_and_data) {
  const auto sum = crc32_z(0, unsigned_data(type_and_data), type_and_data.size());
  return big_endian_bytes(type_and_data.size() - 4, 4) + type_and_data + big_endian_bytes(sum, 4);
}

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

Workshop::Workshop() {
  std::string name = fs::temp_directory_path() / "breakroom convert XXXXXX";
  BOOST_REQUIRE(mkdtemp(name.data()) != nullptr);
  folder = name;
  fs::create_directory_symlink(SOURCE_DIR "/tests/convert/cases", folder / "cases");
}

Workshop::~Workshop() {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

std::string Workshop::shell(const std::string& command) const {
  // ImageMagick's idle threads spin, which is slow on a busy machine.
  const std::string line = "export OMP_NUM_THREADS=1; cd '" + folder.string() + "' && { " +
                           command + "; } 2>errors </dev/null";
  FILE* pipe = popen(line.c_str(), "r");
  BOOST_REQUIRE(pipe != nullptr);
  std::string output;
  for (int next = 0; (next = fgetc(pipe)) != EOF;) output += static_cast<char>(next);
  const int status = pclose(pipe);
  BOOST_REQUIRE_MESSAGE(status == 0, command << ": " << read("errors"));
  return output;
}

void Workshop::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(folder / name) << bytes;
}

std::string Workshop::read(const std::string& name) const {
  return contents_of(folder / name);
}

void Workshop::draw_quadrants(const std::string& size) const {
  shell("convert '(' xc:red xc:lime +append ')' '(' xc:blue xc:white +append ')' -append -sample " +
        size + "! -strip PNG24:q.png");
}

void Workshop::prepare(const std::string& name, bool mute) {
  fs::remove_all(folder / "job");
  fs::create_directory(folder / "job");
  fs::copy_file(folder / name, folder / "job/input");
  result = breakroom::convert::prepare(helper, folder / "job", name, mute, retouch);
}

void Workshop::upload(const std::string& name) {
  prepare(name);
  if (!result.pending) return;
  BOOST_TEST(!contains(read("job/output"), "SECRETMARK"), "a pending video holds a mark");
  fs::create_directory(folder / "job/later");
  fs::rename(folder / "job/output", folder / "job/later/input");
  breakroom::convert::finish_video(helper, folder / "job/later");
  fs::rename(folder / "job/later/output", folder / "job/output");
}

std::string Workshop::refusal(const std::string& name) {
  return refusal_of([&] { prepare(name); });
}

void Workshop::check_colour(const std::string& picture, double x, double y, Colour expected,
                            int tolerance) const {
  check_point(picture, shell(grid_command(picture)), x, y, expected, tolerance);
}

void Workshop::check_quadrants(const std::string& picture, int tolerance) const {
  const std::string grid = shell(grid_command(picture));
  check_point(picture, grid, 0.25, 0.25, {255, 0, 0}, tolerance);
  check_point(picture, grid, 0.75, 0.25, {0, 255, 0}, tolerance);
  check_point(picture, grid, 0.25, 0.75, {0, 0, 255}, tolerance);
  check_point(picture, grid, 0.75, 0.75, {255, 255, 255}, tolerance);
}

bool Workshop::is_transparent(const std::string& picture) const {
  // ImageMagick 7 writes the word with a capital.
  return shell("identify -format %[opaque] '" + picture + "[0]' | tr F f") == "false";
}

void Workshop::check_size(int width, int height) const {
  BOOST_TEST(result.width == width);
  BOOST_TEST(result.height == height);
}

void Workshop::check_clean() const {
  const std::string output = read("job/output");
  const std::string thumb = read("job/thumb");
  for (const char* note :
       {"SECRETMARK", "Lavf", "Lavc", "x264", "x265", "LAME", "Xiph", "Magick"}) {
    BOOST_TEST(!contains(output + thumb, note), note << " survives");
  }
  check_segments(output, result.extension);
  check_segments(thumb, result.thumb_extension);
}

std::string Workshop::probe(const std::string& options) const {
  return shell("ffprobe -v error -of csv=p=0 " + options + " job/output | xargs echo -n");
}

std::string Workshop::frame() const {
  shell("ffmpeg -y -i job/output -frames:v 1 -vf scale=iw*sar:ih -pix_fmt rgb24 frame.bmp");
  return "frame.bmp";
}
