#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/admin/disclosure.h"
#include "lib/app/admin/keys.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/forum/posts/authorships.h"
#include "tests/community.h"

BOOST_FIXTURE_TEST_SUITE(sealed_links, Community)

BOOST_AUTO_TEST_CASE(rotation_seals_every_link_again) {
  const AccountId author = join();
  post(author, "b");
  keys.add_sealing_key();
  actions::reseal_all(context, [](std::int64_t) {});
  BOOST_TEST(value("SELECT string_agg(DISTINCT key_id || ' ' || length(sealed), ',') FROM links") ==
             "2 280");
  ReadTx tx(context);
  BOOST_TEST(posts::posts_of(tx, author, std::nullopt, 0).size() == 1);
}

BOOST_AUTO_TEST_CASE(nothing_is_left_of_an_account_once_its_links_have_run_out) {
  config.retention = {.address_days = 5, .authorship_days = 10};
  const AccountId author = join("ann@acme.example");
  const std::string ref = post(author, "b");
  act(kOperator, acts::kWarn, {ref});
  actions::delete_account(context, member(author), kPassword, false);
  const auto address_after = [&](int days) {
    clock.advance(Days(days));
    actions::run_housekeeping(context);
    return actions::disclose(context, kOperator, PostRef::parse(ref), "an order").address;
  };
  BOOST_TEST(address_after(9).value().reveal() == "ann@acme.example");
  BOOST_TEST(!address_after(2).has_value());
  BOOST_TEST(value("SELECT count(*) FROM mailboxes") == "0");
  address_after(366);
  BOOST_TEST(value("SELECT (SELECT count(*) FROM links) + (SELECT count(*) FROM link_counts)") ==
             "0");
}

BOOST_AUTO_TEST_SUITE_END()
