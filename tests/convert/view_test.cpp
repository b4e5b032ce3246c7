// Properties of what reads and computes a video's view, over seeded random cases.
#include <boost/test/unit_test.hpp>
#include <random>

#include "cmd/media/aperture.h"
#include "cmd/media/picture/raster.h"
#include "cmd/media/video/stream_headers.h"
#include "cmd/media/video/tracks.h"
#include "tests/convert/boxes.h"

namespace {

namespace media = breakroom::media;
using media::Rect;
using media::Size;

struct Dice {
  std::int64_t below(std::int64_t end) { return static_cast<std::int64_t>(random() % end); }
  Size size() { return {1 + below(40), 1 + below(40)}; }

  Rect part_of(Size whole) {
    const std::int64_t left = below(whole.width);
    const std::int64_t top = below(whole.height);
    return {left, top, {1 + below(whole.width - left), 1 + below(whole.height - top)}};
  }

  std::mt19937 random{7};  // NOLINT(*-msc*, *-random-generator-seed)
};

bool lies_within(const Rect& part, const Rect& whole) {
  return part.left >= whole.left && part.top >= whole.top &&
         Size{part.left + part.size.width, part.top + part.size.height}.fits(
             {whole.left + whole.size.width, whole.top + whole.size.height});
}

std::string description_box(Size whole, const std::string& extensions) {
  return box("avc1", std::string(24, '\0') + big_endian_words({whole.width << 16 | whole.height}) +
                         std::string(50, '\0') + extensions);
}

std::string mp4_with(const std::string& descriptions, bool enabled = true) {
  const std::string list = box("stsd", big_endian_words({0, 1}) + descriptions);
  const std::string trak =
      box("tkhd", big_endian_words({enabled ? 3 : 2}) + std::string(80, '\0')) +
      box("mdia", box("hdlr", big_endian_words({0, 0}) + "vide") + box("minf", box("stbl", list)));
  return box("moov", box("mvhd", std::string(100, '\0')) + box("trak", trak));
}

std::string matroska_with(Size whole, const Rect& kept, bool enabled) {
  const std::string video = number_element("\xB0", whole.width) +
                            number_element("\xBA", whole.height) + crop_elements(kept, whole);
  const std::string entry = number_element("\x83", 1) + element("\x86", "V_VP8") +
                            number_element("\xB9", enabled ? 1 : 0) + element("\xE0", video);
  return "\x18\x53\x80\x67\xFF" + element("\x16\x54\xAE\x6B", element("\xAE", entry));
}

std::string field_line(const std::string& name, std::int64_t value) {
  return "[trace_headers @ 0x1] 8   " + name + "   101 = " + std::to_string(value) + "\n";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(views, Dice)

BOOST_AUTO_TEST_CASE(both_containers_give_back_the_crop_and_the_switch) {
  for (int round = 0; round < 500; ++round) {
    const Size whole = size();
    const Rect kept = part_of(whole);
    const bool enabled = below(2) == 1;
    const std::string mp4 = mp4_with(description_box(whole, clap_box(kept, whole)), enabled);
    for (const auto& tracks :
         {media::mp4_tracks(mp4), media::matroska_tracks(matroska_with(whole, kept, enabled))}) {
      BOOST_REQUIRE(tracks.size() == 1);
      BOOST_REQUIRE(tracks[0].enabled == enabled && !tracks[0].masked);
      BOOST_REQUIRE(tracks[0].crop.value_or(Rect{0, 0, whole}) == kept);
    }
  }
}

BOOST_AUTO_TEST_CASE(damaged_header_gives_no_crop_outside_its_frame) {
  int crops = 0;
  for (int round = 0; round < 5000; ++round) {
    const Size whole = size();
    const Rect kept = part_of(whole);
    const bool mp4 = round % 2 == 0;
    std::string file = mp4 ? mp4_with(description_box(whole, clap_box(kept, whole)))
                           : matroska_with(whole, kept, true);
    for (int i = 0; i < 3; ++i) file[below(std::ssize(file))] = static_cast<char>(below(256));
    try {
      for (const auto& track : mp4 ? media::mp4_tracks(file) : media::matroska_tracks(file)) {
        if (!track.crop) continue;
        BOOST_REQUIRE(track.crop->size.pixels() > 0);
        BOOST_REQUIRE(lies_within(*track.crop, {0, 0, track.stated}));
        ++crops;
      }
    } catch (const std::out_of_range&) {
      continue;  // The helper calls such a file broken.
    }
  }
  BOOST_TEST(crops > 1000);
}

BOOST_AUTO_TEST_CASE(later_description_counts_too) {
  const Size whole{64, 64};
  const std::string plain = description_box(whole, "");
  const auto with_second = [&](const std::string& extensions) {
    return media::mp4_tracks(mp4_with(plain + description_box(whole, extensions))).at(0);
  };
  BOOST_TEST(!with_second("").redescribed);
  BOOST_TEST(with_second(box("avcC", "other")).redescribed);
  BOOST_TEST(!with_second(box("avcC", "other")).masked);
  BOOST_TEST(with_second(clap_box({0, 0, {32, 64}}, whole)).masked);
  BOOST_TEST(with_second(box("almo", big_endian_words({1}))).masked);
}

BOOST_AUTO_TEST_CASE(aperture_leaves_out_a_pixel_that_it_cuts_through) {
  const auto kept = media::pixels_inside({9, 2, 4, 1, 0, 1, 1, 3}, {10, 10});
  BOOST_TEST((kept == Rect{3, 4, {4, 3}}));
}

BOOST_AUTO_TEST_CASE(even_part_is_the_largest_inside_the_crop) {
  for (int round = 0; round < 500; ++round) {
    const Rect crop = part_of(size());
    const Rect even = media::even_part(crop);
    BOOST_REQUIRE(lies_within(even, crop));
    BOOST_REQUIRE((even.left | even.top | even.size.width | even.size.height) % 2 == 0);
    BOOST_REQUIRE(crop.size.fits({even.size.width + 2, even.size.height + 2}));
  }
}

BOOST_AUTO_TEST_CASE(turned_crop_keeps_the_same_pixels) {
  const std::vector<std::array<double, 4>> by_orientation{
      {1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, -1},
      {0, 1, 1, 0}, {0, 1, -1, 0}, {0, -1, -1, 0}, {0, -1, 1, 0}};
  for (int round = 0; round < 200; ++round) {
    const int orientation = 1 + round % 8;
    media::Raster frame(size(), media::Channels::kRgb);
    for (std::uint8_t& byte : frame.bytes) byte = below(256);
    const Rect crop = part_of(frame.size);
    const Rect turned =
        media::DisplayMatrix{by_orientation[orientation - 1]}.turned(crop, frame.size);
    const media::Raster cropped_first =
        upright(media::part_of(frame, crop.left, crop.top, crop.size), orientation);
    const media::Raster turned_first =
        media::part_of(upright(frame, orientation), turned.left, turned.top, turned.size);
    BOOST_REQUIRE(cropped_first.bytes == turned_first.bytes);
  }
}

BOOST_AUTO_TEST_CASE(listing_finds_sixteen_hidden_pixels_however_it_is_split) {
  for (int round = 0; round < 500; ++round) {
    const std::int64_t rows = 4 * below(8);
    const std::int64_t unrendered = below(32);
    const std::int64_t further_layers = below(2);
    const bool fields = below(2) == 1;
    const std::string text = field_line("frame_mbs_only_flag", fields ? 0 : 1) +
                             field_line("frame_crop_bottom_offset", rows / (fields ? 4 : 2)) +
                             field_line("frame_crop_bottom_offset", 0) +
                             "Packet: 9 bytes, key frame.\n" +
                             field_line("max_frame_width_minus_1", 99) +
                             field_line("render_width_minus_1", 99 - unrendered) +
                             field_line("vps_max_layers_minus1", further_layers);
    const std::size_t split = below(std::ssize(text));
    media::HeaderListing listing;
    listing.add(text.substr(0, split));
    listing.add(text.substr(split));
    BOOST_REQUIRE(listing.headers().cropped == (rows >= 16));
    BOOST_REQUIRE(listing.headers().rendered_less == (unrendered >= 16));
    BOOST_REQUIRE(listing.headers().layered == (further_layers > 0));
  }
}

BOOST_AUTO_TEST_SUITE_END()
