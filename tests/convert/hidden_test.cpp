// In each file here, what a player hides is red, and nothing else is.
#include <boost/test/data/test_case.hpp>

#include "tests/convert/boxes.h"
#include "tests/convert/workshop.h"

namespace {

using breakroom::media::big_endian;
using breakroom::media::Rect;
using breakroom::media::Size;

constexpr Size kFrame{192, 128};
constexpr Rect kWindow{22, 10, {96, 64}};
constexpr std::int64_t kOne = 1 << 16;

struct CuttingRoom : Workshop {
  // Makes `in`: three red frames with a green window, which is clear outside if it has alpha.
  void film(const std::string& options, Rect window = kWindow) const {
    using std::to_string;
    shell("ffmpeg -v error -y -f lavfi -i color=lime:" + to_string(window.size.width) + "x" +
          to_string(window.size.height) + ":r=10:d=0.3,format=rgba,pad=192:128:" +
          to_string(window.left) + ":" + to_string(window.top) +
          ":red@0,setsar=0 -f lavfi -i sine=d=0.3 -pix_fmt yuv420p " + options + " in");
  }

  // Makes a.png, the same as a picture.
  void draw_window() const {
    shell("convert -size 192x128 xc:red -fill lime -draw 'rectangle 22,10 117,73' PNG24:a.png");
  }

  // Overwrites bytes of `in`, at an offset from the start of the last box type of that name.
  void overwrite(const std::string& type, std::size_t offset, const std::string& with) const {
    std::string bytes = read("in");
    write("in", bytes.replace(bytes.rfind(type) + offset, with.size(), with));
  }

  // Appends to the last box of a path. `in` has its index last, and its picture first.
  void append(const std::vector<std::string>& path, const std::string& more) const {
    std::string bytes = read("in");
    std::size_t at = bytes.rfind("moov");
    std::size_t end = 0;
    for (const std::string& type : path) {
      at = bytes.find(type, at) - 4;
      end = at + big_endian(bytes, at, 4);
      bytes.replace(at, 4, big_endian_words({static_cast<std::int64_t>(end - at + more.size())}));
    }
    write("in", bytes.insert(end, more));
  }

  void describe(const std::string& more, const std::string& codec = "avc1") const {
    append({"moov", "trak", "mdia", "minf", "stbl", "stsd", codec}, more);
  }

  // Films into Matroska, with more elements in the last track's entry. They take a title's place.
  void film_matroska(const std::string& options, const std::string& track,
                     const std::string& elements, bool in_video) const {
    const std::string title(elements.size() - 3, 'T');
    film(options + " -metadata:s:" + track + " title=" + title + " -write_crc32 0 -f matroska");
    std::string bytes = read("in");
    std::size_t at =
        bytes.find("\x53\x6E" + std::string(1, static_cast<char>(0x80 + title.size())));
    bytes.erase(at, elements.size());
    if (in_video) {
      at = bytes.find("\xB0\x81\xC0", at);  // The width opens the Video element.
      bytes[at - 1] = static_cast<char>(bytes[at - 1] + elements.size());
    }
    write("in", bytes.insert(at, elements));
  }

  // Whether any frame has red, even where its file crops it off or makes it clear.
  bool holds_red(const std::string& file) const {
    const std::string pixels = shell("ffmpeg -apply_cropping 0 -i " + file +
                                     " -fps_mode passthrough -pix_fmt rgb24 -f rawvideo -");
    BOOST_REQUIRE(!pixels.empty());
    for (std::size_t at = 0; at < pixels.size(); at += 3) {
      if (big_endian(pixels, at, 1) > big_endian(pixels, at + 1, 1) + 64) return true;
    }
    return false;
  }

  void check_served(const std::string& name, int width, int height) {
    upload(name);
    check_size(width, height);
    BOOST_TEST(!holds_red("job/output"));
    BOOST_TEST(!holds_red("job/thumb"));
  }

  void check_window(int width, int height) {
    check_served("in", width, height);
    BOOST_TEST(probe("-select_streams v -show_entries stream=width,height") ==
               std::to_string(width) + "," + std::to_string(height));
    check_colour("job/thumb", 0.5, 0.5, {0, 255, 0}, 24);
  }

  void check_copied(const std::string& name) {
    prepare(name);
    BOOST_TEST(!result.pending);
    BOOST_TEST(shell("ffmpeg -i job/output -an -f md5 -") ==
               shell("ffmpeg -i " + name + " -an -f md5 -"));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(hidden_parts_of_videos, CuttingRoom)

BOOST_DATA_TEST_CASE(cropped_half_is_gone,
                     boost::unit_test::data::make({"clap.mov", "pixel-crop.mkv",
                                                   "stream-crop.mp4"}),
                     name) {
  const std::string file = std::string("cases/hidden/") + name;
  BOOST_REQUIRE(holds_red(file));
  check_served(file, 100, 120);
}

BOOST_AUTO_TEST_CASE(transparent_half_is_gone) {
  BOOST_REQUIRE(holds_red("cases/hidden/alpha.webm"));
  check_served("cases/hidden/alpha.webm", 200, 120);
}

BOOST_DATA_TEST_CASE(colour_under_transparency_is_gone,
                     boost::unit_test::data::make({
                         "-c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0 -f webm",
                         "-c:v prores_ks -pix_fmt yuva444p10 -f mov",
                         "-c:v qtrle -pix_fmt argb -f mov",
                     }),
                     options) {
  film("-an " + std::string(options));
  check_served("in", 192, 128);
  check_colour("job/thumb", 0.3, 0.3, {0, 255, 0}, 24);
}

BOOST_AUTO_TEST_CASE(transparency_that_starts_late_is_found) {
  shell(
      "ffmpeg -f lavfi -i "
      "'color=lime:64x64:r=10:d=1,format=yuva420p,drawbox=c=red@0:t=fill:replace=1"
      ":enable=eq(n\\,9)' -c:v libvpx-vp9 -pix_fmt yuva420p -f webm in");
  check_served("in", 64, 64);
}

BOOST_AUTO_TEST_CASE(opaque_recording_with_an_alpha_stream_is_copied) {
  film("-an -c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0 -f webm", {0, 0, kFrame});
  check_copied("in");
}

BOOST_AUTO_TEST_CASE(av1_recording_without_settings_in_its_header_is_taken) {
  film("-an -c:v libaom-av1 -cpu-used 8 -write_crc32 0 -f webm", {0, 0, kFrame});
  std::string bytes = read("in");
  const std::size_t length_at = bytes.find("\x63\xA2") + 2;
  const char padding_length = static_cast<char>(bytes[length_at] - 6);
  bytes[length_at] = '\x84';
  write("in", bytes.replace(length_at + 5, 2, {'\xEC', padding_length}));
  check_served("in", 192, 128);
}

BOOST_AUTO_TEST_CASE(phone_video_with_padding_and_full_apertures_is_copied) {
  film("-an -s 192x120 -f mov");
  describe(clap_box({0, 0, {192, 120}}, {192, 120}));
  const std::string size = big_endian_words({0, 192 * kOne, 120 * kOne});
  append({"moov", "trak"}, box("tapt", box("clef", size) + box("prof", size) + box("enof", size)));
  overwrite("tkhd", 44, big_endian_words({0, kOne, 0, -kOne, 0, 0, 120 * kOne, 0}));
  check_copied("in");
  check_size(120, 192);
}

// A quarter turn, a half turn, and a mirror across the diagonal.
BOOST_DATA_TEST_CASE(crop_follows_the_turn, boost::unit_test::data::xrange(3), turn) {
  const std::vector<std::vector<std::int64_t>> matrices{
      {0, kOne, 0, -kOne, 0}, {-kOne, 0, 0, 0, -kOne}, {0, -kOne, 0, -kOne, 0}};
  film("-an -f mov");
  describe(clap_box(kWindow, kFrame) + box("pasp", big_endian_words({3, 2})));
  overwrite("tkhd", 44, big_endian_words(matrices.at(turn)));
  check_window(turn == 1 ? 144 : 64, turn == 1 ? 64 : 144);
}

BOOST_AUTO_TEST_CASE(container_crop_of_a_few_pixels_is_no_padding) {
  const Rect window{0, 1, {190, 126}};
  film("-an -qp 1 -f mp4", window);
  describe(clap_box(window, kFrame));
  check_window(190, 126);
}

BOOST_AUTO_TEST_CASE(matroska_crop_is_stretched_to_its_display_size) {
  film_matroska("-an -c:v libvpx -aspect 2:1", "v", crop_elements(kWindow, kFrame), true);
  check_window(128, 64);
}

BOOST_DATA_TEST_CASE(
    crop_in_the_stream_is_applied_on_every_side,
    boost::unit_test::data::make({
        "-bsf:v h264_metadata=crop_left=22:crop_top=10:crop_right=74:crop_bottom=54 -f matroska",
        "-c:v libx265 -x265-params display-window=11,5,37,27 -f mp4",
    }),
    options) {
  film("-an " + std::string(options));
  check_window(96, 64);
}

BOOST_AUTO_TEST_CASE(container_crop_adds_to_the_streams) {
  film("-an -bsf:v h264_metadata=crop_left=22 -f mov");
  describe(clap_box({0, 10, {118, 64}}, kFrame));
  check_window(96, 64);
}

BOOST_AUTO_TEST_CASE(crop_that_starts_late_is_found) {
  film("-an -bf 0 -f h264", {0, 0, kFrame});
  const std::string whole = read("in");
  film("-an -bf 0 -bsf:v h264_metadata=crop_right=96 -f h264", {0, 0, {96, 128}});
  write("both", whole + read("in"));
  shell("ffmpeg -y -r 10 -i both -c copy -f mp4 in");
  upload("in");
  BOOST_TEST(result.pending);
  BOOST_TEST(!holds_red("job/output"));
  BOOST_TEST(probe("-show_entries stream=nb_frames") == "6");

  describe(clap_box({0, 0, {64, 64}}, kFrame));
  BOOST_TEST(refusal("in") == "file_video_hidden");
}

BOOST_AUTO_TEST_CASE(sound_that_is_switched_off_is_gone) {
  const auto check_silent = [&](const std::string& name) {
    prepare(name);
    BOOST_TEST(probe("-show_entries stream=codec_type") == "video");
  };
  check_silent("cases/hidden/sound-off.mp4");
  film("-f mp4");
  overwrite("tkhd", 40, std::string(2, '\0'));  // The volume.
  check_silent("in");
  film_matroska("-c:a aac", "a", number_element("\xB9", 0), false);
  check_silent("in");
}

BOOST_AUTO_TEST_CASE(picture_that_is_switched_off_gives_way_to_the_next) {
  film_matroska(
      "-filter_complex 'split[a][b];[b]crop=96:64:22:10[c]' -map [a] -map [c] -map 1 -c:a aac"
      " -disposition:v:0 default -disposition:a 0",
      "v:0", number_element("\xB9", 0), false);
  check_window(96, 64);
  BOOST_TEST(probe("-show_entries stream=codec_type") == "video audio");
}

BOOST_AUTO_TEST_CASE(video_that_leaves_in_doubt_what_shows_is_refused) {
  film("-an -f mov");
  const std::string plain = read("in");
  const auto check_refused = [&](const char* what) {
    BOOST_TEST(refusal("in") == "file_video_hidden", what);
    write("in", plain);
  };
  overwrite("tkhd", 4, big_endian_words({0}));
  check_refused("no picture is enabled");
  overwrite("tkhd", 68, big_endian_words({96 * kOne}));
  check_refused("the picture is moved aside");
  append({"moov", "trak"}, box("clip", box("crgn", "")));
  check_refused("a clipping region");
  append({"moov", "trak"},
         box("tapt", box("clef", big_endian_words({0, 96 * kOne, 128 * kOne})) +
                         box("prof", big_endian_words({0, 192 * kOne, 128 * kOne}))));
  check_refused("a clean size without its place");
  describe(clap_box(kWindow, kFrame));
  overwrite("tkhd", 44, big_endian_words({kOne, kOne, 0, -kOne, kOne}));
  check_refused("a crop under an oblique turn");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(hidden_parts_of_pictures, CuttingRoom)

BOOST_AUTO_TEST_CASE(aperture_of_an_avif_may_start_at_any_pixel) {
  draw_window();
  shell("avifenc -s 10 -y 420 --crop 0,0,2,2 a.png in");
  overwrite("clap", 0, clap_box({25, 13, {90, 58}}, kFrame).substr(4));
  check_served("in", 90, 58);
}

BOOST_AUTO_TEST_CASE(heic_is_cropped_by_its_aperture_and_held_to_its_stated_size) {
  draw_window();
  shell("heif-enc -q 95 a.png -o a.heic");
  std::string bytes = read("a.heic");
  write("in", bytes);
  overwrite("ispe", 8, big_endian_words({96}));
  BOOST_TEST(refusal("in") == "file_broken");

  // The aperture takes the place of a shorter property, and the pixels move back to make room.
  const std::string aperture = clap_box({25, 13, {90, 58}}, kFrame);
  const std::size_t place = bytes.find("pixi") - 4;
  const std::int64_t replaced = big_endian(bytes, place, 4);
  for (const std::size_t at : {bytes.find("meta") - 4, bytes.find("iprp") - 4,
                               bytes.find("ipco") - 4, bytes.find("iloc") + 16}) {
    bytes.replace(at, 4,
                  big_endian_words({big_endian(bytes, at, 4) + std::ssize(aperture) - replaced}));
  }
  write("in", bytes.replace(place, replaced, aperture));
  check_served("in", 90, 58);
}

BOOST_DATA_TEST_CASE(gif_frame_ends_at_the_edge_of_the_screen,
                     boost::unit_test::data::make({"a.png", "a.png a.png"}), frames) {
  shell("convert -size 32x32 xc:lime xc:red +append +repage a.png && convert " +
        std::string(frames) + " GIF:in");
  overwrite("GIF89a", 6, {32, 0});
  check_served("in", 32, 32);
}

BOOST_AUTO_TEST_SUITE_END()
