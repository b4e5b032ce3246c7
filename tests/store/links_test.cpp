#include "lib/store/links.h"

#include <boost/test/unit_test.hpp>
#include <map>
#include <random>

#include "tests/test_site.h"

using namespace breakroom;

BOOST_FIXTURE_TEST_CASE(lists_follow_any_run_of_changes, TestSite) {
  constexpr auto kKind = links::Kind::kReport;
  std::mt19937 random(14);                                    // NOLINT(*-msc32-c,*-msc51-cpp)
  std::map<std::int64_t, std::vector<std::string>> expected;  // Newest first.
  WriteTx tx(context);
  for (int step = 0; step < 600; ++step) {
    const links::List list(kKind, static_cast<std::int64_t>(random() % 3));
    const std::string subject = std::to_string(random() % 80);
    const auto choice = random() % 100;
    if (choice == 0) {
      links::clear(tx, list);
      expected[list.owner].clear();
    } else {
      for (auto& [owner, subjects] : expected) std::erase(subjects, subject);
      if (choice < 25) {
        links::erase(tx, links::find_all(tx, kKind, {subject}));
      } else {
        links::add(tx, list, {{subject}});
        expected[list.owner].insert(expected[list.owner].begin(), subject);
      }
    }
    std::vector<std::string> walked;
    links::walk(tx, list, [&](const std::vector<links::Link>& batch) {
      std::ranges::copy(links::subjects_of(batch), std::back_inserter(walked));
      return true;
    });
    BOOST_REQUIRE(walked == expected[list.owner]);
  }
}
