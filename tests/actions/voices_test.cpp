// One mailbox has one vote, and one report that helps to hide a post.
#include <boost/test/unit_test.hpp>

#include "lib/accounts/codes.h"
#include "lib/actions/joining.h"
#include "lib/actions/reporting.h"
#include "lib/actions/security.h"
#include "lib/actions/voting.h"
#include "tests/community.h"

namespace {

struct Voices : Community {
  Voices() { join("first@acme.example"); }

  actions::ProofRequest proof(const std::string& name) {
    actions::ProofRequest request{Email::parse(name + "@acme.example"), {}, kPassword};
    write([&](Tx& tx) { request.code = accounts::new_code(context, tx, request.email); });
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

  void open_poll() { thread = PostRef::parse(post(join(), "b", {.poll = "Yes\nNo"})).thread; }

  std::string vote(AccountId voter, const char* option = "1") {
    return refusal_of([&] { actions::vote(context, member(voter), board(), thread, option); });
  }

  std::string totals() { return value("SELECT votes FROM polls ORDER BY serial DESC"); }

  // Newcomers vote for the second option until the totals move. Returns how many it took.
  int fill_batch() {
    int count = 0;
    for (const std::string before = totals(); totals() == before && count < 10; ++count)
      vote(join("new" + std::to_string(++newcomers) + "@acme.example"), "2");
    return count;
  }

  void report(AccountId by, const std::string& ref) {
    actions::report_post(context, member(by), PostRef::parse(ref), {reports::Reason::kSpam, ""});
  }

  ThreadId thread{1};
  int newcomers = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(one_voice, Voices)

BOOST_AUTO_TEST_CASE(accounts_that_take_turns_on_a_mailbox_are_answered_alike_and_counted_once) {
  const std::array made{sign_up("ann"), sign_up("ann"), sign_up("ann")};
  open_poll();
  BOOST_TEST(vote(made[2].account) == "accepted");
  BOOST_TEST(vote(take_back(made[0], "ann")) == "accepted");
  BOOST_TEST(vote(made[0].account) == "already_voted");
  BOOST_TEST(vote(take_back(made[1], "ann")) == "accepted");
  BOOST_TEST(vote(sign_up("ann").account) == "accepted");
  BOOST_TEST(totals() == "{1,0}");
  const int others = fill_batch();
  BOOST_TEST(totals() == "{1," + std::to_string(others) + "}");
}

BOOST_AUTO_TEST_CASE(newcomers_votes_show_in_batches_of_random_size) {
  open_poll();
  std::set<int> sizes;
  for (int batch = 0; batch < 14; ++batch) sizes.insert(fill_batch());
  BOOST_TEST((sizes.size() > 1 && *sizes.begin() >= 3 && *sizes.rbegin() <= 7));
  BOOST_TEST(totals() == "{0," + std::to_string(newcomers) + "}");
}

BOOST_AUTO_TEST_CASE(newcomers_vote_moves_no_page_whether_or_not_the_mailbox_has_voted) {
  const AccountId first = sign_up("ann").account;
  sign_up("bob");
  open_poll();
  vote(first);
  const std::string changes = value("SELECT count(*) FROM changes");
  for (const char* name : {"ann", "bob"}) BOOST_TEST(vote(sign_up(name).account) == "accepted");
  BOOST_TEST(value("SELECT count(*) FROM changes") == changes);
}

BOOST_AUTO_TEST_CASE(renewing_a_proof_makes_nobody_a_newcomer) {
  const AccountId ann = sign_up("ann").account;
  open_poll();
  actions::prove_mailbox(context, member(ann), proof("ann"));
  vote(ann);
  BOOST_TEST(totals() == "{1,0}");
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
