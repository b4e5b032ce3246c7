#include <atomic>
#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/account/invites.h"
#include "lib/app/account/joining.h"
#include "lib/app/jobs/housekeeping.h"
#include "tests/community.h"

namespace {

struct Accounts : Community {
  std::string leave(AccountId id, bool with_posts = false) {
    return refusal_of([&] { actions::delete_account(context, member(id), kPassword, with_posts); });
  }

  std::string after(Days days, const std::string& sql) {
    clock.advance(days);
    actions::run_housekeeping(context);
    return value(sql);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(account_actions, Accounts)

BOOST_AUTO_TEST_CASE(only_admin_can_neither_leave_nor_remove_their_seat) {
  const AccountId admin = seat(Role::kAdmin);
  const std::string written = post(admin, "b");
  const SeatId own_seat(std::stoll(value("SELECT id FROM seats")));
  actions::open_seat(context, as_staff(admin), {"vacant", Role::kAdmin});
  const AccountId closed = seat(Role::kAdmin, "", join("ann@acme.example"));
  write([&](WriteTx& tx) {
    accounts::close_account_on(tx, accounts::store_mailbox(tx, Email::parse("ann@acme.example")));
  });
  BOOST_TEST(as_staff(closed).is_admin);
  BOOST_TEST(leave(admin, true) == "last_admin");
  BOOST_TEST(shows(written));
  BOOST_TEST(attempt(as_staff(admin), acts::kRemoveSeat, {{"id", own_seat.str()}}) == "last_admin");
  seat(Role::kAdmin);
  BOOST_TEST(leave(admin) == "accepted");
}

BOOST_AUTO_TEST_CASE(of_two_admins_who_leave_at_once_one_stays) {
  const std::array admins{member(seat(Role::kAdmin)), member(seat(Role::kAdmin))};
  std::atomic<int> refused = 0;
  race(2, [&](Connection& own, int index) {
    refused +=
        refusal_of([&] {
          actions::delete_account({config, keys, own, clock}, admins[index], kPassword, false);
        }) == "last_admin";
  });
  BOOST_TEST(refused == 1);
  BOOST_TEST(value("SELECT count(*) FROM seats") == "1");
}

BOOST_AUTO_TEST_CASE(racing_redemptions_spend_each_use_once) {
  const Secret code = actions::make_invites(context, kOperator, {.uses = 2}).at(0);
  std::atomic<int> accepted = 0;
  race(6, [&](Connection& own, int) {
    accepted += refusal_of([&] {
                  actions::join_by_invite({config, keys, own, clock}, code, kPassword);
                }) == "accepted";
  });
  BOOST_TEST(accepted == 2);
  BOOST_TEST(value("SELECT count(*) FROM accounts") == "2");
}

BOOST_AUTO_TEST_CASE(member_invites_once_old_enough_and_within_the_quota) {
  config.limits.enabled = true;
  config.accounts.invite_quota = 1;
  const AccountId id = join();
  const auto invite_after = [&](int days) {
    clock.advance(Days(days));
    return refusal_of([&] { actions::make_own_invite(context, member(id)); });
  };
  BOOST_TEST(invite_after(13) == "too_new_to_invite");
  BOOST_TEST(invite_after(1) == "accepted");
  BOOST_TEST(invite_after(29) == "invite_quota");
  BOOST_TEST(invite_after(1) == "accepted");
}

BOOST_AUTO_TEST_CASE(link_to_a_post_is_erased_after_ninety_days) {
  const std::string ref = post(join(), "b");
  after(Days(89), "SELECT 1");
  BOOST_TEST(act(kOperator, acts::kWarn, {ref}) == "accepted");
  after(Days(2), "SELECT 1");
  BOOST_TEST(act(kOperator, acts::kWarn, {ref}) == "no_author");
}

BOOST_AUTO_TEST_CASE(mailbox_keeps_only_its_hash_for_a_year_after_its_last_account) {
  leave(join("ann@acme.example"));
  BOOST_TEST(value("SELECT count(*) || ' ' || count(sealed) || count(domain) FROM mailboxes") ==
             "1 00");
  BOOST_TEST(after(Days(365), "SELECT count(*) FROM mailboxes") == "1");
  BOOST_TEST(after(Days(33), "SELECT count(*) FROM mailboxes") == "0");
}

BOOST_AUTO_TEST_CASE(first_account_on_a_mailbox_invites_at_once_and_a_later_one_waits) {
  config.limits.enabled = true;
  for (const char* outcome : {"accepted", "too_new_to_invite"}) {
    const AccountId id = join("ann@acme.example");
    BOOST_TEST(refusal_of([&] { actions::make_own_invite(context, member(id)); }) == outcome);
    leave(id);
  }
}

BOOST_AUTO_TEST_CASE(post_that_its_author_deletes_leaves_no_copy_with_a_warning) {
  const AccountId id = join();
  const std::vector refs{post(id, "b"), post(id, "b/1")};
  post(join(), "b/1");
  act(kOperator, acts::kWarn, refs);
  const auto sources = [&] {
    std::multiset<std::string> texts;
    for (const auto& warning : sanctions_of(id)) texts.insert(warning.source);
    return texts;
  };
  BOOST_TEST((sources() == std::multiset<std::string>{"post 1", "post 2"}));
  for (const std::string& ref : refs)
    actions::delete_own_post(context, member(id), PostRef::parse(ref));
  BOOST_TEST((sources() == std::multiset<std::string>{"", ""}));
  BOOST_TEST(value("SELECT count(*) FROM sanctions s WHERE s::text LIKE '%post %'") == "0");
  BOOST_TEST(read("b/1/1").value().html == "");
  BOOST_TEST(shows("b/1/3"));
}

BOOST_AUTO_TEST_CASE(author_cannot_bring_a_deleted_thread_back_by_withdrawing_its_first_post) {
  const AccountId id = join();
  const std::string thread = post(id, "b");
  const std::string reply = post(join(), "b/1");
  act(kOperator, acts::kDelete, {thread});
  actions::delete_own_post(context, member(id), PostRef::parse(thread));
  BOOST_TEST(!shows(reply));
  act(kOperator, acts::kRestore, {thread});
  BOOST_TEST(shows(reply));
}

BOOST_AUTO_TEST_SUITE_END()
