#include <lcms2.h>
#include <zlib.h>

#include <boost/test/data/test_case.hpp>
#include <memory>

#include "tests/convert/workshop.h"

namespace {

void save(cmsHPROFILE profile, const std::filesystem::path& file) {
  BOOST_REQUIRE(cmsSaveProfileToFile(profile, file.c_str()));
  cmsCloseProfile(profile);
}

cmsHPROFILE linear_grey_profile() {
  const std::shared_ptr<cmsToneCurve> curve(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
  return cmsCreateGrayProfile(cmsD50_xyY(), curve.get());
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
  const auto four_bytes = [](std::uint32_t number) {
    std::string bytes;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
    return bytes;
  };
  const auto sum =
      crc32(0, reinterpret_cast<const Bytef*>(type_and_data.data()), type_and_data.size());
  return png.substr(0, 33) + four_bytes(type_and_data.size() - 4) + type_and_data +
         four_bytes(sum) + png.substr(33);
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
        "heif-enc -q 90 --colour_primaries=12 --transfer_characteristic=13 a.png -o a.heic && mv "
        "a.heic in",
        "convert a.png -set gamma 0.45455 -red-primary 0.68,0.32 -green-primary 0.265,0.69 -define "
        "png:include-chunk=none,gama,chrm PNG24:in",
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
