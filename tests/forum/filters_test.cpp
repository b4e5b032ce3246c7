#include "lib/forum/filters/filters.h"

#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/prose/words/pattern.h"
#include "tests/refusal_of.h"
#include "tests/test_site.h"

using namespace breakroom;
using filters::Kind;
using filters::Verdict;

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

bool matches(Kind kind, const std::string& pattern, const std::string& source) {
  return !filters::matching({filters::understand({kind, pattern})}, source).empty();
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(word_filter_matches_whole_words_in_any_dress, TestSite) {
  WriteTx tx(context);
  filters::add(tx, std::nullopt, {.pattern = "Казино Royale", .verdict = Verdict::kRefuse});
  for (const char* source : {"казино royale", "(КАЗИНО,\n**Ｒoyale**)", "ка||зино|| ro`y`ale"}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == Verdict::kRefuse), source);
  }
  for (const char* source : {"казино", "казино royales", "royale казино", ""}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == std::nullopt), source);
  }
}

BOOST_FIXTURE_TEST_CASE(link_filter_matches_a_host_and_its_subdomains, TestSite) {
  WriteTx tx(context);
  filters::add(tx, std::nullopt, {.kind = Kind::kLink, .pattern = "https://Спам.example/page"});
  for (const char* source :
       {"http://спам.example", "see a.СПАМ.example.", "https://me@xn--80ayhh.example:8080/x"}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == Verdict::kHold), source);
  }
  for (const char* source : {"антиспам.example", "спам.example.org", "спам example"}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == std::nullopt), source);
  }
}

BOOST_FIXTURE_TEST_CASE(compiled_filters_follow_each_change_and_each_rollback, TestSite) {
  const auto is_held = [&](const char* source) {
    return query(context, filters::check, BoardId(1), source).has_value();
  };
  const auto run = [&](const char* sql) { WriteTx(context, db::kAutocommit).script(sql); };
  BOOST_TEST(!is_held("first"));
  {
    WriteTx tx(context);
    filters::add(tx, std::nullopt, {.pattern = "first"});
    BOOST_TEST(filters::check(tx, BoardId(1), "first").has_value());
  }
  BOOST_TEST(!is_held("first"));
  run("INSERT INTO filters (kind, pattern, action) VALUES ('word', 'first', 'hold')");
  BOOST_TEST(is_held("first"));
  run("UPDATE filters SET pattern = 'second'");
  BOOST_TEST((!is_held("first") && is_held("second")));
  run("DELETE FROM filters");
  BOOST_TEST(!is_held("second"));
}

BOOST_AUTO_TEST_CASE(vocabulary_rules_out_no_pattern_that_matches) {
  const std::vector<std::string> parts{"pay",  "Рay", "пау", "185", "000", "185,000", "C++", "$",
                                       ".NET", "-",   ",",   "工",  "资",  "🙂",    " ",   " "};
  std::minstd_rand random(30);
  const auto some = [&](std::size_t count) {
    std::string text;
    while (count-- > 0) text += parts[random() % parts.size()];
    return text;
  };
  int matched = 0;
  for (int round = 0; round < 5000; ++round) {
    const words::Pattern pattern(some(1 + random() % 3));
    const std::string text = some(30);
    const std::vector<words::Word> split = words::split(text);
    if (pattern.find_in(split).empty()) continue;
    ++matched;
    BOOST_TEST(pattern.may_be_in(words::Vocabulary(split)), pattern.str() << " in " << text);
  }
  BOOST_TEST(matched > 500);
}

BOOST_FIXTURE_TEST_CASE(sternest_filter_wins, TestSite) {
  WriteTx tx(context);
  filters::add(tx, std::nullopt, {.pattern = "mild"});
  filters::add(tx, std::nullopt, {.pattern = "vile", .verdict = Verdict::kRefuse});
  BOOST_TEST((filters::check(tx, BoardId(1), "mild and vile") == Verdict::kRefuse));
}

BOOST_AUTO_TEST_CASE(word_filter_means_what_was_typed) {
  for (const auto& [pattern, source] :
       Pairs{{"C++", "we hire **C**++ people"},
             {"$100", "win $100!"},
             {"🍆", "look🍆"},
             {"裁员", "明年公司裁员很多"},
             {"ёлка", "елка"},
             {"\u06A9\u0627\u0631\u06CC", "\u0643\u0627\u0631\u064A"},
             {"\u0643\u0627\u0631\u064A", "\u06A9\u0640\u0627\u0631\u06CC"},
             {"coconut", "cöcönut"},
             {"coconut", "co*co~nut"},
             {"apricot", "\u0430\u0440ri\u0441\u043Et"}}) {
    BOOST_TEST(matches(Kind::kWord, pattern, source), pattern);
  }
  for (const auto& [pattern, source] :
       Pairs{{"C++", "plan c it is"}, {"$100", "100% sure"}, {"🍆", "🍑"}, {"мой", "мои"}}) {
    BOOST_TEST(!matches(Kind::kWord, pattern, source), pattern);
  }
}

BOOST_AUTO_TEST_CASE(link_filter_means_the_site_that_was_pasted) {
  for (const char* pattern : {"https://www.evil.example/", "WWW.evil.example", "*.evil.example",
                              "http://me:pw@evil.example:8080/a?b#c", "evil.example."}) {
    for (const char* source : {"evil.example", "(https://cdn.evil.example/a)", "**evil**.example",
                               "ｅｖｉｌ。example", "见evil.example吧", "\u0435vil.example"}) {
      BOOST_TEST(matches(Kind::kLink, pattern, source), pattern << " in " << source);
    }
    for (const char* source : {"not-evil.example", "devil.example", "evil.example.org"})
      BOOST_TEST(!matches(Kind::kLink, pattern, source), pattern << " in " << source);
  }
}

BOOST_FIXTURE_TEST_CASE(filter_that_means_the_same_as_another_is_refused, TestSite) {
  const BoardId board(std::stoi(
      value(R"(INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit)
               VALUES ('b', 'b', 'public', 100, 300, 1000) RETURNING id)")));
  WriteTx tx(context);
  const auto add = [&](std::optional<BoardId> on, const filters::Rule& rule) {
    return refusal_of([&] { filters::add(tx, on, rule); });
  };
  for (const char* pattern : {"ёлка", "C", "C++", "C#", "evil.example"})
    BOOST_TEST(add({}, {Kind::kWord, pattern, Verdict::kHold}) == "accepted");
  BOOST_TEST(add({}, {Kind::kWord, " ЕЛКА! ", Verdict::kRefuse}) == "filter_exists");
  BOOST_TEST(add(board, {Kind::kWord, "елка", Verdict::kHold}) == "filter_exists");
  BOOST_TEST(add(board, {Kind::kWord, "елка", Verdict::kRefuse}) == "accepted");
  BOOST_TEST(add(board, {Kind::kWord, "елка", Verdict::kRefuse}) == "filter_exists");
  BOOST_TEST(add({}, {Kind::kLink, "evil.example"}) == "accepted");
  BOOST_TEST(add({}, {Kind::kLink, "https://www.evil.example/"}) == "filter_exists");
}
