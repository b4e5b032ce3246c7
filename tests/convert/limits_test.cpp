#include <boost/test/data/test_case.hpp>

#include "lib/base/refusal/refusal.h"
#include "tests/convert/workshop.h"

namespace data = boost::unit_test::data;
using breakroom::Refusal;

BOOST_FIXTURE_TEST_SUITE(limits, Workshop)

BOOST_AUTO_TEST_CASE(refusal_names_the_file_and_the_limit) {
  const breakroom::PhraseArgs args{{"file", "cases/huge-header.png"}, {"limit", 30'000}};
  BOOST_CHECK_EXCEPTION(prepare("cases/huge-header.png"), Refusal, [&](const Refusal& refusal) {
    return refusal.kind() == Refusal::Kind::kTooLarge && refusal.args() == args;
  });
}

BOOST_AUTO_TEST_CASE(pictures_and_videos_have_their_own_limit_on_bytes) {
  helper.limits.picture_megabytes = 1;
  helper.limits.video_megabytes = 2;
  const auto padded_to = [&](const std::string& name, std::size_t length) {
    std::string bytes = read("cases/" + name);
    bytes.resize(length);
    write("in", bytes);
    return refusal("in");
  };
  BOOST_TEST(padded_to("cmyk.jpg", 1 << 20) == "accepted");
  BOOST_TEST(padded_to("cmyk.jpg", (1 << 20) + 1) == "file_picture_bytes");
  BOOST_TEST(padded_to("one-frame.mp4", 2 << 20) == "accepted");
  BOOST_TEST(padded_to("one-frame.mp4", (2 << 20) + 1) == "file_video_bytes");
}

BOOST_DATA_TEST_CASE(every_format_obeys_the_limit_on_a_side,
                     data::make({"cmyk.jpg", "grey.png", "partial-frames.gif", "no-extension",
                                 "animated.webp", "iphone.heic", "still.avif", "paint.bmp"}),
                     name) {
  helper.limits.picture_side = 160;
  BOOST_TEST(refusal(std::string("cases/") + name) == "file_picture_side");
}

// The pixels are not there, so decoding would call these files broken.
BOOST_AUTO_TEST_CASE(declared_size_is_refused_from_the_header) {
  const auto declaring = [&](const std::string& name, const std::string& mark, std::size_t offset,
                             const std::string& size) {
    std::string bytes = read("cases/" + name);
    write("in", bytes.replace(bytes.rfind(mark) + offset, size.size(), size));
    return refusal("in");
  };
  const std::string wide("\0\0\x4E\x4E\0\0\x4E\x4E", 8);  // 20,046 each way.
  BOOST_TEST(declaring("cmyk.jpg", "\xFF\xC0", 5, "NNNN") == "file_picture_pixels");
  BOOST_TEST(declaring("cmyk.jpg", "\xFF\xC0", 5, "\xFF\xFF") == "file_picture_side");
  BOOST_TEST(declaring("partial-frames.gif", "GIF89a", 6, "NNNN") == "file_picture_pixels");
  BOOST_TEST(declaring("grey.png", "IHDR", 4, wide) == "file_picture_pixels");
  BOOST_TEST(declaring("iphone.heic", "ispe", 8, wide) == "file_picture_pixels");
  BOOST_TEST(declaring("still.avif", "ispe", 8, wide) == "file_picture_pixels");
  BOOST_TEST(declaring("animated.png", "acTL", 4, wide) == "file_animation_frames");
  BOOST_TEST(declaring("one-frame.mp4", "avc1", 28, "NNNN") == "file_video_pixels");
}

BOOST_DATA_TEST_CASE(animation_has_a_budget,
                     data::make({"partial-frames.gif", "animated.webp", "animated.png"}), name) {
  helper.limits.animation_frames = 3;
  BOOST_TEST(refusal(std::string("cases/") + name) == "file_animation_frames");
  helper.limits = {.animation_megapixels = 0};
  BOOST_TEST(refusal(std::string("cases/") + name) == "file_animation_pixels");
}

BOOST_DATA_TEST_CASE(length_is_limited_whether_stated_or_not,
                     data::make({"moov-at-end.mp4", "no-duration.webm", "theora.ogv"}), name) {
  helper.limits.video_seconds = 1;
  BOOST_TEST(refusal(std::string("cases/") + name) == "file_video_seconds");
}

BOOST_AUTO_TEST_CASE(frames_of_a_video_are_limited) {
  helper.limits.video_frames = 5;
  BOOST_TEST(refusal("cases/vp9-opus.webm") == "file_video_frames");
}

BOOST_AUTO_TEST_CASE(photo_of_48_megapixels_is_turned_within_a_gigabyte) {
  shell("exiftool -n -Orientation=6 -o in.jpg cases/phone-48mp.jpg");
  helper.limits.helper_megabytes = 1000;
  upload("in.jpg");
  check_size(6048, 8064);
}

BOOST_AUTO_TEST_CASE(photo_of_120_megapixels_passes_the_default_limits) {
  shell("ffmpeg -i cases/grey.png -s 12000x10000 -sws_flags neighbor -pix_fmt yuvj420p in.jpg");
  shell("exiftool -n -Orientation=6 in.jpg");
  upload("in.jpg");
  check_size(10'000, 12'000);
}

BOOST_AUTO_TEST_CASE(photo_that_needs_more_than_the_memory_limit_is_refused) {
  helper.limits.helper_megabytes = 140;  // Its pixels alone take 144 MB.
  BOOST_TEST(refusal("cases/phone-48mp.jpg") == "file_memory");
}

BOOST_AUTO_TEST_CASE(output_past_its_limit_is_refused) {
  helper.limits.output_megabytes = 1;
  shell(
      "convert -size 800x800 xc: +noise Random PNG24:in.png && ffmpeg -i in.png -qp 0 -preset "
      "ultrafast in.mp4");
  BOOST_TEST(refusal("in.png") == "file_output_bytes");
  BOOST_TEST(refusal("in.mp4") == "file_output_bytes");
}

BOOST_AUTO_TEST_SUITE_END()
