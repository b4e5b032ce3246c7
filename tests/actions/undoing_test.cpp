// Taking an act back, one ban for a post, and tidying a thread.
#include <boost/test/unit_test.hpp>

#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/reading/moderation.h"
#include "lib/app/reading/own_posts.h"
#include "tests/community.h"

namespace {

struct Undoing : Community {
  std::string run(const std::string& ref, actions::PostActRequest request) {
    request.posts = {PostRef::parse(ref)};
    return refusal_of([&] { actions::act_on_posts(context, moderator, request); });
  }

  void report(AccountId by, const std::string& note) {
    actions::report_post(context, member(by), PostRef::parse(reply),
                         {reports::Reason::kSpam, note});
  }

  std::string open_notes() {
    return value("SELECT coalesce(string_agg(note, ' ' ORDER BY id), '') FROM reports");
  }

  std::vector<sanctions::Sanction> bans() {
    Tx tx(connection);
    return reading::read_bans(tx, kOperator, clock.now());
  }

  bool has_unread_answer() {
    Tx tx(connection);
    return sanctions::has_unread_answer(context, tx, author);
  }

  std::string posting(const std::vector<std::string>& files = {}) {
    return refusal_of([&] { post(author, "b", {}, files); });
  }

  std::string original_of(const std::string& ref) {
    const ThreadId duplicate = key(ref).thread;
    Tx tx(connection);
    const auto original = posts::original_of(tx, duplicate);
    return original ? original->str() : "";
  }

  std::string reason_seen_by(AccountId account) {
    Tx tx(connection);
    return reading::read_own_posts(context, tx, account, 1, 0).at(0).deletion_reason;
  }

  Staff moderator = as_staff(seat(Role::kModerator));
  AccountId author = join();
  std::vector<AccountId> early{join(), join()};  // Only a member older than a post can hide it.
  std::string thread = post(author, "b");
  std::string reply = post(author, "b/1");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(undoing, Undoing)

BOOST_AUTO_TEST_CASE(undone_decision_brings_the_case_back_as_it_was) {
  config.moderation.reports_to_hide = 2;
  report(early[0], "one");
  report(early[1], "two");
  for (const auto& [decision, undo] :
       {std::pair{Act::kDelete, Act::kRestore}, {Act::kKeep, Act::kReopen}}) {
    for (int time = 0; time < 2; ++time) run(reply, {.act = decision});
    BOOST_TEST(open_notes() == "");
    actions::run_housekeeping(context);
    BOOST_TEST(run(reply, {.act = undo, .is_undo = true}) == "accepted");
    BOOST_TEST(open_notes() == "one two");
    BOOST_TEST(value("SELECT hidden FROM posts WHERE id = 2") == "reported");
  }
  BOOST_TEST(run(reply, {.act = Act::kKeepAndMute}) == "accepted", "their reporters are known");
}

BOOST_AUTO_TEST_CASE(closed_report_goes_with_its_reporter_or_after_an_hour) {
  const AccountId leaver = join();
  report(leaver, "one");
  report(join(), "two");
  run(reply, {.act = Act::kKeep});
  actions::delete_account(context, member(leaver), kPassword, false);
  BOOST_TEST(value("SELECT string_agg(report->>'note', ' ') FROM closed_reports") == "two");
  clock.advance(Minutes(62));
  actions::run_housekeeping(context);
  BOOST_TEST(value("SELECT count(*) FROM closed_reports") == "0");
}

BOOST_AUTO_TEST_CASE(post_earns_one_ban_which_only_sterner_terms_replace) {
  const auto after = [&](const actions::BanRequest& request) {
    clock.advance(Hours(1));
    BOOST_TEST(act(moderator, Act::kBan, {reply}, request) == "accepted");
    BOOST_TEST(bans().size() == 1);
    return bans().at(0).reason;
  };
  new_log();
  BOOST_TEST(after({"week", 7}) == "week");
  BOOST_TEST(after({"again", 7}) == "week");
  BOOST_TEST(after({"day", 1}) == "week");
  BOOST_TEST(after({"for good"}) == "for good");
  BOOST_TEST(after({"site", 3, true}) == "site");
  BOOST_TEST(after({"board"}) == "site");
  BOOST_TEST(new_log() == "ban ban ban_everywhere");
}

BOOST_AUTO_TEST_CASE(sterner_ban_can_be_appealed_anew) {
  act(moderator, Act::kBan, {reply}, {"week", 7});
  const Secret pass = sanctions::appeal_pass(context, bans().at(0).id);
  actions::appeal(context, pass, "sorry");
  actions::deny_appeal(context, moderator, bans().at(0).id, "No");
  act(moderator, Act::kBan, {reply}, {"for good"});
  actions::appeal(context, pass, "too hard");
  BOOST_TEST((bans().at(0).appeal == "too hard" && !bans().at(0).appeal_denied));
}

BOOST_AUTO_TEST_CASE(nobody_changes_or_takes_back_a_sanction_of_their_own) {
  for (const Act given : {Act::kBan, Act::kWarn}) act(moderator, given, {reply});
  const Staff own = as_staff(seat(Role::kModerator, "", author));
  BOOST_TEST(act(own, Act::kBan, {reply}, {"shorter", 1, true}) == "own_ban");
  for (const Act undo : {Act::kUnban, Act::kUnwarn}) {
    BOOST_TEST(act(own, undo, {reply}) == "own_ban");
    BOOST_TEST(act(moderator, undo, {reply}) == "accepted");
  }
  BOOST_TEST(posting() == "accepted");
}

BOOST_AUTO_TEST_CASE(granted_appeal_frees_one_whom_an_earlier_release_banned_twice) {
  const sanctions::Offence offence{board().id, key(reply), "rude"};
  for (int time = 0; time < 2; ++time) {
    write([&](Tx& tx) {
      sanctions::add(context, tx, author, offence, {sanctions::Kind::kBan, false, "twice"});
    });
  }
  const SanctionId id = bans().at(1).id;
  actions::appeal(context, sanctions::appeal_pass(context, id), "sorry");
  BOOST_TEST(!has_unread_answer());
  actions::lift_ban(context, moderator, id, "Fair enough");
  BOOST_TEST((bans().empty() && posting() == "accepted" && has_unread_answer()));
  const auto own = actions::read_own_sanctions(context, member(author).account);
  BOOST_TEST((own.size() == 1 && own.at(0).appeal_granted && own.at(0).answer == "Fair enough"));
  BOOST_TEST(!has_unread_answer());
  BOOST_TEST(refusal_of([&] { actions::deny_appeal(context, moderator, id); }) == "no_such_ban");
  Tx tx(connection);
  BOOST_TEST(!sanctions::has_any_ban(context, tx, author));
}

BOOST_AUTO_TEST_CASE(duplicate_leads_only_to_a_thread_that_all_its_readers_may_read) {
  add_board("lounge", {.access = Access::kMembers});
  const std::string inside = post(author, "lounge");
  const std::string other = post(author, "b");
  const auto lock = [&](const std::string& ref, const std::string& original) {
    return run(ref, {.act = Act::kLockDuplicate, .original = original});
  };
  for (const char* wrong : {"lounge/1", "missing/1", "b/9", "b/1"})
    BOOST_TEST(lock(thread, wrong) == "no_such_original", wrong);
  BOOST_TEST(lock(thread, " 2 ") == "accepted");
  BOOST_TEST(original_of(thread) == other);
  BOOST_TEST(refusal_of([&] { post(author, "b/1"); }) == "thread_locked");
  BOOST_TEST(lock(other, "b/1") == "original_is_duplicate");
  run(thread, {.act = Act::kUnlock});
  BOOST_TEST(original_of(thread) == "");

  BOOST_TEST(lock(inside, "https://board.example/b/2#p1") == "accepted");
  actions::change_board(context, kOperator, BoardName::parse("b"),
                        {.title = "b", .access = Access::kDomains, .domains = {"acme.example"}});
  BOOST_TEST(original_of(inside) == "");
}

BOOST_AUTO_TEST_CASE(reason_for_a_deletion_is_for_that_posts_author_while_it_is_deleted) {
  const AccountId other = join();
  post(other, "b/1");
  const std::string opened = post(author, "b");
  post(other, "b/2");
  run(opened, {.act = Act::kDelete, .ban = {" Off  topic "}});
  BOOST_TEST(reason_seen_by(author) == "Off topic");
  BOOST_TEST(reason_seen_by(other) == "");
  run(opened, {.act = Act::kRestore});
  BOOST_TEST(reason_seen_by(author) == "");
}

BOOST_AUTO_TEST_CASE(block_is_lifted_from_its_post_or_from_the_list_once_that_is_gone) {
  const std::string pictured = post(author, "b", {}, {"grey.png"});
  run(pictured, {.act = Act::kBlockFile});
  write([](Tx& tx) {  // As 0.1.0 stored it.
    tx.exec("UPDATE blocked_files SET file = '', blocked_at = NULL, post_id = NULL");
  });
  BOOST_TEST(posting({"grey.png"}) == "file_blocked");
  run(pictured, {.act = Act::kUnblockFile});
  BOOST_TEST(posting({"grey.png"}) == "accepted");

  run(pictured, {.act = Act::kBlockFile});
  run(pictured, {.act = Act::kPurge});
  const auto lift = [&](const Staff& by) {
    const std::string file = value("SELECT min(file) FROM blocked_files");
    return refusal_of([&] { actions::lift_block(context, by, file); });
  };
  BOOST_TEST(lift(moderator) == "not_blocked");
  BOOST_TEST(lift(as_staff(seat(Role::kAdmin))) == "accepted");
  BOOST_TEST(posting({"grey.png"}) == "accepted");
}

BOOST_AUTO_TEST_SUITE_END()
