#include "tests/convert/workshop.h"
#include "tests/refusal_of.h"

namespace {

using breakroom::convert::Retouch;

constexpr const char* kQuadrants =
    "1 0 0 rg 0 396 306 396 re f 0 1 0 rg 306 396 306 396 re f 0 0 1 rg 0 0 306 396 re f";
constexpr const char* kSecretText = " BT /F 40 Tf 100 400 Td (SECRETMARK) Tj ET ";

std::string stream(const std::string& bytes, const std::string& entries = "") {
  return "<</Length " + std::to_string(bytes.size()) + entries + ">>\nstream\n" + bytes +
         "\nendstream";
}

struct Printer : Workshop {
  // Makes `in`, with a page of Letter size for each content, and a mark in all that does not show.
  void print(const std::vector<std::string>& contents, const std::string& of_page = "",
             const std::string& of_content = "") const {
    const std::string catalog =
        "<</Type/Catalog/Pages 2 0 R/Names<</EmbeddedFiles<</Names[(a)<</EF<</F 4 0 R>>>>]>>>>"
        "/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[5 0 R]" +
        layers + ">>>>>>";
    std::vector<std::string> objects{catalog,
                                     "",
                                     "<</Author(SECRETMARK)>>",
                                     stream("SECRETMARK"),
                                     "<</Type/OCG/Name(SECRETMARK)>>",
                                     "<</Type/OCG/Name(a)/Usage<</View<</ViewState/OFF>>>>>>"};
    std::string kids;
    for (const std::string& content : contents) {
      objects.push_back(stream(content, of_content));
      objects.push_back("<</Type/Page/Parent 2 0 R/Contents " + std::to_string(objects.size()) +
                        " 0 R" + of_page + ">>");
      kids += std::to_string(objects.size()) + " 0 R ";
    }
    objects[1] =
        "<</Type/Pages/MediaBox[0 0 612 792]/Count " + std::to_string(contents.size()) + "/Kids[" +
        kids +
        "]/Resources<</Properties<</Off 5 0 R/Print 6 0 R>>/ExtGState<</Almost<</ca 0.85>>>>"
        "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>";
    std::string file = "%PDF-1.5\n";
    std::string index = "xref\n0 " + std::to_string(objects.size() + 1) + "\n0000000000 65535 f \n";
    for (std::size_t at = 0; at < objects.size(); ++at) {
      index += std::to_string(10'000'000'000 + file.size()).substr(1) + " 00000 n \n";
      file += std::to_string(at + 1) + " 0 obj\n" + objects[at] + "\nendobj\n";
    }
    write("in", file + index + "trailer<</Root 1 0 R/Info 3 0 R/Size " +
                    std::to_string(objects.size() + 1) + ">>\nstartxref\n" +
                    std::to_string(file.size()) + "\n%%EOF\n");
  }

  std::string drawn(const std::string& content, const std::string& of_page = "") {
    print({content}, of_page);
    prepare("in");
    return read("job/output");
  }

  std::string layers;  // More settings of the optional content.
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(documents, Printer)

BOOST_AUTO_TEST_CASE(each_page_becomes_a_picture_and_nothing_else_is_left) {
  print({kQuadrants, "0 1 0 rg 0 0 612 792 re f", kQuadrants});
  prepare("in");
  BOOST_TEST(result.pages.size() == 3U);
  check_size(1275, 1650);
  check_clean();
  for (const char* picture : {"job/output", "job/thumb", "job/page-3"}) check_quadrants(picture);
  check_colour("job/page-2", 0.5, 0.5, {0, 255, 0}, 8);
  BOOST_TEST(read("job/page-3") == read("job/output"));
}

BOOST_AUTO_TEST_CASE(a_scan_is_drawn) {
  prepare("cases/document.pdf");
  check_quadrants("job/output");
  check_clean();
}

BOOST_AUTO_TEST_CASE(text_in_a_font_that_the_file_lacks_is_drawn) {
  BOOST_TEST((drawn(kSecretText) != drawn("")));
}

BOOST_AUTO_TEST_CASE(text_that_does_not_show_leaves_no_trace) {
  const std::string text = kSecretText;
  const std::string blank = drawn("");
  for (const std::string& hidden :
       {"3 Tr" + text, "1 g" + text, "0.98 g" + text, "/OC /Off BDC" + text + "EMC"})
    BOOST_TEST((drawn(hidden) == blank), hidden);
  BOOST_TEST((drawn(text, "/CropBox[0 0 612 300]") == drawn("", "/CropBox[0 0 612 300]")));

  const std::string box = "0 g 50 350 500 100 re f";
  BOOST_TEST((drawn(text + box) == drawn(box)));
  BOOST_TEST((drawn(text + "/Almost gs " + box) == drawn("/Almost gs " + box)));
  const std::string note = "/Annots[<</Subtype/Square/Rect[50 350 550 450]/C[0]/IC[0]>>]";
  BOOST_TEST((drawn(text, note) == drawn("", note)));
  const std::string ink = "0 0 0 1 k 50 350 500 100 re f 0 g";
  BOOST_TEST((drawn(ink + text) == drawn(ink)));
}

BOOST_AUTO_TEST_CASE(a_mark_for_redaction_covers_and_a_layer_for_print_is_left_out) {
  const std::string text = kSecretText;
  const std::string mark = "/Annots[null<</Subtype/Redact/Rect[50 350 550 450]/C[1 0 0]>>]";
  BOOST_TEST((drawn(text, mark) == drawn("", mark)));
  check_colour("job/output", 0.5, 0.5, {0, 0, 0}, 8);
  const std::string watermark = "/OC /Print BDC" + text + "EMC";
  BOOST_TEST((drawn(watermark) == drawn(text)));
  layers = "/AS[<</Event/View/Category[/View]/OCGs[6 0 R]>>]";
  BOOST_TEST((drawn(watermark) == drawn("")));
}

BOOST_AUTO_TEST_CASE(a_turned_page_and_a_huge_one_keep_their_shape) {
  drawn(kQuadrants, "/Rotate 90");
  check_size(1650, 1275);
  check_colour("job/output", 0.75, 0.25, {255, 0, 0}, 8);
  drawn(kQuadrants, "/MediaBox[0 0 14400 14400]");
  check_size(6325, 6325);
}

BOOST_AUTO_TEST_CASE(pages_are_left_out_cropped_and_covered_by_their_own_numbers) {
  print({"", kQuadrants, "", kQuadrants});
  retouch.omit("1, 3");
  retouch.add(0, Retouch::parse("", "0,0,50,50"));
  retouch.add(4, Retouch::parse("0,0,100,50", "50,0,100,25"));
  prepare("in");
  BOOST_TEST_REQUIRE(result.pages.size() == 2U);
  BOOST_TEST(result.pages[1].height == 825);
  for (const char* picture : {"job/output", "job/thumb", "job/page-2"}) {
    check_colour(picture, 0.25, 0.25, {0, 0, 0}, 8);
    check_colour(picture, 0.75, 0.4, picture[4] == 'p' ? Colour{0, 0, 0} : Colour{0, 255, 0}, 8);
  }
}

BOOST_AUTO_TEST_CASE(the_most_pages_take_the_most_covers) {
  print(std::vector<std::string>(50), "/MediaBox[0 0 72 72]");
  for (int cover = 0; cover < 2000; ++cover)
    retouch.add(cover % 50 + 1, Retouch::parse("", "10.01,10.01,99.99,99.99"));
  prepare("in");
  BOOST_TEST(result.pages.size() == 50U);
  BOOST_TEST(refusal_of([&] { retouch.add(1, Retouch::parse("", "0,0,1,1")); }) == "bad_area");
}

BOOST_AUTO_TEST_CASE(a_retouch_must_fit_the_pages) {
  print({"", ""});
  retouch.omit("1-2");
  BOOST_TEST(refusal("in") == "file_no_page_left");
  BOOST_TEST(refusal("cases/grey.png") == "file_no_such_page");
  retouch.omitted = {3};
  BOOST_TEST(refusal("in") == "file_no_such_page");
  for (const char* list : {"0", "51", "3-2", "1-", "x", "2x", "-1"})
    BOOST_TEST(refusal_of([&] { retouch.omit(list); }) == "bad_page", list);
}

BOOST_AUTO_TEST_CASE(only_a_password_for_opening_refuses_a_pdf) {
  print({kQuadrants});
  shell("qpdf --encrypt walrus owner 256 -- in locked && qpdf --encrypt '' owner 256 -- in open");
  BOOST_TEST(refusal("locked") == "file_document_locked");
  BOOST_TEST(refusal("open") == "accepted");
}

BOOST_AUTO_TEST_CASE(a_long_or_broken_pdf_is_refused) {
  print(std::vector<std::string>(51));
  BOOST_TEST(refusal("in") == "file_document_pages");
  print({kQuadrants});
  const std::string whole = read("in");
  for (const std::string& broken :
       {whole.substr(0, whole.size() / 2), std::string("%PDF-1.4\n%%EOF"),
        whole + "6 0 obj\n<</Length 99>>\nstream\n0 g"}) {
    write("in", broken);
    BOOST_TEST(refusal("in") == "file_broken");
  }
  for (const char* lost_box : {"/Box Do", "Q 0 0 612 792 re f", "w 0 0 612 792 re f"}) {
    print({std::string(kSecretText) + lost_box});
    BOOST_TEST(refusal("in") == "file_broken", lost_box);
  }
  print({"x\x9C\xFF\xFF\xFF\xFF"}, "", "/Filter/FlateDecode");
  BOOST_TEST(refusal("in") == "file_broken");
  print({std::string(2 << 20, ' ')});
  helper.limits.picture_megabytes = 1;
  BOOST_TEST(refusal("in") == "file_document_bytes");
}

BOOST_AUTO_TEST_CASE(an_office_file_is_told_from_other_archives) {
  const std::string zip = "PK\3\4" + std::string(26, '\0');
  for (const std::string& office :
       {zip + "[Content_Types].xml", zip + "xl/drawings/drawing1.xml", std::string("{\\rtf1"),
        zip + "mimetypeapplication/vnd.oasis.opendocument.text", std::string("\xD0\xCF\x11\xE0")}) {
    write("in", office);
    BOOST_TEST(refusal("in") == "file_is_office");
  }
  write("in", zip + "a.pdf%PDF-1.4");
  BOOST_TEST(refusal("in") == "file_unknown_kind");
}

BOOST_AUTO_TEST_SUITE_END()
