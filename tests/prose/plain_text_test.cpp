#include "lib/prose/markup/plain.h"

#include <boost/test/unit_test.hpp>

#include "tests/prose/posted.h"
#include "tests/prose/text_of.h"
#include "tests/random_text.h"

using namespace breakroom::markup;

namespace {

const std::vector<std::string> kMarkedPieces = {
    "*", "**", "***", "~~", "||",  "||", "`", "``", "\n```\n",
    " ", " ",  "\n",  ">",  ">>2", "a",  "я", "<",  "https://e.org/"};

std::string without_line_breaks(std::string text) {
  std::erase(text, '\n');
  return text;
}

// What the page shows outside its spoilers.
std::string uncovered(std::string html) {
  const std::string opening = R"(<span class="spoiler">)";
  for (auto at = html.rfind(opening); at != std::string::npos; at = html.rfind(opening))
    html.erase(at, html.find("</span>", at) + 7 - at);
  return text_of(html).value();
}

}  // namespace

BOOST_AUTO_TEST_CASE(plain_text_has_no_markers_but_those_that_show) {
  BOOST_TEST(plain_text("**lay**off ~~a~~ `x*y` 2*3\n\n```sh\n**ls**\n```") ==
             "layoff a x*y 2*3\n**ls**");
  BOOST_TEST(plain_text_without_spoilers("a || b holds. Then ||ending|| ok") ==
             "a || b holds. Then ▒▒▒ ok");
}

BOOST_AUTO_TEST_CASE(plain_text_of_any_source_is_what_its_page_shows) {
  std::minstd_rand random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::string source = to_source(random_text(random, kMarkedPieces, 16));
    const std::string html = render(source, link_in_b7);
    BOOST_TEST(
        without_line_breaks(plain_text(source)) == without_line_breaks(text_of(html).value()),
        source);
    std::string covered = plain_text_without_spoilers(source);
    for (auto at = covered.find("▒"); at != std::string::npos; at = covered.find("▒"))
      covered.erase(at, std::string_view("▒").size());
    BOOST_TEST(without_line_breaks(covered) == without_line_breaks(uncovered(html)), source);
  }
}
