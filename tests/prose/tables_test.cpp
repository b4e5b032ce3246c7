#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/prose/blackout/blackout.h"
#include "lib/prose/markup/plain.h"
#include "tests/prose/posted.h"
#include "tests/prose/text_of.h"
#include "tests/random_text.h"

using namespace breakroom::markup;

namespace {

// A row is in braces, a cell in brackets, and a heading's cell in parentheses.
std::string sketch(std::string_view typed) {
  std::string html = posted(typed);
  for (const auto& [tag, sign] :
       std::vector<std::pair<std::string, std::string>>{{R"(<table tabindex="0">)", ""},
                                                        {"</table>", ""},
                                                        {"<tr>", "{"},
                                                        {"</tr>", "}"},
                                                        {"<td>", "["},
                                                        {"</td>", "]"},
                                                        {"<th>", "("},
                                                        {"</th>", ")"}}) {
    for (auto at = html.find(tag); at != std::string::npos; at = html.find(tag, at))
      html.replace(at, tag.size(), sign);
  }
  return html;
}

std::string tabbed(int rows, int columns) {
  std::string text;
  for (int cell = 1; cell <= rows * columns; ++cell) text += cell % columns == 0 ? "1\n" : "1\t";
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(cells_from_a_spreadsheet_are_a_table) {
  BOOST_TEST(sketch("Pay:\r\nLevel\tBase\r\nL3\t95 000\r\nok") ==
             "Pay:{[Level][Base]}{[L3][95 000]}ok");
  BOOST_TEST(sketch("\tQ1\nSales\t5\n\t\n\t6") == "{[][Q1]}{[Sales][5]}{[][6]}");
  BOOST_TEST(sketch("a\tb\tc\nd\te") == "{[a][b][c]}{[d][e][]}");
  BOOST_TEST(sketch("a\t\"two\nlines\"\n\"b\"\t5\"") ==
             "{[a][two\nlines]}{[&quot;b&quot;][5&quot;]}");
  BOOST_TEST(sketch("1.\tAnn\t5\n2.\tBo\t6") == "{[1.][Ann][5]}{[2.][Bo][6]}");
  BOOST_TEST(sketch(">5\t**a**\n<b>\t>>2") ==
             R"({[&gt;5][<strong>a</strong>]}{[&lt;b&gt;][<a href="/b/7#p2">&gt;&gt;2</a>]})");
}

BOOST_AUTO_TEST_CASE(indented_text_and_lists_stay_text) {
  BOOST_TEST(sketch("\ta\n\t\tb\n\tc") == "\ta<br>\t\tb<br>\tc");
  BOOST_TEST(sketch("\tf();\t// a\n\tg();\t// b") == "\tf(); // a<br>\tg(); // b");
  BOOST_TEST(sketch("\uF0B7\ta\no\tb\n\t\uF0A7\tc") == "• a<br>o b<br>\t• c");
  BOOST_TEST(sketch("1.1\tIt is so agreed\n➤\tb") == "1.1 It is so agreed<br>➤ b");
  BOOST_TEST(sketch("1.\ta\n(b)\tb\niv.\tc") == "1. a<br>(b) b<br>iv. c");
  BOOST_TEST(sketch("•\ta\nb\tc\nd\te\n•\tf") == "• a{[b][c]}{[d][e]}• f");
  BOOST_TEST(sketch("a\tb\nc\t\t\nd") == "a b<br>c<br>d");
  BOOST_TEST(sketch("```\na\tb\nc\td\n```") == "<pre><code>a\tb\nc\td</code></pre>");
}

BOOST_AUTO_TEST_CASE(a_markdown_table_has_a_heading) {
  BOOST_TEST(sketch("| a | b |\n|---|---|\n| 1 | 2 |\nend") == "{(a)(b)}{[1][2]}end");
  BOOST_TEST(sketch("a | b\n--- | ---\n1 | 2 | 3") == "{(a)(b)()}{[1][2][3]}");
  BOOST_TEST(sketch("|a|b|\n|:-:|-:|") == R"({<th class="center">a)<th class="end">b)})");
  BOOST_TEST(sketch("|a|b|c|\n|-|-|-|\n|1||x\\|y|") == "{(a)(b)(c)}{[1][][x|y]}");
  BOOST_TEST(sketch("|a|b|\n|-|-|\n| ||s|| | `p|q` |") ==
             R"({(a)(b)}{[<span class="spoiler">s</span>][<code>p|q</code>]})");
  BOOST_TEST(sketch("a|b|c\n-|-|-\n||s||") == R"({(a)(b)(c)}<span class="spoiler">s</span>)");
  BOOST_TEST(sketch("a | b\nc | d\n---") == "a | b<br>c | d<br>---");
}

BOOST_AUTO_TEST_CASE(a_link_ends_with_its_cell) {
  BOOST_TEST(to_source("|a|b|\n|-|-|\n|e.org/?utm_a=1|next|") == "|a|b|\n|-|-|\n|e.org/|next|");
}

BOOST_AUTO_TEST_CASE(tables_have_a_limit_of_columns_and_cells) {
  BOOST_TEST(!has_too_large_tables(tabbed(100, 50)));
  BOOST_TEST(has_too_large_tables(tabbed(2, 51)));
  BOOST_TEST(has_too_large_tables(tabbed(1, 50) + tabbed(100, 2)));
}

BOOST_AUTO_TEST_CASE(search_excerpts_and_black_out_read_cell_by_cell) {
  const std::string source = "|Who|Pay|\n|-|-|\n|**Ann**|5|";
  BOOST_TEST(plain_text(source) == "Who\tPay\nAnn\t5");
  BOOST_TEST(excerpt(posted(source + "\nend"), 50) == "Who Pay Ann 5 end");
  BOOST_TEST(breakroom::blackout::Names({"Ann Lee"}).hide_in_source("Ann\tLee\nBo\tLi") ==
             "█████\t█████\nBo\tLi");
}

BOOST_AUTO_TEST_CASE(any_table_is_well_nested_and_loses_no_letter) {
  const std::vector<std::string> pieces{"\t",        "\t", "\n", "\n",      "|",   "|",
                                        "\n|-|-|\n", "\"", "a",  "я",       " ",   "\\",
                                        "**",        "`",  "1.", "\n```\n", ">>2", "e.org/?si="};
  const auto letters = [](std::string text) {
    std::erase_if(text, [](char c) { return c > 0 && std::isalnum(c) == 0; });
    return text;
  };
  std::minstd_rand random(1);
  for (int round = 0; round < 20'000; ++round) {
    const std::string source = to_source(random_text(random, pieces, 24));
    const std::string shown = text_of(render(source, link_in_b7)).value();
    BOOST_TEST_REQUIRE(to_source(source) == source);
    BOOST_TEST_REQUIRE(letters(shown) == letters(source), source);
    BOOST_TEST_REQUIRE(letters(plain_text(source)) == letters(source), source);
  }
}
