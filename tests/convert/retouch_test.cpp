#include "lib/base/convert/retouch.h"

#include <boost/test/data/test_case.hpp>
#include <random>

#include "tests/convert/workshop.h"
#include "tests/refusal_of.h"

using breakroom::convert::Retouch;

BOOST_FIXTURE_TEST_SUITE(retouching, Workshop)

BOOST_DATA_TEST_CASE(cover_and_crop_are_measured_on_the_picture_as_displayed,
                     boost::unit_test::data::make({"IMG_0006.JPG", "iphone.heic", "still.avif",
                                                   "paint.bmp", "mirrored-progressive.jpg"}),
                     name) {
  prepare(std::string("cases/") + name);
  const breakroom::convert::Result whole = result;
  retouch.all = Retouch::parse("0,0,100,50", "0,0,50,50");
  prepare(std::string("cases/") + name);
  check_size(whole.width, whole.height / 2);
  for (const char* file : {"job/output", "job/thumb"}) {
    check_colour(file, 0.25, 0.75, {0, 0, 0}, 2);
    check_colour(file, 0.75, 0.75, {0, 255, 0}, 24);
  }
}

BOOST_DATA_TEST_CASE(cover_is_opaque_in_every_frame,
                     boost::unit_test::data::make({"animated.png", "animated.webp",
                                                   "partial-frames.gif", "lossless-alpha.webp"}),
                     name) {
  retouch.all = Retouch::parse("", "0,0,100,100");
  prepare(std::string("cases/") + name);
  BOOST_TEST(shell("convert job/output -coalesce -append -background white -flatten -alpha off "
                   "-format '%[fx:maxima < 0.02]' info:") == "1");
}

BOOST_AUTO_TEST_CASE(retouched_gif_plays_as_it_did_around_its_cover) {
  for (const std::string disposal : {"None", "Background", "Previous"}) {
    shell("convert -delay 20 -size 40x20 xc:red -dispose " + disposal +
          " -size 10x20 -page +10+0 xc:lime -page +20+0 xc:blue -interlace GIF a.gif");
    retouch.all = Retouch::parse("", "75,0,100,100");
    prepare("a.gif");
    const std::string frames = " -coalesce -append +repage -background white -flatten -depth 8 ";
    BOOST_TEST(shell("convert job/output" + frames + "rgb:- | cksum") ==
                   shell("convert a.gif" + frames + "-draw 'rectangle 30,0 39,59' rgb:- | cksum"),
               disposal);
  }
}

BOOST_AUTO_TEST_CASE(thinnest_areas_cover_a_pixel_and_keep_one) {
  retouch.all = Retouch::parse("99.99,99.99,100,100", "0,0,0.01,0.01");
  prepare("cases/one-pixel.png");
  check_size(1, 1);
  check_colour("job/output", 0.5, 0.5, {0, 0, 0}, 0);
}

BOOST_AUTO_TEST_CASE(video_with_a_cover_is_refused) {
  retouch.all = Retouch::parse("", "0,0,9,9");
  BOOST_TEST(refusal("cases/one-frame.mp4") == "file_video_retouched");
}

BOOST_AUTO_TEST_CASE(areas_are_read_as_typed_or_refused) {
  BOOST_TEST((Retouch::parse(" 10%, 0 ,100,7.5\r\n", "0,0,1,1;2 2 3 3;") ==
              Retouch{{1000, 0, 10'000, 750}, {{0, 0, 100, 100}, {200, 200, 300, 300}}}));
  std::string many;
  for (int count = 0; count <= breakroom::convert::kMaxCovers; ++count) many += "0,0,1,1;";
  for (const std::string& bad : std::vector<std::string>{
           "1,2,3", "5,5,5,9", "0,0,101,9", "-1,0,9,9", "nan,0,9,9", "0,0,9px,9", many}) {
    BOOST_TEST(refusal_of([&] { Retouch::parse("", bad); }) == "bad_area", bad);
  }
  std::mt19937 random(13);  // NOLINT(*-msc*, *-random-generator-seed)
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (int edge = 0; edge < 4; ++edge) {
      for (auto left = 1 + random() % 3; left > 0; --left) text += "0123456789.-e"[random() % 13];
      text += ',';
    }
    refusal_of([&] {
      const auto [left, top, right, bottom] = Retouch::parse(text, "").crop;
      BOOST_REQUIRE(0 <= left && left < right && right <= 10'000);
      BOOST_REQUIRE(0 <= top && top < bottom && bottom <= 10'000);
      ++accepted;
    });
  }
  BOOST_TEST(accepted > 20);
}

BOOST_AUTO_TEST_SUITE_END()
