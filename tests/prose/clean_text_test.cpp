#include <boost/test/unit_test.hpp>

#include <initializer_list>
#include <random>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

using namespace breakroom::text;

namespace {

void check_whole(std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) BOOST_TEST(clean(text) == text);
}

std::string one(char32_t c) {
  return encode({&c, 1});
}

std::string black_flag_with(std::string_view tags) {
  std::string flag = "🏴";
  for (const char c : tags) flag += one(0xE0000 + c);
  return flag + "\U000E007F";
}

}  // namespace

BOOST_AUTO_TEST_CASE(line_ends_become_lf) {
  BOOST_TEST(clean("a\r\nb\rc\u2028d\u2029e\u0085f\vg\n") == "a\nb\nc\nd\ne\nf\ng\n");
}

BOOST_AUTO_TEST_CASE(controls_but_tab_are_removed) {
  BOOST_TEST(clean("a\x01\x1B\x7F\u009B\tb") == "a\tb");
}

BOOST_AUTO_TEST_CASE(invisible_marks_are_removed_from_latin_and_cyrillic) {
  for (const char32_t mark :
       {0xAD,   0x34F,  0x61C,  0x115F, 0x17B4, 0x180B, 0x180E,  0x200B,  0x200C,  0x200D,
        0x200E, 0x200F, 0x202A, 0x202E, 0x2060, 0x2063, 0x2066,  0x2069,  0x206F,  0x3164,
        0xFE00, 0xFE0F, 0xFEFF, 0xFFA0, 0xFFF9, 0xFFFF, 0x1D173, 0xE0041, 0xE007F, 0xE0100}) {
    std::string marked = one(mark);
    for (const char32_t c : decode("Plan 42, план")) marked += one(c) + one(mark);
    BOOST_TEST(clean(marked) == "Plan 42, план");
  }
}

BOOST_AUTO_TEST_CASE(runs_of_joiners_and_selectors_are_removed_in_any_script) {
  BOOST_TEST(clean("می\u200C\u200D\u200Cخواهم") == "میخواهم");
  BOOST_TEST(clean("می\u200B\u200Cخواهم") == "میخواهم");
  BOOST_TEST(clean("क्\u200D\u200Dष") == "क्ष");
  BOOST_TEST(clean("👩\u200D\u200D💻") == "👩💻");
  BOOST_TEST(clean("😀\uFE0F\uFE01\U000E0155\uFE0F") == "😀");
  BOOST_TEST(clean("ᠠ\u180B\u180C") == "ᠠ");
}

BOOST_AUTO_TEST_CASE(joiners_and_selectors_that_shape_nothing_are_removed) {
  BOOST_TEST(clean("س\u200Dلام\u200C د\u200Cر") == "سلام در");
  BOOST_TEST(clean("क\u200Dम ש\u200Dל 葛\U000E0100") == "कम של 葛");
  BOOST_TEST(clean("😀\u200Da 😀\u200C😀 1\u200D2") == "😀a 😀😀 12");
}

// Each joiner looks back for a letter. Passing all the signs again each time would take minutes.
BOOST_AUTO_TEST_CASE(joiners_among_transparent_signs_take_linear_time,
                     *boost::unit_test::timeout(30)) {
  std::string signs;
  std::string joined;
  for (int i = 0; i < 200'000; ++i) {
    signs += "\u070F";
    joined += "\u070F\u200D";
  }
  BOOST_TEST((clean(joined) == signs));
}

BOOST_AUTO_TEST_CASE(a_message_in_the_tags_of_a_flag_is_removed) {
  BOOST_TEST(clean(black_flag_with("id42")) == "🏴");
  BOOST_TEST(clean(black_flag_with("gbsct") + "\U000E0041") == black_flag_with("gbsct"));
}

BOOST_AUTO_TEST_CASE(look_alike_spaces_become_plain) {
  for (const char32_t space : {0xA0, 0x2000, 0x2004, 0x2009, 0x202F, 0x205F, 0x2800, 0x3000}) {
    BOOST_TEST(clean("a" + one(space) + "b") == "a b");
  }
}

BOOST_AUTO_TEST_CASE(emoji_come_through_whole) {
  check_whole({"👩\u200D💻", "👩🏽\u200D🤝\u200D👨🏿", "🏳\uFE0F\u200D🌈",
               "⛹\uFE0F\u200D♀\uFE0F", "🙂\u200D↔\uFE0F", "❤\uFE0F ❤\uFE0E",
               "1\uFE0F\u20E3#\uFE0F\u20E3", "🇺🇦", black_flag_with("gbeng"),
               black_flag_with("gbsct"), black_flag_with("gbwls")});
}

BOOST_AUTO_TEST_CASE(scripts_keep_the_joiners_selectors_and_spaces_they_need) {
  check_whole({"می\u200Cخواهم", "خانهٔ\u200Cما", "ه\u200D.ش", "\u0600١٢", "שלום עולם", "क्\u200Dष",
               "क्\u200Cष", "র\u200D্যাব", "ශ්\u200Dරී", "അവന്\u200D", "ᠭ\u180Bᠠ", "ᠬᠠᠷ\u180Eᠠ",
               "ᠮᠣᠩᠭᠣᠯ\u202Fᠤᠨ", "山田\u3000太郎", "⠁\u2800⠃"});
}

BOOST_AUTO_TEST_CASE(a_direction_mark_does_not_take_a_needed_joiner_with_it) {
  BOOST_TEST(clean("می\u200C\u200Fخواهم") == "می\u200Cخواهم");
}

BOOST_AUTO_TEST_CASE(a_pile_of_accents_is_cut_to_eight) {
  std::string pile = "a";
  for (int i = 0; i < 50; ++i) pile += "\u0301\u200B";
  BOOST_TEST(clean(pile) == "\u00E1\u0301\u0301\u0301\u0301\u0301\u0301\u0301");
}

BOOST_AUTO_TEST_CASE(real_stacks_of_accents_stay) {
  check_whole({"Vi\u1EC7t", "ที่นี่", "\u05E9\u05B8\u05BC\u05BD\u05C1\u0591",
               "\u0F67\u0F90\u0FB5\u0FA8\u0FB3\u0FBA\u0FBC\u0FBB\u0F82"});
}

BOOST_AUTO_TEST_CASE(an_accent_has_one_spelling) {
  BOOST_TEST(clean("cafe\u0301 и\u0306 e\u200B\u0301") == "caf\u00E9 \u0439 \u00E9");
  BOOST_TEST(clean("Vie\u0302\u0323t") == clean("Vie\u0323\u0302t"));
  BOOST_TEST(clean("\u212A \u1112\u1161\u11AB") == "K \uD55C");
  check_whole({"x² ½ ﬁ №"});
}

BOOST_AUTO_TEST_CASE(bullets_of_symbol_fonts_become_bullets) {
  BOOST_TEST(clean("\uF0B7\ta\n \uF0A7 b \uF0D8 c\n\uF071 d") == "•\ta\n • b • c\n• d");
  check_whole({"a \uF04A", "\uF8FF"});
}

BOOST_AUTO_TEST_CASE(cleaning_twice_changes_nothing_more) {
  const std::u32string alphabet =
      U"a1 "
      U"\r\nبرـ\u064Eक\u094Dᠠ語👩🏽❤🏴⠁\u0301\u200B\u200C\u200D\u200F\uFE0F\u20E3"
      U"\u180B\u180E\u202F\u3000\u2800\U000E0067\U000E007F";
  std::mt19937 random(1);
  for (int i = 0; i < 20000; ++i) {
    std::u32string typed;
    for (int j = 0; j < 12; ++j) {
      typed.append(random() % 16 == 0 ? 8 : 1, alphabet[random() % alphabet.size()]);
    }
    const std::string once = clean(encode(typed));
    BOOST_TEST_REQUIRE(clean(once) == once);
  }
}
