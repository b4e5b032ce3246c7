// What finds an author's posts, and what does not.
#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/app/account/erasure.h"
#include "lib/app/account/security.h"
#include "lib/app/account/sessions.h"
#include "lib/app/admin/keys.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/reporting.h"
#include "lib/forum/posts/own_posts.h"
#include "tests/community.h"

namespace {

const Secret kOtherPassword("9vhe-2rwa-k3mq-7xtd");

struct Authors : Community {
  actions::SignIn sign_in(const Secret& password) {
    return actions::sign_in(context, {Secret("ann@acme.example"), password});
  }
  std::vector<PostId> posts_of(const crypto::AuthorKey& key) {
    return query(context, posts::ids_of_posts, key, std::nullopt, 0);
  }
  std::string disclosed_after(int days) {
    clock.advance(Days(days));
    actions::run_housekeeping(context);
    return disclosed(written);
  }

  AccountId ann = join("ann@acme.example");
  std::string written = post(ann, "b");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(authorship, Authors)

BOOST_AUTO_TEST_CASE(posts_outlast_a_new_password_a_recovery_and_a_rotation) {
  actions::change_password(context, member(ann), kPassword, kOtherPassword);
  const Secret code = actions::renew_recovery_code(context, member(ann), kOtherPassword);
  keys.add_sealing_key();
  actions::reseal_all(context, [](std::int64_t) {});
  BOOST_TEST(posts_of(sign_in(kOtherPassword).member.key).size() == 1);
  actions::recover_account(context, {code, kPassword});
  BOOST_TEST(posts_of(sign_in(kPassword).member.key).size() == 1);
  BOOST_TEST(disclosed(written) == "ann@acme.example");
}

BOOST_AUTO_TEST_CASE(token_from_the_key_file_and_password_set_in_the_database_open_no_post) {
  const auto thiefs = crypto::AuthorKey::generate();
  const accounts::KeyedToken forged{{ann, TokenId(1), member(ann).account.epoch}, thiefs};
  BOOST_TEST(!query(context, access::find_member, forged, SanctionMatches()));

  write([&](WriteTx& tx) {
    accounts::set_password(tx, ann, thiefs, accounts::NewPassword(kOtherPassword));
  });
  BOOST_TEST(refusal_of([&] { sign_in(kOtherPassword); }) == "wrong_login");
  write([&](WriteTx& tx) { accounts::set_standing(tx, ann, thiefs, {}); });
  BOOST_TEST(posts_of(sign_in(kOtherPassword).member.key).empty());
}

BOOST_AUTO_TEST_CASE(right_password_writes_nothing) {
  config.limits.enabled = true;
  const std::string next = "SELECT pg_snapshot_xmax(pg_current_snapshot())";
  const std::string before = value(next);
  sign_in(kPassword);
  BOOST_TEST(value(next) == before);
}

BOOST_AUTO_TEST_CASE(posts_are_all_found_across_months_and_erased_links) {
  std::mt19937 random(25);  // NOLINT(*-msc32-c,*-msc51-cpp)
  std::vector<PostId> expected{id_of(written)};
  const AccountId bob = join();
  for (int count = 0; count < 200; ++count) {
    if (count % 70 == 69) clock.advance(Days(31));
    const AccountId author = random() % 5 == 0 ? bob : ann;
    const std::string ref = post(author, "b/1");
    if (random() % 4 == 0) {
      actions::unlink_own_post(context, member(author), PostRef::parse(ref));
    } else if (author == ann) {
      expected.insert(expected.begin(), id_of(ref));
    }
  }
  actions::run_housekeeping(context);
  BOOST_TEST((posts_of(key_of(ann)) == expected));
  BOOST_TEST((query(context, posts::ids_of_posts, key_of(ann), 30, 60) ==
              std::vector(expected.begin() + 60, expected.begin() + 90)));
}

BOOST_AUTO_TEST_CASE(posts_are_found_over_years_and_by_a_host_whose_clock_is_behind) {
  std::vector<PostId> expected{id_of(written)};
  for (const int count : {23, 24, 25, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2}) {
    clock.advance(Days(31));
    for (int made = 0; made < count; ++made)
      expected.insert(expected.begin(), id_of(post(ann, "b/1")));
  }
  BOOST_TEST((posts_of(key_of(ann)) == expected));
  clock.advance(Days(-31));
  BOOST_TEST((query(context, posts::followed_posts, key_of(ann)) == expected));
}

BOOST_AUTO_TEST_CASE(account_that_leaves_its_posts_changes_none_of_their_rows) {
  post(ann, "b/1", {.delay = actions::Delay::kDay});
  actions::report_post(context, member(ann), PostRef::parse(post(join(), "b")),
                       {reports::Reason::kSpam, ""});
  act(kOperator, acts::kWarn, {written});
  const auto rows = [&] {
    std::string all;
    for (const char* table :
         {"posts", "authorships", "pending_posts", "reports", "sanctions", "recent_posts"})
      all += value(std::string("SELECT string_agg(concat(xmin, xmax, t), '' ORDER BY ctid) FROM ") +
                   table + " t");
    return all;
  };
  const std::string before = rows();
  actions::delete_account(context, member(ann), kPassword, false);
  BOOST_TEST(rows() == before);
  BOOST_TEST(disclosed(written) == "");
}

BOOST_AUTO_TEST_CASE(nothing_is_left_of_an_account_once_the_law_and_its_links_have_run_out) {
  config.retention = {.address_days = 5, .authorship_days = 10};
  act(kOperator, acts::kWarn, {written});
  actions::delete_account(context, member(ann), kPassword, false);
  BOOST_TEST(disclosed_after(9) == "ann@acme.example");
  BOOST_TEST(disclosed_after(3) == "");
  BOOST_TEST(value("SELECT count(sealed) FROM mailboxes") == "0");
  disclosed_after(400);
  disclosed_after(11);
  for (const char* table : {"mailboxes", "authorships", "kept_authorships", "kept_accounts",
                            "sanctions", "recent_posts"})
    BOOST_TEST(value(std::string("SELECT count(*) FROM ") + table) == "0", table);
}

BOOST_AUTO_TEST_CASE(law_keeps_a_link_past_its_time_only_for_a_deleted_account) {
  config.retention.authorship_days = 30;
  BOOST_TEST(disclosed_after(91) == "");
}

BOOST_AUTO_TEST_CASE(new_disclosure_key_serves_new_posts_and_the_old_one_the_rest) {
  const auto newer = crypto::DisclosureKey::generate();
  actions::renew_disclosure_key(context, kOperator, newer);
  auto order = order_for(post(ann, "b"));
  BOOST_CHECK_THROW(actions::disclose(context, kOperator, order), std::runtime_error);
  BOOST_TEST(value("SELECT count(*) FROM disclosures") == "0");
  order.keys.push_back(newer);
  BOOST_TEST(actions::disclose(context, kOperator, order).address.value().reveal() ==
             "ann@acme.example");
  BOOST_TEST(disclosed(written) == "ann@acme.example");
}

BOOST_AUTO_TEST_CASE(no_post_is_sealed_to_a_key_that_was_put_in_the_database) {
  value("INSERT INTO disclosure_keys (public_key, proof) VALUES ('" +
        crypto::DisclosureKey::generate().public_key() + "', '') RETURNING 1");
  BOOST_CHECK_THROW(post(ann, "b"), std::runtime_error);
}

BOOST_AUTO_TEST_SUITE_END()
