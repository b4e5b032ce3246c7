#include "lib/prose/text/text.h"

#include <boost/test/unit_test.hpp>

#include "tests/refusal_of.h"

using namespace breakroom::text;
using namespace std::string_view_literals;

BOOST_AUTO_TEST_CASE(broken_utf8_and_nul_are_refused) {
  for (const std::string_view bytes : {"a\0b"sv, "\xFF"sv, "\x80"sv, "я\xD1"sv, "\xC0\xAF"sv,
                                       "\xED\xA0\x80"sv, "\xF4\x90\x80\x80"sv, "\xEF\xBF"sv}) {
    BOOST_TEST(refusal_of([&] { require_utf8(bytes); }) == "broken_text");
  }
}

BOOST_AUTO_TEST_CASE(any_well_formed_text_is_accepted) {
  for (const std::string_view bytes : {"", "aя語😀", "\uFFFD", "\U0010FFFF"}) {
    BOOST_TEST(refusal_of([&] { require_utf8(bytes); }) == "accepted");
  }
}

BOOST_AUTO_TEST_CASE(repair_replaces_only_what_is_broken) {
  BOOST_TEST(repair("я\0z\xFFz\xE2\x82"sv) == "я\uFFFDz\uFFFDz\uFFFD");
}

BOOST_AUTO_TEST_CASE(length_counts_code_points_and_crlf_once) {
  BOOST_TEST(length("aя語😀") == 4U);
  BOOST_TEST(length("a\r\n\r\n\n\r") == 5U);
}

BOOST_AUTO_TEST_CASE(truncate_never_cuts_a_code_point) {
  BOOST_TEST(breakroom::text::truncate("aя😀z", 3) == "aя😀");
  BOOST_TEST(breakroom::text::truncate("aя", 9) == "aя");
  BOOST_TEST(breakroom::text::truncate("aя", 0).empty());
}

BOOST_AUTO_TEST_CASE(trim_takes_spaces_and_invisible_characters_from_the_ends_only) {
  BOOST_TEST(trim("\uFEFF\u00A0 a \u200Bb\u200D\t\r\n\u3164") == "a \u200Bb");
  BOOST_TEST(trim(" \u200B ").empty());
}

BOOST_AUTO_TEST_CASE(trim_leaves_a_last_emoji_whole) {
  const std::string wales = "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F";
  BOOST_TEST(trim("❤\uFE0F\u200B ") == "❤\uFE0F");
  BOOST_TEST(trim(wales + "\n") == wales);
}

BOOST_AUTO_TEST_CASE(what_different_keyboards_type_compares_equal) {
  BOOST_TEST(normalize("Ｐи\u0306ﬁ") == "Pйfi");
  BOOST_TEST(fold("Stra\u00ADße Ё\u200B\x01Ж") == "strasse ёж");
}

BOOST_AUTO_TEST_CASE(clean_line_gives_one_trimmed_line_with_single_spaces) {
  BOOST_TEST(clean_line(" a\r\n\tb \u200B\u2003c ❤\uFE0F\n") == "a b c ❤\uFE0F");
}

BOOST_AUTO_TEST_CASE(text_that_draws_nothing_is_blank) {
  BOOST_TEST(is_blank(""));
  BOOST_TEST(is_blank(" \t\n\u00A0\u200B\u3164\u2800\uFE0F\u3000"));
  BOOST_TEST(!is_blank("\u200B."));
}
