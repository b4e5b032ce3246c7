#include <atomic>
#include <boost/test/unit_test.hpp>

#include "lib/accounts/companies.h"
#include "lib/accounts/erasure.h"
#include "lib/accounts/invites.h"
#include "tests/refusal_of.h"
#include "tests/test_site.h"

using namespace breakroom;

BOOST_FIXTURE_TEST_CASE(racing_redemptions_spend_each_use_once, TestSite) {
  Secret code;
  write([&](Tx& tx) { code = accounts::make_invites(site, tx, {.uses = 2}).at(0); });
  std::atomic<int> accepted = 0;
  race(6, [&](Connection& own, int) {
    accepted += refusal_of([&] {
                  Tx tx(own);
                  accounts::redeem_invite({config, keys, own}, tx, code, Secret("a long password"));
                  tx.commit();
                }) == "accepted";
  });
  BOOST_TEST(accepted == 2);
  BOOST_TEST(value("SELECT count(*) FROM accounts") == "2");
}

BOOST_FIXTURE_TEST_CASE(revocation_is_kept_until_its_token_has_expired, TestSite) {
  write([&](Tx& tx) { accounts::revoke_token(site, tx, {.id = 7}); });
  const auto count_after = [&](int days) {
    write([&](Tx& tx) {
      tx.exec("UPDATE blacklist SET expires_on = expires_on - $1::int", {days});
      accounts::expire_accounts(site, tx);
    });
    return value("SELECT count(*) FROM blacklist");
  };
  BOOST_TEST(count_after(static_cast<int>(config.accounts.token_days)) == "1");
  BOOST_TEST(count_after(2) == "0");
}

BOOST_FIXTURE_TEST_CASE(token_loses_its_domain_when_the_proof_lapses, TestSite) {
  const auto domain_until = [&](std::int64_t time) {
    const Secret jwt = accounts::sign_token(config, keys, {1, 2, 3, "acme.example", time});
    return accounts::TokenChecker()
        .verify(config, keys, jwt)
        .value_or(accounts::Token{.domain = "refused"})
        .domain;
  };
  BOOST_TEST(domain_until(std::time(nullptr) + 100) == "acme.example");
  BOOST_TEST(domain_until(std::time(nullptr) - 1) == "");
}

BOOST_FIXTURE_TEST_CASE(token_expires, TestSite) {
  Config past = config;
  past.accounts.token_days = 0;
  BOOST_TEST(!accounts::TokenChecker()
                  .verify(config, keys, accounts::sign_token(past, keys, {1, 2, 3}))
                  .has_value());
}

BOOST_FIXTURE_TEST_CASE(remembered_token_still_expires_and_dies_with_its_key, TestSite) {
  accounts::TokenChecker checker;
  const Secret jwt = accounts::sign_token(config, keys, {1, 2, 3});
  BOOST_TEST(checker.verify(config, keys, jwt).has_value());
  Config past = config;
  past.accounts.token_days = 0;
  BOOST_TEST(!checker.verify(past, keys, jwt).has_value());
  BOOST_TEST(!checker.verify(config, crypto::Keys::generate(), jwt).has_value());
}

BOOST_FIXTURE_TEST_CASE(company_network_holds_exactly_its_ranges, TestSite) {
  Tx tx(connection);
  accounts::add_domain(tx, Domain::parse("acme.example"), "Acme");
  accounts::set_networks(tx, accounts::find_company(tx, "ACME").value_or(0),
                         "192.0.2.128/25; 2001:db8::/32 198.51.100.7");
  for (const char* inside :
       {"192.0.2.128", "192.0.2.255", "::ffff:192.0.2.200", "2001:db8:ffff::1", "198.51.100.7"}) {
    BOOST_TEST(accounts::is_company_network(tx, inside), inside);
  }
  for (const char* outside :
       {"192.0.2.127", "192.0.3.0", "2001:db9::", "198.51.100.8", "unix:", ""}) {
    BOOST_TEST(!accounts::is_company_network(tx, outside), outside);
  }
}
