// One mailbox has one vote, one "same here", and one report that helps to hide a post.
#include <boost/test/unit_test.hpp>
#include <span>

#include "lib/app/account/erasure.h"
#include "lib/app/account/invites.h"
#include "lib/app/account/joining.h"
#include "lib/app/account/security.h"
#include "lib/app/account/sessions.h"
#include "lib/app/admin/keys.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/posting/voting.h"
#include "lib/forum/polls/plot.h"
#include "lib/people/accounts/codes.h"
#include "tests/community.h"

namespace {

struct Voters : Community {
  Voters() { join("first@acme.example"); }

  actions::ProofRequest proof(const std::string& name) {
    actions::ProofRequest request{Email::parse(name + "@acme.example"), {}, kPassword};
    write([&](WriteTx& tx) { request.code = accounts::new_code(tx, request.email); });
    return request;
  }

  accounts::Credentials sign_up(const std::string& name) {
    return actions::sign_up(context, proof(name)).credentials;
  }

  AccountId take_back(const accounts::Credentials& closed, const std::string& name) {
    actions::recover_account(context, {.code = closed.recovery_code, .new_password = kPassword});
    actions::prove_mailbox(context, member(closed.account), proof(name));
    return closed.account;
  }

  void open_poll() { thread = PostRef::parse(post(join(), "b", {.poll = "Yes\nNo"})); }

  std::string vote(AccountId voter, const char* option = "1") {
    return refusal_of([&] { actions::vote(context, member(voter), thread, {option}); });
  }

  std::string totals() { return value("SELECT votes FROM polls ORDER BY serial DESC"); }

  AccountId invited_by_admin() {
    return actions::join_by_invite(context, actions::make_invites(context, kOperator, {}).at(0),
                                   kPassword)
        .credentials.account;
  }

  void report(AccountId by, const std::string& ref) {
    actions::report_post(context, member(by), PostRef::parse(ref), {reports::Reason::kSpam, ""});
  }

  int agree(AccountId by, const std::string& ref) {
    return actions::agree(context, member(by), PostRef::parse(ref)).count;
  }

  std::vector<AccountId> crowd(std::size_t size) {
    std::vector<AccountId> people;
    while (people.size() < size) people.push_back(join());
    return people;
  }

  void answer(AccountId by, int amount, int group = 0) {
    actions::vote(context, member(by), thread, {"", std::to_string(amount), std::to_string(group)});
  }

  polls::Plot plot(int group = 0) { return read(thread.str()).value().poll.at(group).plot.value(); }

  PostRef thread = PostRef::parse("b/1");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(one_mailbox_one_voice, Voters)

BOOST_AUTO_TEST_CASE(accounts_that_take_turns_on_a_mailbox_have_one_vote) {
  const std::array made{sign_up("ann"), sign_up("ann"), sign_up("ann")};
  open_poll();
  BOOST_TEST(vote(made[2].account) == "accepted");
  BOOST_TEST(vote(take_back(made[0], "ann")) == "newer_than_poll");
  actions::recover_account(context, {made[1].recovery_code, kPassword});
  BOOST_TEST(vote(made[1].account) == "recovered_account");
  const AccountId last = sign_up("ann").account;
  BOOST_TEST(vote(last) == "newer_than_poll");
  BOOST_TEST(totals() == "{1,0}");
  open_poll();
  BOOST_TEST(vote(last) == "accepted");
}

BOOST_AUTO_TEST_CASE(mailbox_that_its_account_has_left_gives_no_second_vote) {
  const std::array first{sign_up("ann").account, sign_up("bob").account};
  open_poll();
  for (const AccountId voter : first) vote(voter);
  actions::delete_account(context, member(first[0]), kPassword, false);
  actions::prove_mailbox(context, member(first[1]), proof("bob2"));
  BOOST_TEST(vote(first[1]) == "already_voted");
  for (const char* name : {"ann", "bob", "bob2"})
    BOOST_TEST(vote(sign_up(name).account) == "newer_than_poll");
}

BOOST_AUTO_TEST_CASE(new_mailbox_and_admins_invite_count_at_once_and_a_members_invite_only_later) {
  open_poll();
  const AccountId ann = sign_up("ann").account;
  vote(ann);
  BOOST_TEST(totals() == "{1,0}");
  vote(invited_by_admin(), "2");
  BOOST_TEST(totals() == "{1,1}");
  const AccountId invited =
      actions::join_by_invite(context, actions::make_own_invite(context, member(ann)), kPassword)
          .credentials.account;
  BOOST_TEST(vote(invited) == "newer_than_poll");
  actions::prove_mailbox(context, member(invited), proof("bob"));
  BOOST_TEST(vote(invited) == "newer_than_poll");  // The moment never moves back.
}

BOOST_AUTO_TEST_CASE(
    later_account_on_a_mailbox_is_held_while_anyone_is_banned_and_longer_each_time) {
  const Days days(config.moderation.established_days);
  const auto is_held = [&](AccountId author) { return post(author, "b") == "pending"; };
  const AccountId first = sign_up("ann").account;
  const std::string rude = post(first, "b");
  const AccountId second = sign_up("ann").account;
  BOOST_TEST(!is_held(second));
  act(kOperator, acts::kBan, {rude});
  BOOST_TEST((is_held(second) && !is_held(sign_up("bob").account)));
  clock.advance(days);
  BOOST_TEST(!is_held(second));

  const AccountId third = sign_up("ann").account;
  actions::prove_mailbox(context, member(third), proof("spare"));
  clock.advance(days * 2 - Days(1));
  BOOST_TEST(is_held(third));
  clock.advance(Days(1));
  BOOST_TEST(!is_held(third));
}

BOOST_AUTO_TEST_CASE(barred_mailbox_signs_neither_in_nor_up_until_the_bar_ends) {
  const auto order = order_for(post(sign_up("ann").account, "b"));
  BOOST_TEST(actions::bar_mailbox(context, kOperator, order, clock.today() + Days(5)));
  const auto locked_out = actions::sign_in(context, {Secret("ann@acme.example"), kPassword});
  BOOST_TEST(!locked_out.token);
  actions::delete_account(context, locked_out.member, kPassword, false);
  BOOST_TEST(refusal_of([&] { sign_up("ann"); }) == "mailbox_barred");
  BOOST_TEST(value("SELECT string_agg('[' || post || ']', '') FROM disclosures") == "[]");
  clock.advance(Days(6));
  BOOST_TEST(refusal_of([&] { sign_up("ann"); }) == "accepted");
}

BOOST_AUTO_TEST_CASE(renewing_a_proof_makes_nobody_a_newcomer) {
  const AccountId ann = sign_up("ann").account;
  open_poll();
  actions::prove_mailbox(context, member(ann), proof("ann"));
  vote(ann);
  BOOST_TEST(totals() == "{1,0}");
}

BOOST_AUTO_TEST_CASE(same_here_counts_a_mailbox_once_and_bumps_nothing) {
  const AccountId ann = sign_up("ann").account;
  const std::array invited{join(), join()};
  const std::string ref = post(join(), "b");
  const std::string bump = value("SELECT bump FROM threads");
  BOOST_TEST(agree(ann, ref) == 1);
  BOOST_TEST(agree(ann, ref) == 1);
  BOOST_TEST(agree(invited[0], ref) == 2);
  BOOST_TEST(refusal_of([&] { agree(join(), ref); }) == "newer_than_post");

  BOOST_TEST(refusal_of([&] { agree(sign_up("ann").account, ref); }) == "newer_than_post");
  actions::prove_mailbox(context, member(invited[1]), proof("bob"));
  BOOST_TEST(agree(invited[1], ref) == 3);
  BOOST_TEST(agree(sign_up("cy").account, ref) == 4);
  BOOST_TEST(read(ref).value().agreed == 4);
  BOOST_TEST(value("SELECT bump FROM threads") == bump);

  act(kOperator, acts::kLock, {ref});
  BOOST_TEST(refusal_of([&] { agree(invited[0], ref); }) == "thread_locked");
  act(kOperator, acts::kDelete, {ref});
  BOOST_TEST(refusal_of([&] { agree(invited[0], ref); }) == "no_such_post");
}

BOOST_AUTO_TEST_CASE(plot_changes_at_each_fifth_mailbox_and_outlasts_a_delay_and_a_new_key) {
  const auto people = crowd(19);
  const AccountId ann = sign_up("ann").account;
  post(join(), "b", {.poll_number = "Pay", .delay = actions::Delay::kHour});
  clock.advance(Hours(2));
  actions::publish_due_posts(context);
  answer(ann, 100'000);
  BOOST_TEST(refusal_of([&] { answer(ann, 100'000); }) == "already_voted");

  BOOST_TEST(query(context, actions::has_voted, member(ann).as_reader(), key_of(ann), thread));
  const AccountId reset = sign_up("ann").account;
  BOOST_TEST(!query(context, actions::has_voted, member(reset).as_reader(), key_of(reset), thread));
  BOOST_TEST(refusal_of([&] { answer(reset, 100'000); }) == "newer_than_poll");
  keys.add_sealing_key();
  actions::reseal_all(context, [](std::int64_t) {});
  BOOST_TEST(value("SELECT key_id FROM number_counts") == std::to_string(keys.sealing_key_id()));

  int count = 1;
  for (const AccountId person : people) {
    value("WITH d AS (DELETE FROM changes) SELECT 1");
    answer(person, 100'000 + 5000 * count++);
    BOOST_TEST(plot().answers == count / 5 * 5);
    BOOST_TEST(value("SELECT count(*) FROM changes") == (count % 5 == 0 ? "1" : "0"));
  }
  BOOST_TEST(plot().median == 150'000);
}

BOOST_AUTO_TEST_CASE(groups_do_not_show_whether_one_answer_went_to_a_small_group) {
  const auto people = crowd(21);
  // Returns each state that the poll has shown. The first to answer may be in the small group.
  const auto run = [&](bool with_first) {
    thread = PostRef::parse(post(join(), "b", {.poll = "L5\nVP", .poll_number = "Pay"}));
    std::set<std::string> shown;
    if (with_first) answer(people[0], 900'000, 2);
    for (const AccountId person : std::span(people).subspan(1)) {
      answer(person, 180'000, 1);
      shown.insert(value("SELECT (plots, votes)::text FROM polls ORDER BY serial DESC"));
    }
    return shown;
  };
  const auto without = run(false);
  BOOST_TEST(run(true) == without);
  BOOST_TEST(plot(0).answers + plot(2).answers == 0);
  BOOST_TEST(plot(1).answers == 20);
  BOOST_TEST(plot(1).median == 180'000);
  BOOST_TEST(refusal_of([&] { answer(people[0], 1, 2); }) == "already_voted");
  BOOST_TEST(refusal_of([&] { answer(people[0], 1, 3); }) == "field_not_a_number");
}

BOOST_AUTO_TEST_CASE(each_group_is_drawn_at_five_answers_of_its_own) {
  const auto people = crowd(29);
  thread = PostRef::parse(post(join(), "b", {.poll = "A\nB\nC\nD", .poll_number = "Pay"}));
  for (int count = 0; count < 29; ++count)
    answer(people[count], 100'000 * (count % 4 + 1), count % 4 + 1);
  for (int group = 1; group <= 4; ++group)
    BOOST_TEST(polls::to_text(plot(group)) == "5 " + std::to_string(100'000 * group));
  BOOST_TEST(totals() == "{25,0,0,0,0}");
}

BOOST_AUTO_TEST_CASE(members_guest_gives_no_number_until_it_has_a_mailbox) {
  const AccountId ann = sign_up("ann").account;
  // The site has no post yet, so the guest's voice is as old as anyone's.
  const AccountId guest =
      actions::join_by_invite(context, actions::make_own_invite(context, member(ann)), kPassword)
          .credentials.account;
  open_poll();
  BOOST_TEST(vote(guest) == "accepted");
  thread = PostRef::parse(post(ann, "b", {.poll_number = "Pay"}));
  BOOST_TEST(refusal_of([&] { answer(guest, 1); }) == "invited_by_member");
  BOOST_TEST(refusal_of([&] { answer(invited_by_admin(), 1); }) == "accepted");
  actions::prove_mailbox(context, member(guest), proof("bob"));
  BOOST_TEST(refusal_of([&] { answer(guest, 1); }) == "accepted");
}

BOOST_AUTO_TEST_CASE(report_hides_only_if_its_mailbox_or_invite_is_older_than_the_post) {
  const std::array made{sign_up("ann"), sign_up("ann"), sign_up("ann")};
  const std::array invited{join(), join()};
  const std::string ref = post(join(), "b");
  report(made[2].account, ref);
  report(take_back(made[0], "ann"), ref);
  report(take_back(made[1], "ann"), ref);
  report(join(), ref);
  report(invited[0], ref);
  BOOST_TEST(shows(ref));
  actions::prove_mailbox(context, member(invited[1]), proof("cy"));
  report(invited[1], ref);
  BOOST_TEST(!shows(ref));
}

BOOST_AUTO_TEST_SUITE_END()
