#include <webp/demux.h>
#include <zlib.h>

#include <boost/test/data/test_case.hpp>

#include "cmd/media/bytes.h"
#include "tests/convert/workshop.h"

namespace {

using breakroom::media::big_endian_bytes;
using breakroom::media::unsigned_data;

// An APNG of two pixels in a row, whose palette of two bits is: clear, red, blue, half-clear green.
struct TinyApng {
  enum Disposal { kKeep, kClear, kRestore };

  static std::string compressed(int first, int second) {
    const std::string row{0, static_cast<char>(first << 6 | second << 4)};
    std::string bytes(64, '\0');
    uLongf length = bytes.size();
    compress(reinterpret_cast<Bytef*>(bytes.data()), &length, unsigned_data(row), row.size());
    return bytes.substr(0, length);
  }

  // A frame of one pixel, blended over the canvas.
  void add(int left, int colour, Disposal disposal) {
    std::string control = "fcTL";
    for (const int number : {2 * count, 1, 1, left, 0}) control += big_endian_bytes(number, 4);
    frames += png_chunk(control + std::string{0, 1, 0, 20, static_cast<char>(disposal), 1});
    frames += png_chunk("fdAT" + big_endian_bytes(2 * count++ + 1, 4) + compressed(colour, 0));
  }

  // Its IDAT is a stand-in for old viewers, and no frame.
  std::string file() const {
    using namespace std::string_literals;
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR\0\0\0\2\0\0\0\1\2\3\0\0\0"s) +
           png_chunk("acTL" + big_endian_bytes(count, 4) + big_endian_bytes(0, 4)) +
           png_chunk("PLTE\0\0\0\xFF\0\0\0\0\xFF\0\xFF\0"s) + png_chunk("tRNS\0\xFF\xFF\x80"s) +
           png_chunk("IDAT" + compressed(2, 2)) + frames + png_chunk("IEND");
  }

  std::string frames;
  int count = 0;
};

// Three frames in which a square moves over a transparent ground.
struct Frames : Workshop {
  Frames() {
    shell(
        "for i in 0 1 2; do convert -size 64x64 xc:transparent -fill red "
        "-draw \"rectangle ${i}0,${i}0 ${i}9,${i}9\" -strip PNG32:f$i.png; done");
  }

  std::string played(const std::string& frames) const {
    return shell("convert " + frames + " -background white -alpha remove -depth 8 RGB:-");
  }

  // The frames of the output WebP as libwebp plays them, in RGBA, and their delays.
  std::string webp_frames() const {
    const std::string bytes = read("job/output");
    const WebPData data{unsigned_data(bytes), bytes.size()};
    const std::shared_ptr<WebPAnimDecoder> player(WebPAnimDecoderNew(&data, nullptr),
                                                  WebPAnimDecoderDelete);
    BOOST_REQUIRE(player != nullptr);
    std::string frames;
    std::uint8_t* canvas = nullptr;
    for (int time = 0; WebPAnimDecoderGetNext(player.get(), &canvas, &time) != 0;) {
      frames.append(canvas, canvas + std::ptrdiff_t{4} * result.width * result.height);
    }
    return frames;
  }
  std::string drawn_frames() const { return shell("convert f?.png -depth 8 RGBA:-"); }
  std::string webp_delays() const {
    return shell("webpmux -info job/output | awk '/^ +[0-9]+:/ {print $7}' | xargs echo -n");
  }
  bool webp_plays(int times) const {
    return contains(shell("webpmux -info job/output"), "Loop Count : " + std::to_string(times));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(animations, Frames)

BOOST_DATA_TEST_CASE(gif_keeps_its_frames_disposal_delays_and_repeats,
                     boost::unit_test::data::make({"-dispose None -loop 0",
                                                   "-dispose Background -loop 3",
                                                   "-dispose Previous -loop 1"}),
                     options) {
  shell("convert " + std::string(options) +
        " -delay 7 f0.png -delay 30 f1.png f2.png -trim -set comment SECRETMARK in.gif"
        " && echo SECRETMARK >> in.gif");
  upload("in.gif");
  check_size(64, 64);
  check_clean();
  BOOST_TEST((played("job/output -coalesce") == played("in.gif -coalesce")));
  const std::string timing = "identify -verbose - < $f | grep -E 'Delay|Iterations|Dispose'";
  BOOST_TEST(shell("f=job/output; " + timing) == shell("f=in.gif; " + timing));
  BOOST_TEST(shell("identify -format '%n %wx%h' job/thumb") == "1 64x64");
  BOOST_TEST(is_transparent("job/thumb"));
}

BOOST_AUTO_TEST_CASE(long_screen_recording_needs_little_memory) {
  shell("convert -size 1280x720 xc:white one.gif");
  const std::string one = read("one.gif");
  const std::size_t start = one.find("\x21\xF9");
  std::string gif = one.substr(0, start);
  for (int i = 0; i < 100; ++i) gif += one.substr(start, one.size() - start - 1);
  write("in.gif", gif + ";");
  helper.limits.helper_megabytes = 300;
  upload("in.gif");
  BOOST_TEST(probe("-count_packets -show_entries stream=nb_read_packets") == "100");
}

BOOST_AUTO_TEST_CASE(webp_keeps_its_frames_delays_and_repeats) {
  shell("img2webp -loop 3 -d 70 f0.png -d 300 f1.png -d 45 f2.png -o in");
  upload("in");
  BOOST_TEST((webp_frames() == drawn_frames()));
  BOOST_TEST(webp_delays() == "70 300 45");
  BOOST_TEST(webp_plays(3));
}

BOOST_DATA_TEST_CASE(apng_keeps_its_frames_delays_and_repeats,
                     boost::unit_test::data::make({
                         "-pix_fmt rgba",
                         "-pix_fmt rgba64be",
                         "-lavfi 'split[a][b];[a]palettegen[p];[b][p]paletteuse'",
                     }),
                     options) {
  // FFmpeg's own step from 8 to 16 bits is not exact.
  if (contains(options, "64")) shell("mogrify -define png:format=png64 f?.png");
  shell("ffmpeg -r 20 -i f%d.png " + std::string(options) +
        " -plays 2 -final_delay 0.5 -f apng in");
  upload("in");
  BOOST_TEST((webp_frames() == drawn_frames()));
  BOOST_TEST(webp_delays() == "50 50 500");
  BOOST_TEST(webp_plays(2));
  BOOST_TEST(contains(shell("webpmux -info job/output"), "transparency"));
  check_clean();
}

BOOST_AUTO_TEST_CASE(apng_frames_are_blended_and_disposed_of) {
  TinyApng apng;
  apng.add(0, 1, TinyApng::kKeep);
  apng.add(0, 3, TinyApng::kRestore);
  apng.add(1, 2, TinyApng::kClear);
  apng.add(0, 0, TinyApng::kKeep);
  write("in", apng.file());
  upload("in");
  const std::string red("\xFF\0\0\xFF", 4);
  const std::string olive("\x7F\x80\0\xFF", 4);
  const std::string blue("\0\0\xFF\xFF", 4);
  const std::string clear(4, '\0');
  BOOST_TEST((webp_frames() == red + clear + olive + clear + red + blue + red + clear));
}

BOOST_AUTO_TEST_CASE(stand_in_of_an_apng_with_one_frame_is_gone) {
  TinyApng apng;
  apng.add(0, 1, TinyApng::kKeep);
  write("in", apng.file());
  upload("in");
  BOOST_TEST(
      (shell("convert job/output -depth 8 RGBA:-") == std::string("\xFF\0\0\xFF\0\0\0\0", 8)));
}

BOOST_AUTO_TEST_CASE(exif_turns_an_animation) {
  shell(
      "ffmpeg -i f%d.png -vf transpose=cclock -f apng in.png && exiftool -n -EXIF:Orientation=6 "
      "in.png");
  upload("in.png");
  BOOST_TEST((webp_frames() == drawn_frames()));
  check_clean();
}

BOOST_AUTO_TEST_CASE(avif_keeps_its_frames_delays_and_transparency) {
  shell("avifenc -s 10 --timescale 100 --duration 7 f0.png --duration 30 f1.png f2.png in");
  upload("in");
  BOOST_TEST(webp_delays() == "70 300 300");
  write("last.rgba", webp_frames().substr(std::size_t{2} * 64 * 64 * 4));
  shell("convert -size 64x64 -depth 8 last.rgba last.png");
  check_colour("last.png", 0.38, 0.38, {255, 0, 0}, 24);
  check_colour("last.png", 0.07, 0.07, {255, 255, 255}, 4);
}

BOOST_AUTO_TEST_CASE(apng_that_stops_halfway_is_broken) {
  const std::string whole = read("cases/animated.png");
  write("in", whole.substr(0, whole.rfind("fcTL")));
  BOOST_TEST(refusal("in") == "file_broken");
}

BOOST_AUTO_TEST_SUITE_END()
