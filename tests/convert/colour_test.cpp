#include <lcms2.h>

#include <algorithm>
#include <boost/test/data/test_case.hpp>
#include <memory>

#include "cmd/media/bytes.h"
#include "tests/convert/workshop.h"

namespace {

using breakroom::media::big_endian_bytes;

void save(cmsHPROFILE profile, const std::filesystem::path& file) {
  BOOST_REQUIRE(cmsSaveProfileToFile(profile, file.c_str()));
  cmsCloseProfile(profile);
}

cmsHPROFILE linear_grey_profile() {
  const std::shared_ptr<cmsToneCurve> curve(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
  return cmsCreateGrayProfile(cmsD50_xyY(), curve.get());
}

cmsHPROFILE adobe_rgb_profile() {
  const std::shared_ptr<cmsToneCurve> curve(cmsBuildGamma(nullptr, 2.2), cmsFreeToneCurve);
  const std::array<cmsToneCurve*, 3> curves{curve.get(), curve.get(), curve.get()};
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  return cmsCreateRGBProfile(&white, &primaries, curves.data());
}

// A press that prints everything in the same middle grey.
cmsHPROFILE grey_press_profile() {
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.1);
  cmsSetDeviceClass(profile, cmsSigOutputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  const std::vector<cmsUInt16Number> lab(std::size_t{16} * 3, 0x8000);
  const std::shared_ptr<cmsPipeline> table(cmsPipelineAlloc(nullptr, 4, 3), cmsPipelineFree);
  cmsPipelineInsertStage(table.get(), cmsAT_END,
                         cmsStageAllocCLut16bit(nullptr, 2, 4, 3, lab.data()));
  cmsWriteTag(profile, cmsSigAToB0Tag, table.get());
  return profile;
}

// The chunk goes right behind the header.
std::string with_chunk(const std::string& png, const std::string& type_and_data) {
  return png.substr(0, 33) + png_chunk(type_and_data) + png.substr(33);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(colours, Workshop)

BOOST_DATA_TEST_CASE(
    display_p3_becomes_srgb,
    boost::unit_test::data::make({
        "convert a.png -profile p3.icc PNG24:in",
        "convert a.png -profile p3.icc PNG48:in",
        "convert a.png -profile p3.icc PNG8:in",
        "convert a.png -profile p3.icc BMP:in",
        "cwebp -q 95 a.png -o a.webp && webpmux -set icc p3.icc a.webp -o in",
        "img2webp a.png cases/grey.png -o a.webp && webpmux -set icc p3.icc a.webp -o in",
        "avifenc -s 10 --icc p3.icc a.png in",
        "avifenc -s 10 --cicp 12/13/6 a.png in",
        "convert a.png -profile p3.icc -quality 98 JPEG:in",
        "convert a.png -profile p3.icc -alpha on PNG64:in",
        "convert a.png -profile p3.icc PNG24:b.png && heif-enc -q 90 b.png -o in",
    }),
    command) {
  shell(
      "convert cases/display-p3.jpg p3.icc && convert -size 320x240 'xc:rgb(117,251,76)' "
      "PNG24:a.png");
  shell(command);
  upload("in");
  check_colour("job/output", 0.5, 0.5, {0, 255, 0}, 16);
  check_colour("job/thumb", 0.5, 0.5, {0, 255, 0}, 16);
  check_clean();
}

BOOST_AUTO_TEST_CASE(png_code_points_are_honoured) {
  shell("convert -size 8x8 'xc:rgb(117,251,76)' -strip PNG24:a.png");
  write("in", with_chunk(read("a.png"), std::string("cICP\x0C\x0D\0\1", 8)));
  upload("in");
  check_colour("job/output", 0.5, 0.5, {0, 255, 0}, 8);
}

BOOST_AUTO_TEST_CASE(png_chromaticities_are_honoured) {
  shell("convert -size 8x8 'xc:rgb(117,251,76)' -strip PNG24:a.png");
  std::string points = "cHRM";
  for (const int number : {31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000}) {
    points += big_endian_bytes(number, 4);
  }
  write("in", with_chunk(with_chunk(read("a.png"), points), "gAMA" + big_endian_bytes(45455, 4)));
  upload("in");
  check_colour("job/output", 0.5, 0.5, {0, 255, 0}, 8);
}

BOOST_AUTO_TEST_CASE(heic_code_points_are_honoured) {
  // heif-enc writes a colour box only for a profile, so this overwrites the start of one.
  std::string bytes = read("cases/iphone.heic");
  write("in",
        bytes.replace(bytes.find("colrprof"), 15, std::string("colrnclx\0\x0C\0\x0D\0\6\x80", 15)));
  upload("in");
  check_quadrants("job/output", 12);
}

BOOST_DATA_TEST_CASE(matrix_profile_gives_what_little_cms_gives,
                     boost::unit_test::data::make({"p3.icc", "adobe.icc"}), name) {
  save(adobe_rgb_profile(), folder / "adobe.icc");
  shell("convert cases/display-p3.jpg p3.icc && convert hald:5 -depth 8 -profile " +
        std::string(name) + " PNG24:in");
  upload("in");
  std::string expected = shell("convert in RGB:-");
  const std::shared_ptr<void> from(cmsOpenProfileFromFile((folder / name).c_str(), "r"),
                                   cmsCloseProfile);
  const std::shared_ptr<void> to(cmsCreate_sRGBProfile(), cmsCloseProfile);
  const std::shared_ptr<void> exact(
      cmsCreateTransform(from.get(), TYPE_RGB_8, to.get(), TYPE_RGB_8, INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_NOOPTIMIZE),
      cmsDeleteTransform);
  cmsDoTransform(exact.get(), expected.data(), expected.data(), expected.size() / 3);
  BOOST_TEST(
      std::ranges::equal(shell("convert job/output RGB:-"), expected,
                         [](std::uint8_t a, std::uint8_t b) { return std::abs(a - b) <= 1; }));
}

BOOST_AUTO_TEST_CASE(profile_leaves_transparency_alone) {
  shell("convert cases/display-p3.jpg p3.icc");
  for (const std::string coder : {"PNG32", "PNG64"}) {
    shell("convert -size 8x8 'xc:rgba(117,251,76,0.6)' -profile p3.icc " + coder + ":in");
    upload("in");
    check_colour("job/output", 0.5, 0.5, {102, 255, 102}, 6);
  }
}

BOOST_AUTO_TEST_CASE(png_gamma_is_honoured) {
  shell("convert -size 8x8 'xc:rgb(128,55,0)' -strip PNG48:a.png");
  write("in", with_chunk(read("a.png"), std::string("gAMA\0\x01\x86\xA0", 8)));  // Linear.
  upload("in");
  check_colour("job/output", 0.5, 0.5, {188, 128, 0}, 2);
}

BOOST_DATA_TEST_CASE(grey_profile_is_applied, boost::unit_test::data::make({"JPEG", "PNG"}),
                     coder) {
  save(linear_grey_profile(), folder / "grey.icc");
  shell("convert -size 8x8 'xc:gray(128)' -colorspace Gray -profile grey.icc " +
        std::string(coder) + ":in");
  upload("in");
  check_colour("job/output", 0.5, 0.5, {188, 188, 188}, 2);
  check_clean();
}

BOOST_AUTO_TEST_CASE(cmyk_profile_is_applied) {
  save(grey_press_profile(), folder / "press.icc");
  shell("exiftool '-ICC_Profile<=press.icc' -o in.jpg cases/cmyk.jpg");
  upload("in.jpg");
  check_colour("job/output", 0.25, 0.25, {119, 119, 119}, 4);
  check_clean();
}

BOOST_AUTO_TEST_CASE(profile_for_another_colour_model_is_ignored) {
  save(grey_press_profile(), folder / "press.icc");
  draw_quadrants();
  shell("convert q.png in.jpg && exiftool '-ICC_Profile<=press.icc' in.jpg");
  upload("in.jpg");
  check_quadrants("job/output");
}

BOOST_AUTO_TEST_CASE(srgb_profile_changes_no_pixel) {
  save(cmsCreate_sRGBProfile(), folder / "srgb.icc");
  shell("convert -size 64x64 xc: +noise Random -profile srgb.icc PNG24:in");
  upload("in");
  BOOST_TEST((shell("convert job/output RGB:-") == shell("convert in RGB:-")));
}

BOOST_AUTO_TEST_CASE(white_of_an_hdr_photo_is_not_grey) {
  shell(
      "convert -size 64x64 'xc:gray(58%)' PNG48:a.png && avifenc -s 10 -d 10 --cicp 9/16/9 a.png "
      "in");
  upload("in");
  check_colour("job/output", 0.5, 0.5, {245, 245, 245}, 10);
}

BOOST_AUTO_TEST_SUITE_END()
