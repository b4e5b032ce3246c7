#include <boost/test/unit_test.hpp>

#include "lib/prose/markup/markup.h"
#include "tests/prose/posted.h"

using breakroom::markup::cover_spoilers;
using breakroom::markup::excerpt;

namespace {

std::string excerpt_of(std::string_view typed, std::size_t limit = 100) {
  return excerpt(posted(typed), limit);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(excerpts)

BOOST_AUTO_TEST_CASE(an_excerpt_is_one_line_without_markup) {
  BOOST_TEST(excerpt_of("**bold** >>2\n>green\n```\ncode\n```\nend") == "bold >>2 >green code end");
}

BOOST_AUTO_TEST_CASE(an_excerpt_has_single_spaces_and_none_at_its_ends) {
  BOOST_TEST(excerpt_of("```\n\ta  b\n  c\n```") == "a b c");
  BOOST_TEST(excerpt_of("日\u3000\u3000本\u3000") == "日 本");
  BOOST_TEST(excerpt_of("one two three", 5) == "one…");
}

BOOST_AUTO_TEST_CASE(typed_signs_come_back_as_typed) {
  BOOST_TEST(excerpt_of(R"(<b> & "x" &amp;)") == R"(<b> & "x" &amp;)");
}

BOOST_AUTO_TEST_CASE(a_spoiler_stays_covered) {
  BOOST_TEST(excerpt_of("a ||secret **word**|| b") == "a ▒▒▒ b");
  BOOST_TEST(excerpt_of(">a ||secret|| b") == ">a ▒▒▒ b");
}

BOOST_AUTO_TEST_CASE(covering_spoilers_keeps_all_other_markup) {
  BOOST_TEST(cover_spoilers(posted(">||a >>1|| *b* ||c **d ||e|| f** g|| `||h||`")) ==
             R"(<span class="greentext">&gt;▒▒▒ <em>b</em> ▒▒▒ <code>||h||</code></span>)");
  const std::string typed_tag = posted(R"(<span class="spoiler">a</span>)");
  BOOST_TEST(cover_spoilers(typed_tag) == typed_tag);
}

BOOST_AUTO_TEST_CASE(the_limit_counts_characters_and_the_ellipsis) {
  BOOST_TEST(excerpt_of("привет", 6) == "привет");
  BOOST_TEST(excerpt_of("приветы", 6) == "приве…");
}

BOOST_AUTO_TEST_CASE(no_emoji_or_accent_is_cut_apart) {
  BOOST_TEST(excerpt_of("🇫🇷🇩🇪🇮🇹", 4) == "🇫🇷…");
  BOOST_TEST(excerpt_of("ab👩‍👩‍👧 and more", 5) == "ab…");
  BOOST_TEST(excerpt_of("abq\u0301 and more", 4) == "ab…");
}

BOOST_AUTO_TEST_CASE(blank_lines_before_a_letter_never_split_its_bytes) {
  for (std::size_t count = 0; count < 50; ++count) {
    std::string html = "a";
    for (std::size_t line = 0; line < count; ++line) html += "<br>";
    BOOST_TEST(excerpt(html + "яяяя", 10).find("\uFFFD") == std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(html_that_is_cut_anywhere_shows_no_tag_or_spoiler) {
  const std::string html = posted("a & b ||secret|| https://example.com/ **c**");
  for (std::size_t size = 0; size <= html.size(); ++size) {
    const std::string plain = excerpt(html.substr(0, size), 100);
    for (const char* stray : {"<", "&a", "sec", "href"}) {
      BOOST_TEST(plain.find(stray) == std::string::npos, plain);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
