#include <boost/test/unit_test.hpp>

#include "lib/site/weekly_counts.h"
#include "tests/community.h"

BOOST_FIXTURE_TEST_CASE(weekly_counts_are_rounded_and_outlast_the_posts, Community) {
  const AccountId ann = join("ann@acme.example");
  join("rob@rival.example");
  const auto counts = [&] {
    ReadTx tx(context);
    std::string text;
    for (const weekly_counts::Week& week : weekly_counts::read(tx, clock.today())) {
      text += std::to_string(week.members) + "," + std::to_string(week.posts) + "," +
              std::to_string(week.unanswered) + " ";
    }
    return text;
  };
  const auto record = [&] {
    write([&](WriteTx& tx) { weekly_counts::record(tx, clock.today()); });
  };
  for (int thread = 0; thread < 6; ++thread) post(ann, "b");
  BOOST_TEST(counts() == "5,10,10 ");
  record();
  clock.advance(Days(7));
  for (int count = 0; count < 4; ++count) post(join(), "b/1");
  BOOST_TEST(counts() == "5,10,5 10,5,0 ");
  record();
  clock.advance(Days(7));
  BOOST_REQUIRE(act(kOperator, acts::kPurge, {"b/1/1", "b/2/1", "b/3/1"}) == "accepted");
  BOOST_TEST(counts() == "5,10,5 10,5,0 10,0,0 ");
}
