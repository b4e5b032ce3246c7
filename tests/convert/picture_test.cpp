#include <boost/test/data/test_case.hpp>

#include "cmd/media/bytes.h"
#include "tests/convert/workshop.h"

namespace data = boost::unit_test::data;
using breakroom::media::big_endian;
using breakroom::media::big_endian_bytes;

BOOST_FIXTURE_TEST_SUITE(pictures, Workshop)

BOOST_DATA_TEST_CASE(every_exif_orientation_is_applied, data::xrange(2, 9), orientation) {
  const std::array<std::string, 7> inverses{"-flop",       "-rotate 180", "-flip",     "-transpose",
                                            "-rotate 270", "-transverse", "-rotate 90"};
  draw_quadrants();
  shell("convert q.png " + inverses.at(orientation - 2) +
        " in.jpg && exiftool -n -Orientation=" + std::to_string(orientation) + " in.jpg");
  upload("in.jpg");
  check_size(320, 240);
  check_quadrants("job/output");
}

BOOST_DATA_TEST_CASE(exif_turns_png_and_webp_too, data::make({"in.png", "in.webp"}), file) {
  const std::string name = file;
  draw_quadrants();
  shell("convert q.png -rotate 270 " + name + " && exiftool -n -EXIF:Orientation=6 " + name);
  upload(name);
  check_size(320, 240);
  check_quadrants("job/output");
  check_clean();
}

BOOST_DATA_TEST_CASE(
    variant_of_a_format_keeps_its_look,
    data::make({
        "convert q.png BMP2:in",
        "convert q.png -type Palette -compress RLE BMP3:in",
        "convert q.png -define bmp:subtype=RGB565 BMP:in",
        "convert q.png -interlace GIF GIF87:in",
        "convert q.png -density 144 -units PixelsPerInch -repage +9+9 PNG:in",
        "convert q.png -density 300 -sampling-factor 4x1 JPEG:in",
        "convert q.png a.jpg && cat a.jpg cases/IMG_0006.JPG > in",
        "convert q.png a.jpg && head -c -2 a.jpg > in",
        "convert q.png PPM:- | cjpeg -quality 90 -arithmetic -sample 3x2 -restart 1 > in",
        "convert q.png PPM:- | cjpeg -rgb > in",
        "convert q.png -colorspace CMYK JPEG:in",
        "convert q.png a.jpg && { head -c 20 a.jpg; echo stray; tail -c +21 a.jpg; } > in",
        "convert q.png a.png && head -c -12 a.png > in",
        "convert q.png BMP:in && echo SECRETMARK >> in",
        "cwebp q.png -o in && echo SECRETMARK >> in",
        "heif-enc -q 90 -t 64 q.png -o a.heic && mv a.heic in",
        "convert q.png PNG48:a.png && heif-enc -q 90 -b 10 a.png -o a.heic && mv a.heic in",
        "heif-enc -q 90 --matrix_coefficients=1 --full_range_flag=0 q.png -o in",
        "avifenc -s 10 -d 10 -y 420 -r limited --cicp 1/13/1 q.png in",
        "avifenc -s 10 --grid 2x2 q.png in",
        "convert q.png -rotate 90 a.png && avifenc -s 10 --irot 1 a.png in",
        "convert q.png -flip a.png && avifenc -s 10 --imir 0 a.png in",
        "convert q.png -transpose a.png && avifenc -s 10 --irot 1 --imir 0 a.png in",
        "convert q.png -extent 640x480 a.png && avifenc -s 10 --crop 0,0,320,240 a.png in",
    }),
    command) {
  draw_quadrants();
  shell(command);
  upload("in");
  check_size(320, 240);
  check_quadrants("job/output");
  check_quadrants("job/thumb");
  check_clean();
}

BOOST_DATA_TEST_CASE(transparency_survives_in_picture_and_thumbnail,
                     data::make({
                         "convert a.png PNG64:in",
                         "convert a.png -colorspace Gray PNG:in",
                         "convert a.png BMP:in",
                         "convert a.png GIF:in",
                         "cwebp a.png -o in",
                         "heif-enc a.png -o a.heic && mv a.heic in",
                         "avifenc -s 10 a.png in",
                         "img2webp a.png q.png -o in",
                     }),
                     command) {
  draw_quadrants();
  shell("convert q.png -transparent white PNG32:a.png && " + std::string(command));
  upload("in");
  for (const std::string file : {"job/output", "job/thumb"}) {
    shell("convert '" + file + "[0]' -background black -extent " +
          (file == "job/output" ? "320x240" : "100%") + " -alpha off over-black.bmp");
    BOOST_TEST(is_transparent(file));
    check_colour("over-black.bmp", 0.75, 0.75, {0, 0, 0}, 4);
  }
  check_clean();
}

// Since iOS 18 such items refer to the picture and also to its HDR form, which is no image item.
BOOST_DATA_TEST_CASE(heic_item_may_refer_to_two_others, data::make({"cdsc", "thmb", "auxl"}),
                     type) {
  draw_quadrants();
  shell("convert q.png -transparent white PNG32:a.png && heif-enc -q 90 -t 160 a.png -o a.heic");
  // Three references of 14 bytes: the picture's transparency, its thumbnail, and the thumbnail's
  // transparency. Two longer ones take their place.
  std::string bytes = read("a.heic");
  const std::size_t first = bytes.find("iref") + 8;
  BOOST_REQUIRE(big_endian(bytes, first - 12, 4) == 12 + 3 * 14);
  const auto reference = [](const std::string& kind, const std::vector<int>& numbers) {
    std::string box = big_endian_bytes(8 + 2 * numbers.size(), 4) + kind;
    for (const int number : numbers) box += big_endian_bytes(number, 2);
    return box;
  };
  write("in", bytes.replace(first, 42,
                            reference("auxl", {2, 2, 90, 1}) +
                                reference(type, {3, 7, 90, 91, 92, 93, 94, 95, 96})));
  upload("in");
  check_quadrants("job/output");
  BOOST_TEST(is_transparent("job/output"));
}

BOOST_AUTO_TEST_CASE(what_was_erased_to_transparency_is_gone) {
  draw_quadrants();
  shell("convert q.png -transparent white PNG32:in");
  upload("in");
  shell("convert job/output -alpha off PNG24:beneath.png");
  check_colour("beneath.png", 0.75, 0.75, {0, 0, 0}, 0);
}

BOOST_DATA_TEST_CASE(screenshot_keeps_every_pixel,
                     data::make({"cp a.png in", "convert a.png BMP:in",
                                 "cwebp -lossless a.png -o in",
                                 "avifenc -s 10 --lossless a.png in"}),
                     command) {
  shell("convert -size 301x203 xc: +noise Random -strip PNG24:a.png && " + std::string(command));
  upload("in");
  BOOST_TEST(result.extension == "png");
  BOOST_TEST((shell("convert job/output RGB:-") == shell("convert a.png RGB:-")));
}

BOOST_AUTO_TEST_CASE(jpeg_tables_do_not_depend_on_the_source) {
  draw_quadrants();
  const auto tables_after = [&](const std::string& options) {
    shell("convert q.png " + options + " in.jpg");
    upload("in.jpg");
    const std::string bytes = read("job/output");
    return bytes.substr(0, bytes.find("\xFF\xC4"));
  };
  BOOST_TEST((tables_after("-quality 40 -sampling-factor 2x1 -interlace Plane") ==
              tables_after("-quality 99 -sampling-factor 1x1")));
}

BOOST_AUTO_TEST_CASE(thumbnail_has_twice_the_pixels_but_is_never_enlarged_or_empty) {
  const auto thumbnail_of = [&](const std::string& size) {
    shell("convert -size " + size + " xc:red in.png");
    upload("in.png");
    return std::to_string(result.thumb_width) + "x" + std::to_string(result.thumb_height) + " " +
           shell("identify -format %wx%h job/thumb");
  };
  BOOST_TEST(thumbnail_of("1000x500") == "200x100 400x200");
  BOOST_TEST(thumbnail_of("300x150") == "200x100 300x150");
  BOOST_TEST(thumbnail_of("30x50") == "30x50 30x50");
  BOOST_TEST(thumbnail_of("1x5000") == "1x200 1x400");
}

BOOST_DATA_TEST_CASE(picture_that_stops_halfway_is_broken,
                     data::make({"jpg", "png", "gif", "webp", "bmp", "heic", "avif"}), extension) {
  const std::string name = std::string("a.") + extension;
  shell("convert -size 128x128 xc: +noise Random -depth 8 " + name);
  const std::string whole = read(name);
  write("in", whole.substr(0, whole.size() / 2));
  BOOST_TEST(refusal("in") == "file_broken");
}

BOOST_AUTO_TEST_CASE(progressive_jpeg_that_stops_halfway_is_broken) {
  shell(
      "convert -size 128x128 xc: +noise Random -interlace Plane a.jpg && head -c 6000 a.jpg > in");
  BOOST_TEST(refusal("in") == "file_broken");
}

BOOST_AUTO_TEST_CASE(thumbnail_averages_fine_lines) {
  shell("convert -size 1600x1200 pattern:vertical2 PNG24:in");
  upload("in");
  check_colour("job/thumb", 0.5, 0.5, {128, 128, 128}, 2);
}

BOOST_AUTO_TEST_CASE(kind_that_is_not_listed_is_refused_whatever_its_name) {
  shell("convert xc:red TIFF:in.png");
  BOOST_TEST(refusal("in.png") == "file_unknown_kind");
}

BOOST_AUTO_TEST_SUITE_END()
