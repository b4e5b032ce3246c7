#include <boost/test/data/test_case.hpp>

#include "cmd/media/bytes.h"
#include "tests/convert/workshop.h"

namespace {

using breakroom::media::big_endian;
using breakroom::media::big_endian_bytes;

struct Studio : Workshop {
  // Makes `in`: a second of quadrants and a tone, with a mark in each kind of tag.
  void record(const std::string& options, const std::string& size = "320x240") const {
    draw_quadrants(size);
    shell(
        "ffmpeg -y -loop 1 -r 10 -t 1 -i q.png -f lavfi -i sine=d=1 -pix_fmt yuv420p"
        " -metadata title=SECRETMARK -metadata:s title=SECRETMARK -preset ultrafast " +
        options + " in");
  }

  // Makes the first track of `in`, an MP4 with its index last, show only these stretches. Each is
  // a start and a length in milliseconds.
  void edit(const std::vector<std::pair<std::size_t, std::size_t>>& stretches) const {
    std::string bytes = read("in");
    const std::size_t index = bytes.rfind("moov");
    const std::size_t ticks_a_second = big_endian(bytes, bytes.find("mdhd", index) + 16, 4);
    std::string list = big_endian_bytes(stretches.size(), 4);
    std::size_t total = 0;
    for (const auto& [start, length] : stretches) {
      list += big_endian_bytes(length, 4) + big_endian_bytes(start * ticks_a_second / 1000, 4) +
              big_endian_bytes(1 << 16, 4);
      total += length;
    }
    for (const char* box : {"moov", "trak", "edts", "elst"}) {
      const std::size_t at = bytes.find(box, index) - 4;
      bytes.replace(at, 4, big_endian_bytes(big_endian(bytes, at, 4) + list.size() - 16, 4));
    }
    bytes.replace(bytes.find("mvhd", index) + 20, 4, big_endian_bytes(total, 4));
    write("in", bytes.replace(bytes.find("elst", index) + 8, 16, list));
  }

  // Those that an edit list hides count too.
  std::string stored_packets(const std::string& stream) const {
    return probe(
        "-ignore_editlist 1 -count_packets -show_entries stream=nb_read_packets -select_streams " +
        stream);
  }

  // A digest of one stream, "v" or "a", after decoding.
  std::string decoded(const std::string& file, const std::string& stream) const {
    return shell("ffmpeg -i " + file + " -map 0:" + stream + " -f md5 -");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(videos, Studio)

BOOST_AUTO_TEST_CASE(streams_that_browsers_play_are_copied_bit_for_bit) {
  upload("cases/moov-at-end.mp4");
  BOOST_TEST(!result.pending);
  BOOST_TEST(decoded("job/output", "v") == decoded("cases/moov-at-end.mp4", "v"));
  BOOST_TEST(decoded("job/output", "a") == decoded("cases/moov-at-end.mp4", "a"));
}

BOOST_AUTO_TEST_CASE(notes_all_through_the_sound_are_blanked) {
  record("-af apad=whole_dur=13 -f mp4");
  upload("in");
  BOOST_TEST(!result.pending);
  check_clean();
}

BOOST_DATA_TEST_CASE(what_browsers_cannot_play_is_converted,
                     boost::unit_test::data::make({
                         "-pix_fmt yuv444p -c:a pcm_s16le -f mov",
                         "-c:v libx265 -pix_fmt yuvj420p -c:a ac3 -ac 6 -f matroska",
                         "-c:v qtrle -pix_fmt rgb24 -c:a alac -f mov",
                         "-c:v mpeg4 -c:a libmp3lame -f mp4",
                         "-c:v libaom-av1 -cpu-used 8 -c:a libopus -f mp4",
                         "-c:v ffv1 -c:a dca -strict experimental -f matroska",
                         "-flags +ildct -c:a flac -f matroska",
                     }),
                     options) {
  record(options);
  upload("in");
  BOOST_TEST(result.pending);
  BOOST_TEST(
      probe("-show_entries stream=codec_name,pix_fmt,channels").starts_with("h264,yuv420p aac,"));
  check_size(320, 240);
  check_quadrants(frame());
  check_quadrants("job/thumb");
  check_clean();
}

BOOST_AUTO_TEST_CASE(only_the_sound_is_converted_when_the_picture_plays) {
  record("-c:v libvpx -c:a libvorbis -ac 6 -f webm");
  upload("in");
  BOOST_TEST(result.extension == "webm");
  BOOST_TEST(probe("-show_entries stream=codec_name,channels") == "vp8 opus,2");
  BOOST_TEST(decoded("job/output", "v") == decoded("in", "v"));
  check_clean();
}

BOOST_AUTO_TEST_CASE(full_range_keeps_its_levels) {
  record("-vf lutrgb=g=val/8 -pix_fmt yuvj420p -movflags frag_keyframe+empty_moov -f mp4");
  upload("in");
  BOOST_TEST(!result.pending);
  check_colour(frame(), 0.75, 0.25, {0, 31, 0}, 4);
  check_colour("job/thumb", 0.75, 0.25, {0, 31, 0}, 4);
}

BOOST_DATA_TEST_CASE(fragmented_mp4_of_unknown_length_is_measured,
                     boost::unit_test::data::make({"libx264", "mpeg4"}), codec) {
  record(std::string("-movflags frag_keyframe+empty_moov -f mp4 -c:v ") + codec);
  std::string bytes = read("in");
  for (const auto& [type, offset] : {std::pair("mvhd", 20), {"tkhd", 24}, {"mdhd", 20}}) {
    for (auto at = bytes.find(type); at != std::string::npos; at = bytes.find(type, at + 1))
      bytes.replace(at + offset, 4, 4, '\xFF');
  }
  write("in", bytes);
  upload("in");
  BOOST_TEST(std::abs(result.duration_ms - 1000) < 200);
  BOOST_TEST(std::abs(std::stod(probe("-show_entries format=duration")) - 1) < 0.2);
  check_quadrants(frame());
}

// Each letter is a tenth of a second of speech or of a pause.
BOOST_DATA_TEST_CASE(amr_sound_of_a_phone_keeps_its_pauses,
                     boost::unit_test::data::make({"ssssssssss", "s________s", "________ss"}),
                     talk) {
  std::string amr = "#!AMR\n";
  for (const char tenth : std::string(talk)) {
    for (int i = 0; i < 5; ++i) amr += tenth == 's' ? "\x3C" + std::string(31, 'U') : "\x7C";
  }
  write("talk.amr", amr);
  draw_quadrants("176x144");
  shell("ffmpeg -y -loop 1 -r 10 -t 1 -i q.png -i talk.amr -c:v h263 -c:a copy -f 3gp in");
  upload("in");
  BOOST_TEST(probe("-show_entries stream=codec_name") == "h264 aac");
  BOOST_TEST(std::stod(probe("-select_streams a -show_entries stream=duration")) > 0.9);
}

BOOST_AUTO_TEST_CASE(amr_sound_with_several_frames_in_a_packet_is_taken) {
  // FFmpeg writes no such file, so each frame of a wideband one gives way to three narrow ones.
  const std::string wide = "\x44" + std::string(60, 'W');
  const std::string narrow =
      "\x3C" + std::string(31, 'U') + "\x14" + std::string(15, 'U') + "\x04" + std::string(12, 'U');
  std::string amr = "#!AMR-WB\n";
  for (int i = 0; i < 50; ++i) amr += wide;
  write("talk.amr", amr);
  draw_quadrants("176x144");
  shell("ffmpeg -y -loop 1 -r 10 -t 1 -i q.png -i talk.amr -c:v h263 -c:a copy -f 3gp in");
  std::string bytes = read("in");
  for (auto at = bytes.find(wide); at != std::string::npos; at = bytes.find(wide, at))
    bytes.replace(at, wide.size(), narrow);
  write("in", bytes.replace(bytes.find("sawb"), 4, "samr"));
  upload("in");
  BOOST_TEST(probe("-show_entries stream=codec_name") == "h264 aac");
}

BOOST_AUTO_TEST_CASE(hdr_from_a_phone_is_tone_mapped) {
  record(
      "-an -vf "
      "format=gbrp,zscale=tin=bt709:pin=bt709:t=arib-std-b67:p=bt2020:m=bt2020nc:r=tv:npl=203"
      " -c:v libx265 -x265-params lossless=1 -pix_fmt yuv420p10le -colorspace bt2020nc "
      "-color_primaries bt2020"
      " -color_trc arib-std-b67 -f mov");
  upload("in");
  BOOST_TEST(probe("-show_entries stream=pix_fmt,color_transfer") == "yuv420p,bt709");
  check_quadrants(frame(), 32);
  check_quadrants("job/thumb", 32);
}

// The last pixels are stripes of black and white, which a mapping at half the size would blur.
BOOST_DATA_TEST_CASE(hdr_keeps_its_colours_and_its_detail,
                     boost::unit_test::data::make({"arib-std-b67", "smpte2084"}), transfer) {
  shell(
      "convert -size 64x64 'xc:rgb(200,150,120)' 'xc:rgb(40,90,170)' 'xc:gray(30)' 'xc:gray(128)'"
      " '(' xc: -fx 'i%2 ? 0.8 : 0.1' ')' +append -depth 8 PNG24:p.png");
  shell(std::string("ffmpeg -loop 1 -r 10 -t 1 -i p.png -vf format=gbrp,") +
        "zscale=tin=bt709:pin=bt709:p=bt2020:m=bt2020nc:r=tv:npl=203:t=" + transfer +
        " -c:v libx265 -x265-params lossless=1 -pix_fmt yuv420p10le -colorspace bt2020nc"
        " -color_primaries bt2020 -color_trc " +
        transfer + " -f mov in");
  upload("in");
  BOOST_TEST(stored_packets("v") == "10");
  for (const std::string& picture : {frame(), std::string("job/thumb")}) {
    check_colour(picture, 0.1, 0.5, {200, 150, 120}, 5);
    check_colour(picture, 0.3, 0.5, {40, 90, 170}, 5);
    check_colour(picture, 0.5, 0.5, {30, 30, 30}, 5);
    check_colour(picture, 0.7, 0.5, {128, 128, 128}, 5);
  }
  const std::string stripes =
      shell("ffmpeg -i job/output -frames:v 1 -vf crop=2:2:288:32 -pix_fmt gray -f rawvideo -");
  BOOST_TEST(std::abs(static_cast<std::uint8_t>(stripes.at(0)) - 26) < 8);
  BOOST_TEST(std::abs(static_cast<std::uint8_t>(stripes.at(1)) - 204) < 8);
}

BOOST_DATA_TEST_CASE(hdr_of_any_size_and_pace_keeps_each_frame,
                     boost::unit_test::data::make({"2x2", "34x18", "321x243", "130x646"}), size) {
  record(
      std::string("-an -c:v ffv1 -pix_fmt yuv444p10 -color_trc smpte2084 -fps_mode passthrough") +
      " -vf scale=s=" + size + ",setsar=1,setpts=N*N -f matroska");
  upload("in");
  BOOST_TEST(stored_packets("v") == "10");
}

BOOST_AUTO_TEST_CASE(turn_of_a_copied_stream_survives) {
  record("-vf transpose=clock -f mp4");
  shell("mv in turned.mp4 && exiftool -Rotation=270 turned.mp4");
  upload("turned.mp4");
  BOOST_TEST(!result.pending);
  check_size(320, 240);
  check_quadrants(frame());
  check_quadrants("job/thumb");
}

BOOST_AUTO_TEST_CASE(odd_sides_are_evened_for_conversion) {
  record("-an -pix_fmt yuv444p -f mp4", "321x241");
  upload("in");
  check_size(320, 240);
  BOOST_TEST(probe("-show_entries stream=width,height") == "320,240");
}

BOOST_AUTO_TEST_CASE(variable_frame_rate_survives_conversion) {
  record(
      "-an -vf settb=1/1000,setpts=N*N*13 -fps_mode vfr -enc_time_base 1:1000 -pix_fmt yuv444p -f "
      "matroska");
  upload("in");
  const std::string times =
      "ffprobe -v error -of csv=p=0 -show_entries packet=pts_time $f | sort -n";
  BOOST_TEST(shell("f=job/output; " + times) == shell("f=in; " + times));
}

BOOST_AUTO_TEST_CASE(frames_that_were_trimmed_off_are_gone) {
  record("-f mp4");
  shell("ffmpeg -ss 0.5 -i in -c copy trimmed.mp4");
  upload("trimmed.mp4");
  BOOST_TEST(stored_packets("v") == "5");
}

BOOST_AUTO_TEST_CASE(frames_trimmed_off_the_end_are_gone_without_conversion) {
  record("-an -f mp4");
  edit({{0, 600}});
  upload("in");
  BOOST_TEST(!result.pending);
  BOOST_TEST(stored_packets("v") == "6");
}

BOOST_AUTO_TEST_CASE(trimmed_frame_is_gone_even_if_earlier_ones_are_decoded_from_it) {
  // Black, and white from 0.6 seconds on. Every fourth frame is stored before the three it follows.
  shell(
      "ffmpeg -f lavfi -i color=black:r=10:d=1.2 -vf 'negate=enable=gte(n\\,6)' -x264-params "
      "b-adapt=0:scenecut=0 -f mp4 in");
  edit({{200, 600}});  // The reordering delays the track by two frames.
  upload("in");
  const std::string levels = shell(
      "ffmpeg -ignore_editlist 1 -i job/output -s 2x2 -pix_fmt gray -fps_mode passthrough -f "
      "rawvideo -");
  BOOST_TEST(levels.size() >= 5 * 4);
  BOOST_TEST((levels == std::string(levels.size(), '\0')));
  BOOST_TEST(result.duration_ms == 600);
}

BOOST_AUTO_TEST_CASE(frames_cut_from_the_middle_are_gone) {
  record("-an -f mp4");
  edit({{0, 200}, {700, 300}});
  upload("in");
  BOOST_TEST(stored_packets("v") == "5");
  check_clean();
}

BOOST_AUTO_TEST_CASE(sound_that_was_trimmed_off_is_gone) {
  record("-map 1 -map 0 -ar 48000 -f mp4");
  edit({{800, 200}});
  upload("in");
  BOOST_TEST(std::stoi(stored_packets("a")) <= 12);  // Of 21 ms each, and the encoder's run-up.
}

BOOST_DATA_TEST_CASE(still_ending_keeps_its_length,
                     boost::unit_test::data::make({"-video_track_timescale 600 -f mov",
                                                   "-pix_fmt yuv444p -f mp4",
                                                   "-c:v libvpx -f webm"}),
                     options) {
  record("-an " + std::string(options));
  const std::string format = std::string(options).substr(std::string(options).rfind("-f "));
  shell(
      "mv in even && ffmpeg -i even -c copy -bsf:v "
      "'setts=duration=if(eq(N\\,9)\\,31*DURATION\\,DURATION)' " +
      format + " in");
  upload("in");
  BOOST_TEST(result.duration_ms == 4000);
  BOOST_TEST(probe("-show_entries format=duration") == "4.000000");
}

BOOST_AUTO_TEST_CASE(theora_of_a_screen_at_rest_keeps_its_length) {
  record("-an -c:v libtheora -g 1000 -f ogg");
  upload("in");
  const double stated = std::stod(shell("ffprobe -of csv=p=0 -show_entries format=duration in"));
  BOOST_TEST(std::stod(probe("-show_entries format=duration")) == stated);
}

BOOST_AUTO_TEST_CASE(mirrored_video_is_converted_as_it_shows) {
  record("-an -vf hflip -f mp4");
  std::string bytes = read("in");
  write("in", bytes.replace(bytes.rfind("tkhd") + 44, 4, big_endian_bytes(0xFFFF0000, 4)));
  upload("in");
  check_quadrants(frame());
  check_quadrants("job/thumb");
}

BOOST_AUTO_TEST_CASE(thumbnail_of_a_wide_gamut_video_is_srgb) {
  shell("ffmpeg -f lavfi -i color=0x75FB4C:d=0.1 -vf setparams=color_primaries=smpte432 in.mp4");
  upload("in.mp4");
  BOOST_TEST(probe("-show_entries stream=color_primaries") == "smpte432");
  check_colour("job/thumb", 0.5, 0.5, {0, 255, 0}, 16);
}

BOOST_AUTO_TEST_CASE(profile_of_the_recorded_screen_is_dropped) {
  record("-an -vf setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709 -f mp4");
  // The index comes last, so its colour box can turn into a profile of the same length.
  std::string bytes = read("in");
  bytes.replace(bytes.rfind("colrnclx"), 15, "colrprofMONITOR");
  write("in", bytes);
  upload("in");
  BOOST_TEST(!contains(read("job/output"), "MONITOR"));
}

BOOST_DATA_TEST_CASE(muted_video_has_no_sound_even_while_pending,
                     boost::unit_test::data::make({"moov-at-end.mp4", "rotated-hevc.mov"}), name) {
  prepare(std::string("cases/") + name, true);
  BOOST_TEST(probe("-show_entries stream=codec_type").starts_with("video"));
  BOOST_TEST(probe("-show_entries format=nb_streams") == "1");
}

BOOST_AUTO_TEST_CASE(cover_art_and_further_tracks_are_dropped) {
  record("-f mp4");
  shell(
      "ffmpeg -i in -i cases/grey.png -map 1 -map 0 -map 0:a -c copy -disposition:v:0 attached_pic "
      "more.mp4");
  upload("more.mp4");
  BOOST_TEST(probe("-show_entries stream=codec_name") == "h264 aac");
  check_quadrants("job/thumb");
  check_clean();
}

BOOST_AUTO_TEST_CASE(sound_alone_is_no_video_even_with_cover_art) {
  shell(
      "ffmpeg -f lavfi -i sine=d=1 -i cases/grey.png -map 0 -map 1 -c:v copy -disposition:v "
      "attached_pic in.m4a");
  BOOST_TEST(refusal("in.m4a") == "file_no_video");
}

BOOST_DATA_TEST_CASE(video_that_stops_halfway_is_broken,
                     boost::unit_test::data::make({"-f mp4", "-movflags faststart -f mp4",
                                                   "-f matroska"}),
                     options) {
  record(options);
  const std::string whole = read("in");
  write("in", whole.substr(0, whole.size() * 2 / 3));
  BOOST_TEST(refusal("in") == "file_broken");
}

BOOST_AUTO_TEST_CASE(live_recording_may_stop_anywhere) {
  write("in", read("cases/no-duration.webm").substr(0, 12'000));
  upload("in");
  BOOST_TEST(result.duration_ms > 500);
}

BOOST_AUTO_TEST_CASE(codec_that_is_not_listed_is_refused) {
  record("-c:v snow -an -f matroska");
  BOOST_TEST(refusal("in") == "file_unsupported");
}

BOOST_AUTO_TEST_SUITE_END()
