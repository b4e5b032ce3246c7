// The fixed cases, which are synthetic and model-labelled.
#include <boost/test/data/test_case.hpp>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/convert/workshop.h"

namespace {

using nlohmann::json;

std::map<std::string, json> cases() {
  std::map<std::string, json> by_name;
  std::ifstream lines(SOURCE_DIR "/tests/convert/cases/cases.jsonl");
  for (std::string line; std::getline(lines, line);) {
    const json row = json::parse(line);
    by_name[row.at("file")] = row;
  }
  return by_name;
}

std::vector<std::string> names(const char* expect, const char* kind) {
  std::vector<std::string> found;
  for (const auto& [name, row] : cases()) {
    if (row.at("expect") == expect && row.at("kind") == kind) found.push_back(name);
  }
  return found;
}

void check_what_both_kinds_share(const Workshop& shop, const json& row) {
  shop.check_size(row.at("width"), row.at("height"));
  shop.check_clean();
  BOOST_TEST(std::max(shop.result.thumb_width, shop.result.thumb_height) ==
             std::min(200, std::max(shop.result.width, shop.result.height)));
  if (row.at("quadrants")) shop.check_quadrants("job/thumb");
}

std::string size_text(const json& row) {
  return row.at("width").dump() + "x" + row.at("height").dump();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(fixed_cases, Workshop)

BOOST_AUTO_TEST_CASE(no_case_is_left_out_below) {
  BOOST_TEST(!cases().empty());
  BOOST_TEST(names("accept", "image").size() + names("accept", "video").size() +
                 names("refuse", "image").size() ==
             cases().size());
}

BOOST_DATA_TEST_CASE(picture_looks_the_same_and_betrays_nothing, names("accept", "image"), name) {
  const json row = cases().at(name);
  upload("cases/" + name);
  check_what_both_kinds_share(*this, row);
  const bool past_debians_policy = result.height > 4000;
  const std::string kind_and_size = past_debians_policy
                                        ? "exiftool -p '$FileType $ImageSize' job/output"
                                        : "identify -format '%m %wx%h\\n' 'job/output[0]'";
  const std::map<std::string, std::string> kinds{
      {"jpg", "JPEG"}, {"png", "PNG"}, {"gif", "GIF"}, {"webp", "WEBP"}};
  BOOST_TEST(shell(kind_and_size) == kinds.at(result.extension) + " " + size_text(row) + "\n");

  if (past_debians_policy) shell("ffmpeg -i job/output -s 64x64 small.bmp");
  if (row.at("quadrants")) check_quadrants(past_debians_policy ? "small.bmp" : "job/output", 12);
  if (row.value("alpha", false)) {
    BOOST_TEST(is_transparent("job/output"));
    BOOST_TEST(is_transparent("job/thumb"));
  }
  if (row.contains("frames")) {
    BOOST_TEST(shell("identify job/output | wc -l") == row.at("frames").dump() + "\n");
  }
}

BOOST_DATA_TEST_CASE(video_plays_in_browsers_and_betrays_nothing, names("accept", "video"), name) {
  const json row = cases().at(name);
  upload("cases/" + name);
  check_what_both_kinds_share(*this, row);
  check_quadrants(frame());
  BOOST_TEST(shell("identify -format %wx%h frame.bmp") == size_text(row));
  BOOST_TEST(result.duration_ms >= 100);

  const std::string streams = probe("-show_entries stream=codec_name,pix_fmt");
  const std::string bytes = read("job/output");
  if (result.extension == "mp4") {
    BOOST_TEST(streams == (row.at("audio") ? "h264,yuv420p aac" : "h264,yuv420p"));
    BOOST_TEST(bytes.find("moov") < bytes.find("mdat"));
  } else {
    BOOST_TEST(streams.starts_with("vp"));
    BOOST_TEST(streams.substr(3) == (row.at("audio") ? ",yuv420p opus" : ",yuv420p"));
    // The ids of the index, which the table of contents names first, and of a cluster.
    BOOST_TEST(bytes.rfind("\x1C\x53\xBB\x6B") < bytes.find("\x1F\x43\xB6\x75"));
  }
}

BOOST_DATA_TEST_CASE(bad_file_is_refused_for_its_own_cause, names("refuse", "image"), name) {
  const std::map<std::string, std::string> codes{{"empty.jpg", "file_empty"},
                                                 {"text.jpg", "file_unknown_kind"},
                                                 {"cut-header.jpg", "file_broken"},
                                                 {"drawing.svg", "file_is_document"},
                                                 {"huge-header.png", "file_picture_side"}};
  BOOST_TEST(refusal("cases/" + name) == codes.at(name));
}

BOOST_AUTO_TEST_CASE(video_behind_a_motion_photo_is_gone) {
  BOOST_REQUIRE(contains(read("cases/motion-photo.jpg"), "ftyp"));
  upload("cases/motion-photo.jpg");
  BOOST_TEST(!contains(read("job/output"), "ftyp"));
}

BOOST_AUTO_TEST_CASE(grey_levels_stay_as_they_are) {
  upload("cases/grey.png");
  for (const char* file : {"job/output", "job/thumb"}) {
    check_colour(file, 0.25, 0.25, {76, 76, 76}, 1);
    check_colour(file, 0.75, 0.25, {150, 150, 150}, 1);
    check_colour(file, 0.25, 0.75, {29, 29, 29}, 1);
  }
}

BOOST_AUTO_TEST_SUITE_END()
