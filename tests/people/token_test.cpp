#include <boost/test/unit_test.hpp>

#include "lib/people/accounts/blacklist.h"
#include "lib/people/accounts/token.h"
#include "tests/test_site.h"

using namespace breakroom;

namespace {

const accounts::KeyedToken kToken{{AccountId(1), TokenId(2), TokenId(3)},
                                  crypto::AuthorKey::generate()};

}  // namespace

BOOST_FIXTURE_TEST_CASE(revocation_is_kept_until_its_token_has_expired, TestSite) {
  write([&](WriteTx& tx) { accounts::add_to_blacklist(tx, {kToken.id}); });
  const auto count_after = [&](Days days) {
    clock.advance(days);
    write([&](WriteTx& tx) { accounts::expire_blacklist(tx, clock.today()); });
    return value("SELECT count(*) FROM blacklist");
  };
  BOOST_TEST(count_after(Days(config.accounts.token_days)) == "1");
  BOOST_TEST(count_after(Days(2)) == "0");
}

BOOST_FIXTURE_TEST_CASE(token_loses_its_domain_when_the_proof_lapses, TestSite) {
  const Secret jwt = accounts::sign_token(
      context, {{kToken.account, kToken.id, kToken.epoch, "acme.example", clock.now() + Hours(1)},
                kToken.key});
  accounts::TokenChecker checker;
  BOOST_TEST(checker.verify(context, jwt).value().domain.value() == "acme.example");
  clock.advance(Hours(1));
  BOOST_TEST(!checker.verify(context, jwt).value().domain);
}

BOOST_FIXTURE_TEST_CASE(token_expires_at_the_end_of_its_own_lifetime, TestSite) {
  const Secret jwt = accounts::sign_token(context, kToken);
  clock.advance(Days(config.accounts.token_days));
  config.accounts.token_days *= 2;
  BOOST_TEST(!accounts::TokenChecker().verify(context, jwt));
}

BOOST_FIXTURE_TEST_CASE(remembered_token_still_expires_and_dies_with_its_key, TestSite) {
  accounts::TokenChecker checker;
  const Secret jwt = accounts::sign_token(context, kToken);
  BOOST_TEST(checker.verify(context, jwt).has_value());
  Config past = config;
  past.accounts.token_days = 0;
  BOOST_TEST(!checker.verify({past, keys, connection, clock}, jwt));
  BOOST_TEST(!checker.verify({config, crypto::Keys::generate(), connection, clock}, jwt));
}
