#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <random>

#include "lib/prose/markup/markup.h"
#include "lib/prose/text/text.h"
#include "tests/prose/posted.h"
#include "tests/prose/text_of.h"

using namespace breakroom::markup;

namespace {

// Seeded jumbles of the pieces that mean something to the parser.
std::vector<std::string> jumbles() {
  // clang-format off
  constexpr auto kPieces = std::to_array<std::string_view>({
      "*", "*", "**", "**", "***", "~~", "~~", "||", "||", "~", "|", "`", "``", "\n```", "\n```\n",
      " ", " ", "\n", "\r\n", ">", ">>", ">>2", ">>7#1", ">>/JOB/5#4", "#", "0", "9", "a", "я", "/",
      "<script>", "</a>", "&", "&lt;", "\"", "'", "(", ")", "[", "]", ".", ",", "?", "—", "«", "%",
      "https://", "https://e.org/", "youtu.be/", "?si=", "?utm_a=", "&gclid=", "&amp;", "=", "%26",
      "http://google.com/url?q=", "https://urldefense.com/v3/__", "__;Kg", "ب", "語", "❤\uFE0F",
      "\u200D", "\u200C", "\u0301", "\u3000", "\u2800"});
  // clang-format on
  std::mt19937 random(1);
  std::vector<std::string> texts(10000);
  for (std::string& text : texts) {
    for (auto n = random() % 30; n > 0; --n) text += kPieces.at(random() % kPieces.size());
  }
  return texts;
}

std::string without(std::string text, std::string_view signs) {
  std::erase_if(text, [&](char c) { return signs.find(c) != std::string_view::npos; });
  return text;
}

// How many markers the text holds, and how many its tags stand for.
std::size_t markers_in(std::string_view html) {
  std::size_t count = html.size() - without(std::string(html), "*~|").size();
  for (std::size_t at = 0; at < html.size(); ++at) {
    std::string_view rest = html.substr(at);
    if (take(rest, "<em>")) {
      count += 2;
    } else if (take(rest, "<strong>") || take(rest, "<del>") || take(rest, "<span class=\"s")) {
      count += 4;
    } else if (take(rest, "href=\"")) {
      count -= std::ranges::count_if(rest.substr(0, rest.find('"')),
                                     [](char c) { return c == '*' || c == '~' || c == '|'; });
    }
  }
  return count;
}

}  // namespace

BOOST_AUTO_TEST_CASE(output_is_well_nested_with_no_tag_or_attribute_but_ours) {
  for (const std::string& typed : jumbles()) {
    const std::string html = render(to_source(typed), link_in_b7);
    BOOST_TEST_REQUIRE(text_of(html).has_value(), html);
    BOOST_REQUIRE_NO_THROW(breakroom::text::require_utf8(html));
  }
}

BOOST_AUTO_TEST_CASE(no_visible_text_is_lost) {
  for (std::string typed : jumbles()) {
    // The name of a fence's language is the one word that is meant to go.
    for (auto at = typed.find("```"); at != std::string::npos; at = typed.find("```", at + 1)) {
      const auto label = typed.find_first_not_of("` ", at);
      if (label != std::string::npos && typed[label] != '\n') typed.insert(label, "!");
    }
    const std::string source = to_source(typed);
    const std::string html = render(source, link_in_b7);
    const std::string shown = text_of(html).value_or("");
    BOOST_TEST_REQUIRE(without(shown, "*~|` \n") == without(source, "*~|` \n"));
    BOOST_TEST_REQUIRE(markers_in(html) == source.size() - without(source, "*~|").size(), source);
    BOOST_TEST_REQUIRE(is_empty(source) == breakroom::text::is_blank(shown), source);
  }
}

BOOST_AUTO_TEST_CASE(a_source_is_its_own_source) {
  for (const std::string& typed : jumbles()) {
    const std::string source = to_source(typed);
    BOOST_TEST_REQUIRE(to_source(source) == source);
  }
}

BOOST_AUTO_TEST_CASE(find_quotes_gives_the_quotes_that_render_links) {
  for (const std::string& typed : jumbles()) {
    const std::string source = to_source(typed);
    std::vector<Quote> linked;
    render(source, [&](const Quote& quote) {
      linked.push_back(quote);
      return "/";
    });
    BOOST_TEST_REQUIRE((find_quotes(source) == linked), source);
  }
}
