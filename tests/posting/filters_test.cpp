#include "lib/posting/filters.h"

#include <boost/test/unit_test.hpp>

#include "tests/test_site.h"

using namespace breakroom;
using posting::Verdict;

BOOST_FIXTURE_TEST_CASE(word_filter_matches_whole_words_in_any_dress, TestSite) {
  Tx tx(connection);
  posting::add_filter(tx, {.pattern = "Казино Royale", .verdict = Verdict::kRefuse});
  for (const char* source : {"казино royale", "(КАЗИНО,\n**Ｒoyale**)", "ка||зино|| ro`y`ale"}) {
    BOOST_TEST((posting::screen(tx, 1, source) == Verdict::kRefuse), source);
  }
  for (const char* source : {"казино", "казино royales", "royale казино", ""}) {
    BOOST_TEST((posting::screen(tx, 1, source) == Verdict::kPass), source);
  }
}

BOOST_FIXTURE_TEST_CASE(link_filter_matches_a_host_and_its_subdomains, TestSite) {
  Tx tx(connection);
  posting::add_filter(tx, {.is_link = true, .pattern = "https://Спам.example/page"});
  for (const char* source :
       {"http://спам.example", "see a.СПАМ.example.", "https://me@xn--80ayhh.example:8080/x"}) {
    BOOST_TEST((posting::screen(tx, 1, source) == Verdict::kHold), source);
  }
  for (const char* source : {"антиспам.example", "спам.example.org", "спам example"}) {
    BOOST_TEST((posting::screen(tx, 1, source) == Verdict::kPass), source);
  }
}

BOOST_FIXTURE_TEST_CASE(sternest_filter_wins, TestSite) {
  Tx tx(connection);
  posting::add_filter(tx, {.pattern = "mild"});
  posting::add_filter(tx, {.pattern = "vile", .verdict = Verdict::kRefuse});
  BOOST_TEST((posting::screen(tx, 1, "mild and vile") == Verdict::kRefuse));
}
