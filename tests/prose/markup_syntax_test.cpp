#include <boost/test/unit_test.hpp>

#include <algorithm>

#include "lib/prose/markup/markup.h"
#include "tests/prose/posted.h"

using namespace breakroom::markup;

namespace {

std::string anchor(const std::string& url) {
  return "<a href=\"" + url + "\">" + url + "</a>";
}

}  // namespace

BOOST_AUTO_TEST_CASE(signs_in_formulas_globs_and_code_are_text) {
  for (const std::string text :
       {"x*y*z", "(a+b)*c*(d+e)", "12*ставка*2", "2**10 и 3**4", "x**2 + y**2", "*.o,*.d",
        "src/*.cpp lib/*.h", "a/**/b c/**/d", "f(*a,*b)", "(char*)a + (char*)b", "*****", "~a~ |b|",
        "пароль ****1234****", "**a*"}) {
    BOOST_TEST(posted(text) == text);
  }
}

BOOST_AUTO_TEST_CASE(what_opens_inside_a_word_must_close_before_the_next_space) {
  for (const std::string text :
       {"what the f**k is this s**t", "бл*ть, ну и х*йня", "base $1**k, bonus $2**k",
        "f***ing s***", "$**k or $**k", "$1**,***", "I don`t know and it`s late", "a~~b c~~d",
        "x||y or z||w"}) {
    BOOST_TEST(posted(text) == text);
  }
  BOOST_TEST(posted("f**k, **no**") == "f**k, <strong>no</strong>");
  BOOST_TEST(posted("**what the f**k is this**") == "<strong>what the f**k is this</strong>");
  BOOST_TEST(posted("**two word**s, **more**") ==
             "<strong>two word</strong>s, <strong>more</strong>");
  BOOST_TEST(posted("*ну и х*йня*") == "<em>ну и х*йня</em>");
  BOOST_TEST(posted("**a**b**c**") == "<strong>a</strong>b<strong>c</strong>");
  BOOST_TEST(posted("don`t use `rm -r`") == "don`t use <code>rm -r</code>");
  BOOST_TEST(posted("これは**重要 な**話") == "これは<strong>重要 な</strong>話");
}

BOOST_AUTO_TEST_CASE(styles_touch_and_nest) {
  BOOST_TEST(posted("*a**b*") == "<em>a</em><em>b</em>");
  BOOST_TEST(posted("*a**b**c*") == "<em>a<strong>b</strong>c</em>");
  BOOST_TEST(posted("***a** b*") == "<em><strong>a</strong> b</em>");
  BOOST_TEST(posted("*a **b***") == "<em>a <strong>b</strong></em>");
  BOOST_TEST(posted("~~a~~~~b~~") == "<del>a</del><del>b</del>");
  BOOST_TEST(posted("пере*дел*ка") == "пере<em>дел</em>ка");
  BOOST_TEST(posted("*итого 2*3*") == "<em>итого 2*3</em>");
  BOOST_TEST(posted("**Итого:**100") == "<strong>Итого:</strong>100");
  BOOST_TEST(posted("**❤\uFE0F**") == "<strong>❤\uFE0F</strong>");
}

BOOST_AUTO_TEST_CASE(of_crossed_bold_and_italic_the_first_to_close_wins) {
  BOOST_TEST(posted("*a **b* c**") == "<em>a **b</em> c**");
  BOOST_TEST(posted("**a *b** c*") == "<strong>a *b</strong> c*");
}

BOOST_AUTO_TEST_CASE(nesting_is_bounded) {
  std::string opening;
  std::string closing;
  for (int i = 0; i < 100; ++i) {
    opening += "~~a ";
    closing += " a~~";
  }
  const std::string html = posted(opening + closing);
  BOOST_TEST(std::ranges::count(html, '/') == 8);
}

BOOST_AUTO_TEST_CASE(code_ends_at_a_run_of_as_many_backticks) {
  BOOST_TEST(posted("``a`b`` ` `") == "<code>a`b</code> ` `");
  BOOST_TEST(posted("````\n```\n````") == "<pre><code>```</code></pre>");
}

BOOST_AUTO_TEST_CASE(a_fence_drops_only_the_name_of_a_language) {
  BOOST_TEST(posted("```c++\nx\n```") == "<pre><code>x</code></pre>");
  BOOST_TEST(posted("```int x;\ny\n```") == "<pre><code>int x;\ny</code></pre>");
  BOOST_TEST(posted("```help") == "<pre><code>help</code></pre>");
  BOOST_TEST(is_empty("```cpp\n```"));
  BOOST_TEST(posted("```SQL\nx\n```") == "<pre><code>x</code></pre>");
  for (const std::string word : {"95000", "Salary", "L5", "2026-12"})
    BOOST_TEST(posted("```" + word + "\nx\n```") == "<pre><code>" + word + "\nx</code></pre>");
}

BOOST_AUTO_TEST_CASE(a_fence_closes_at_backticks_that_touch_its_last_line) {
  BOOST_TEST(posted("```\na\nb```\n**c**") == "<pre><code>a\nb</code></pre><strong>c</strong>");
  BOOST_TEST(posted("```a;\nb``` so") == "<pre><code>a;\nb</code></pre>so");
  BOOST_TEST(posted("```\na```, so") == "<pre><code>a</code></pre>, so");
  BOOST_TEST(posted("Try: ```\na\n```\nOk?") == "Try:<pre><code>a</code></pre>Ok?");
  BOOST_TEST(posted("```\na\n``` so") == "<pre><code>a</code></pre>so");
  BOOST_TEST(posted("```\nf('```')\nuse ``` here\n```") ==
             "<pre><code>f('```')\nuse ``` here</code></pre>");
}

BOOST_AUTO_TEST_CASE(links_end_where_the_sentence_goes_on) {
  const std::string url = "https://example.org/a";
  BOOST_TEST(posted("**" + url + ".**") == "<strong>" + anchor(url) + ".</strong>");
  BOOST_TEST(posted("**" + url + "***") == "<strong>" + anchor(url + "*") + "</strong>");
  BOOST_TEST(posted("***" + url + "***!") == "<strong><em>" + anchor(url) + "</em></strong>!");
  BOOST_TEST(posted("[" + url + "](" + url + ")") == "[" + anchor(url) + "](" + anchor(url) + ")");
  BOOST_TEST(posted(url + "," + url + "…") == anchor(url) + "," + anchor(url) + "…");
  BOOST_TEST(posted(url + "\"onclick=x") == anchor(url) + "&quot;onclick=x");
  BOOST_TEST(posted(url + "_—_b(((") == anchor(url + "_—_b") + "(((");
  BOOST_TEST(posted("https:// http://.") == "https:// http://.");
}

BOOST_AUTO_TEST_CASE(a_link_runs_through_the_signs_of_its_language_but_not_into_a_label) {
  for (const std::string word : {"ワーク・ライフ", "col·lectiu", "צה״ל", "བོད་ཡིག", "a|b"})
    BOOST_TEST(posted("https://e.org/" + word) == anchor("https://e.org/" + word));
  BOOST_TEST(posted("http://a.b・http://c.d·") ==
             anchor("http://a.b") + "・" + anchor("http://c.d") + "·");
  BOOST_TEST(posted("<https://e.org/a?utm_a=1|the memo>") ==
             "&lt;" + anchor("https://e.org/a") + "|the memo&gt;");
}

BOOST_AUTO_TEST_CASE(quotes_have_a_class_and_outside_links_pass_no_referrer) {
  BOOST_TEST(render(">>2 http://a.b", link_in_b7) ==
             R"(<a href="/b/7#p2" class="quote">&gt;&gt;2</a> )"
             R"(<a href="http://a.b" rel="nofollow noopener noreferrer">http://a.b</a>)");
}

BOOST_AUTO_TEST_CASE(quotes_are_found_in_order_outside_code) {
  const std::vector<Quote> expected{{"", {}, 2}, {"", 7, 1}, {"job", 5, 4}, {"", {}, 2}};
  BOOST_CHECK(find_quotes(">>2>>7#1 `>>3`\n```\n>>4\n```\n>**>>/JoB/5#4** >>2") == expected);
}

BOOST_AUTO_TEST_CASE(zero_overflow_and_bad_board_names_are_not_quotes) {
  BOOST_TEST(find_quotes(">>0 >>0#1 >>7#0 >>2147483648 >>7#2147483648 >>-1 >>/b/7 >>//7#1 "
                         ">>/a_b/7#1 >>/abcdefghijklmnopqrstu/7#1")
                 .empty());
  BOOST_TEST(find_quotes(">>/abcdefghijklmnopqrst/2147483647#1").size() == 1U);
}
