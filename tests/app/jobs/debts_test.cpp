#include "lib/site/debts.h"

#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/base/files/files.h"
#include "tests/test_site.h"

using namespace breakroom;
using namespace std::chrono_literals;

BOOST_FIXTURE_TEST_SUITE(debts_of_accounts, TestSite)

constexpr Time kStart(Days(20'000));

BOOST_AUTO_TEST_CASE(they_are_shared_by_a_hosts_programs_and_sink_by_a_fifth_of_the_time) {
  Debts one(config.paths.snapshot);
  Debts other(config.paths.snapshot);
  one.sink(kStart);
  one.add(7, 2s, 3s);
  other.add(7, 2s, 3s);
  one.add(7, 2s, 1s);
  BOOST_TEST((other.of(7) == 3s && other.of(8) == 0s));
  other.sink(kStart + 5s);
  one.sink(kStart + 5s);
  BOOST_TEST((one.of(7) == 2s));
  one.sink(kStart - 1h);
  one.sink(kStart - 1h + 5s);
  BOOST_TEST((one.of(7) == 1s));
}

BOOST_AUTO_TEST_CASE(they_fall_on_no_bystander_and_leave_no_trace) {
  std::mt19937_64 random(30);  // NOLINT(*-msc32-c,*-msc51-cpp)
  const auto someone = [&] { return static_cast<std::int64_t>(random() / 2); };
  Debts debts(config.paths.snapshot);
  debts.sink(kStart);
  for (int spender = 0; spender < 10; ++spender) debts.add(someone(), 6s, 6s);
  for (int member = 0; member < 20'000; ++member) BOOST_REQUIRE(debts.of(someone()) == 0s);
  debts.sink(kStart + 30s);
  BOOST_TEST(files::read(config.paths.snapshot / "debts").find_first_not_of('\0', sizeof(Time)) ==
             std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()
