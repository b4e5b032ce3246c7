// Taking an act back, by its Undo or by its opposite.
#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/reading/own_posts.h"
#include "tests/community.h"

namespace {

struct Undo : Community {
  std::string run(const std::string& ref, const acts::Act& what, Entries fields = {}) {
    fields.emplace_back("post", ref);
    return attempt(moderator, what, fields);
  }

  void report(AccountId by, const std::string& note) {
    actions::report_post(context, member(by), PostRef::parse(reply),
                         {reports::Reason::kSpam, note});
  }

  std::string open_notes() {
    return value(
        "SELECT coalesce(string_agg(note, ' ' ORDER BY id), '') FROM reports WHERE closed_at IS "
        "NULL");
  }

  std::string posting(const std::vector<std::string>& files = {}) {
    return refusal_of([&] { post(author, "b", {}, files); });
  }

  std::string original_of(const std::string& ref) {
    const ThreadId duplicate = id_of(ref).thread;
    ReadTx tx(context);
    const auto original = posts::original_of(tx, duplicate);
    return original ? original->ref().str() : "";
  }

  std::string reason_seen_by(AccountId account) {
    return query(context, reading::read_own_posts, key_of(account), 1, 0).at(0).deletion_reason;
  }

  Staff moderator = as_staff(seat(Role::kModerator));
  AccountId author = join();
  std::vector<AccountId> early{join(), join()};  // Only a member older than a post can hide it.
  std::string thread = post(author, "b");
  std::string reply = post(author, "b/1");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(undo_of_acts, Undo)

BOOST_AUTO_TEST_CASE(undone_decision_brings_the_case_back_as_it_was) {
  config.moderation.reports_to_hide = 2;
  report(early[0], "one");
  report(early[1], "two");
  for (const acts::Act& decision : {acts::kDelete, acts::kKeep}) {
    run(reply, decision);
    const acts::Outcome first = last_outcome;
    run(reply, decision);
    BOOST_TEST(last_outcome.inverse == "");
    BOOST_TEST(open_notes() == "");
    actions::run_housekeeping(context);
    BOOST_TEST(undo(moderator, first) == "accepted");
    BOOST_TEST(open_notes() == "one two");
    BOOST_TEST(value("SELECT hidden FROM posts WHERE number = 2") == "reported");
  }
  BOOST_TEST(run(reply, acts::kKeepAndMute) == "accepted", "their reporters are known");
}

BOOST_AUTO_TEST_CASE(closed_report_outlasts_its_reporter_and_goes_after_an_hour) {
  const AccountId leaver = join();
  report(leaver, "one");
  report(join(), "two");
  run(reply, acts::kKeep);
  actions::delete_account(context, member(leaver), kPassword, false);
  BOOST_TEST(
      value("SELECT string_agg(note, ' ' ORDER BY id) FROM reports WHERE closed_at IS NOT NULL") ==
      "one two");
  clock.advance(Minutes(62));
  actions::run_housekeeping(context);
  BOOST_TEST(value("SELECT count(*) FROM reports") == "0");
}

BOOST_AUTO_TEST_CASE(nobody_changes_or_takes_back_a_sanction_of_their_own) {
  act(moderator, acts::kBan, {reply});
  const acts::Outcome ban = last_outcome;
  act(moderator, acts::kWarn, {reply});
  const acts::Outcome warning = last_outcome;
  const Staff own = as_staff(seat(Role::kModerator, "", author));
  BOOST_TEST(act(own, acts::kBan, {reply}, {"wider", std::nullopt, true}) == "own_ban");
  BOOST_TEST(act(own, acts::kUnban, {reply}) == "own_ban");
  for (const acts::Outcome& given : {ban, warning}) BOOST_TEST(undo(own, given) == "own_ban");
  BOOST_TEST(act(moderator, acts::kUnban, {reply}) == "accepted");
  BOOST_TEST(undo(moderator, warning) == "accepted");
  BOOST_TEST(posting() == "accepted");
}

BOOST_AUTO_TEST_CASE(duplicate_leads_only_to_a_thread_that_all_its_readers_may_read) {
  add_board("lounge", {.access = Access::kMembers});
  const std::string inside = post(author, "lounge");
  const std::string other = post(author, "b");
  const auto lock = [&](const std::string& ref, const std::string& original) {
    return run(ref, acts::kLockDuplicate, {{"original", original}});
  };
  for (const char* wrong : {"lounge/1", "missing/1", "b/9", "b/1"})
    BOOST_TEST(lock(thread, wrong) == "no_such_original", wrong);
  BOOST_TEST(lock(thread, " 2 ") == "accepted");
  BOOST_TEST(original_of(thread) == other);
  BOOST_TEST(refusal_of([&] { post(author, "b/1"); }) == "thread_locked");
  BOOST_TEST(lock(other, "b/1") == "original_is_duplicate");
  run(thread, acts::kUnlock);
  BOOST_TEST(original_of(thread) == "");

  BOOST_TEST(lock(inside, "https://board.example/b/2#p1") == "accepted");
  change_board("b", {.title = "b", .access = Access::kDomains, .domains = {"acme.example"}});
  BOOST_TEST(original_of(inside) == "");
}

BOOST_AUTO_TEST_CASE(reason_for_a_deletion_is_for_that_posts_author_while_it_is_deleted) {
  const AccountId other = join();
  post(other, "b/1");
  const std::string opened = post(author, "b");
  post(other, "b/2");
  run(opened, acts::kDelete, {{"reason", " Off  topic "}});
  BOOST_TEST(reason_seen_by(author) == "Off topic");
  BOOST_TEST(reason_seen_by(other) == "");
  run(opened, acts::kRestore);
  BOOST_TEST(reason_seen_by(author) == "");
}

BOOST_AUTO_TEST_CASE(block_is_lifted_from_its_post_or_from_the_list_once_that_is_gone) {
  const std::string pictured = post(author, "b", {}, {"grey.png"});
  run(pictured, acts::kBlockFile);

  BOOST_TEST(posting({"grey.png"}) == "file_blocked");
  run(pictured, acts::kUnblockFile);
  BOOST_TEST(posting({"grey.png"}) == "accepted");

  run(pictured, acts::kBlockFile);
  run(pictured, acts::kPurge);
  const auto lift = [&](const Staff& by) {
    const std::string file = value("SELECT min(file) FROM blocked_files");
    return attempt(by, acts::kLiftBlock, {{"file", file}});
  };
  BOOST_TEST(lift(moderator) == "not_blocked");
  BOOST_TEST(lift(as_staff(seat(Role::kAdmin))) == "accepted");
  BOOST_TEST(posting({"grey.png"}) == "accepted");
}

BOOST_AUTO_TEST_CASE(undo_is_refused_once_another_has_changed_the_same_thing) {
  act(moderator, acts::kBan, {reply}, {"day", 1});
  const acts::Outcome first = last_outcome;
  act(kOperator, acts::kBan, {reply}, {"for good"});
  const acts::Outcome second = last_outcome;
  BOOST_TEST(undo(moderator, first) == "changed_meanwhile");
  BOOST_TEST(value("SELECT reason FROM sanctions") == "for good");
  BOOST_TEST(undo(kOperator, second) == "accepted");
  BOOST_TEST(value("SELECT reason FROM sanctions") == "day");
}

BOOST_AUTO_TEST_CASE(second_report_reopens_the_first_and_adds_to_its_note) {
  report(early[0], "one");
  run(reply, acts::kKeep);
  const acts::Outcome kept = last_outcome;
  report(early[0], "two");
  BOOST_TEST(undo(moderator, kept) == "accepted");
  BOOST_TEST(open_notes() == "one\n\ntwo");
  BOOST_TEST(value("SELECT count(*) FROM reports") == "1");
}

BOOST_AUTO_TEST_SUITE_END()
