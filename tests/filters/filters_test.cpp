#include "lib/filters/filters.h"

#include <boost/test/unit_test.hpp>

#include "tests/test_site.h"

using namespace breakroom;
using filters::Verdict;

BOOST_FIXTURE_TEST_CASE(word_filter_matches_whole_words_in_any_dress, TestSite) {
  Tx tx(connection);
  filters::add(tx, std::nullopt, {.pattern = "Казино Royale", .verdict = Verdict::kRefuse});
  for (const char* source : {"казино royale", "(КАЗИНО,\n**Ｒoyale**)", "ка||зино|| ro`y`ale"}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == Verdict::kRefuse), source);
  }
  for (const char* source : {"казино", "казино royales", "royale казино", ""}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == std::nullopt), source);
  }
}

BOOST_FIXTURE_TEST_CASE(link_filter_matches_a_host_and_its_subdomains, TestSite) {
  Tx tx(connection);
  filters::add(tx, std::nullopt,
               {.kind = filters::Kind::kLink, .pattern = "https://Спам.example/page"});
  for (const char* source :
       {"http://спам.example", "see a.СПАМ.example.", "https://me@xn--80ayhh.example:8080/x"}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == Verdict::kHold), source);
  }
  for (const char* source : {"антиспам.example", "спам.example.org", "спам example"}) {
    BOOST_TEST((filters::check(tx, BoardId(1), source) == std::nullopt), source);
  }
}

BOOST_FIXTURE_TEST_CASE(sternest_filter_wins, TestSite) {
  Tx tx(connection);
  filters::add(tx, std::nullopt, {.pattern = "mild"});
  filters::add(tx, std::nullopt, {.pattern = "vile", .verdict = Verdict::kRefuse});
  BOOST_TEST((filters::check(tx, BoardId(1), "mild and vile") == Verdict::kRefuse));
}
