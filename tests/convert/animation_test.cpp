#include <boost/test/data/test_case.hpp>

#include "tests/convert/workshop.h"

namespace {

// Three frames in which a square moves over a transparent ground.
struct Frames : Workshop {
  Frames() {
    shell(
        "for i in 0 1 2; do convert -size 64x64 xc:none -fill red "
        "-draw \"rectangle ${i}0,${i}0 ${i}9,${i}9\" -strip PNG32:f$i.png; done");
  }

  std::string played(const std::string& frames) const {
    return shell("convert " + frames + " -background white -alpha remove -depth 8 RGB:-");
  }

  // The frames of the output WebP as libwebp plays them, and their delays.
  std::string played_webp() const {
    shell("anim_dump job/output");
    return played("dump_*.png");
  }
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
  BOOST_TEST(shell("identify -format '%n %wx%h %[opaque]' job/thumb") == "1 64x64 false");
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
  BOOST_TEST((played_webp() == played("f?.png")));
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
  shell("ffmpeg -r 20 -i f%d.png " + std::string(options) +
        " -plays 2 -final_delay 0.5 -f apng in");
  upload("in");
  BOOST_TEST((played_webp() == played("f?.png")));
  BOOST_TEST(webp_delays() == "50 50 500");
  BOOST_TEST(webp_plays(2));
  check_clean();
}

BOOST_AUTO_TEST_CASE(avif_keeps_its_frames_delays_and_transparency) {
  shell("avifenc -s 10 --timescale 100 --duration 7 f0.png --duration 30 f1.png f2.png in");
  upload("in");
  BOOST_TEST(webp_delays() == "70 300 300");
  shell("anim_dump job/output && convert dump_0002.png -background white -alpha remove last.bmp");
  check_colour("last.bmp", 0.38, 0.38, {255, 0, 0}, 24);
  check_colour("last.bmp", 0.07, 0.07, {255, 255, 255}, 4);
}

BOOST_AUTO_TEST_CASE(apng_that_stops_halfway_is_broken) {
  const std::string whole = read("cases/animated.png");
  write("in", whole.substr(0, whole.rfind("fcTL")));
  BOOST_TEST(refusal("in") == "file_broken");
}

BOOST_AUTO_TEST_SUITE_END()
