#include "lib/prose/markup/gists.h"

#include <boost/test/unit_test.hpp>

#include "tests/prose/posted.h"
#include "tests/random_text.h"

namespace {

std::string html_in_b7(std::string_view typed) {
  return breakroom::markup::render(breakroom::markup::to_source(typed), link_in_b7);
}

std::string gist_of_typed(std::string_view typed) {
  return breakroom::markup::gist_of(html_in_b7(typed));
}

std::string lone_quotes_in(std::string_view typed) {
  std::string posts;
  for (const auto& gist : breakroom::markup::find_lone_quotes(html_in_b7(typed), "/b/7"))
    posts += std::to_string(gist.post);
  return posts;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(gists)

BOOST_AUTO_TEST_CASE(only_a_quote_of_this_thread_that_is_alone_on_its_line_gets_one) {
  BOOST_TEST(lone_quotes_in(">>1\ntext\n  >>7#2 \n```\ncode\n```\n>>1") == "121");
  for (const char* typed : {">>1 text", "see >>1", ">>1 >>2", ">>3#1", ">>/job/5#4", ">>9", "`>>1`",
                            "||>>1||", "```\n>>1\n```", "| a | b |\n|-|-|\n| >>1 | c |"})
    BOOST_TEST(lone_quotes_in(typed) == "", typed);
  std::string many;
  for (int count = 0; count < 100; ++count) many += ">>1\n";
  BOOST_TEST(lone_quotes_in(many).size() == 20U);
}

BOOST_AUTO_TEST_CASE(it_has_the_posts_own_words) {
  BOOST_TEST(gist_of_typed(">>1\n>their words\n>>2 **Mine** <i>\nmore") == "Mine <i> more");
  BOOST_TEST(gist_of_typed(">be me") == ">be me");
  BOOST_TEST(gist_of_typed(">>1") == "");
  BOOST_TEST(gist_of_typed(std::string(100, 'x')) == std::string(39, 'x') + "…");
}

BOOST_AUTO_TEST_CASE(it_stays_text) {
  BOOST_TEST(breakroom::markup::with_gists("ab", {{1, 1, "<i>&"}, {2, 2, ""}}) ==
             R"(a <bdi class="gist">&lt;i&gt;&amp;</bdi>b)");
}

BOOST_AUTO_TEST_CASE(it_never_uncovers_a_spoiler_wherever_the_post_is_cut) {
  std::minstd_rand random(6);
  for (int round = 0; round < 2000; ++round) {
    const std::string html = html_in_b7(random_text(
        random, {" ||Z|| ", " ||>>1 Z|| ", " ||a **Z** b|| ", ">>1", "\n", "\n>", " ", "a", "**"},
        12));
    const std::string cut = html.substr(0, random() % (html.size() + 1));
    if (breakroom::markup::cover_spoilers(html).find('Z') != std::string::npos) continue;
    for (const std::string& text : {html, cut})
      BOOST_TEST(breakroom::markup::gist_of(text).find('Z') == std::string::npos, text);
  }
}

BOOST_AUTO_TEST_SUITE_END()
