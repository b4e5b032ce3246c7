// The archive, moving a thread, and renaming or removing a board.
#include <boost/test/unit_test.hpp>
#include <regex>

#include "lib/app/account/erasure.h"
#include "lib/app/consent.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/editing.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/posting/voting.h"
#include "lib/app/reading/news.h"
#include "lib/app/search/search.h"
#include "tests/community.h"

namespace {

struct TwoBoards : Community {
  TwoBoards() { add_board("m", {.access = Access::kMembers}); }

  void limit(const std::string& name, int threads, int days, const Entries& yes = {}) {
    boards::Settings settings = board(name).settings;
    settings.max_threads = threads;
    settings.archive_days = days;
    change_board(name, settings, yes);
  }

  // Pushes b/1 off its board.
  void archive(int days = 365) {
    limit("b", 1, days);
    post(other, "b");
  }

  void pass_days(int days) {
    clock.advance(Days(days));
    actions::run_housekeeping(context);
  }

  // The new address, or the refusal's code.
  std::string move(const std::string& ref, const std::string& to, const Staff& by = kOperator,
                   Entries yes = {}) {
    yes.insert(yes.end(), {{"post", ref}, {"board", to}});
    const std::string outcome = attempt(by, acts::kMove, yes);
    return outcome == "accepted" ? last_outcome.post.value().str() : outcome;
  }

  std::string rename(const std::string& name, const std::string& to) {
    return attempt(kOperator, acts::kRenameBoard, {{"board", name}, {"name", to}});
  }

  std::string remove(const std::string& name) {
    return attempt(kOperator, acts::kRemoveBoard, {{"board", name}});
  }

  // Answers yes, and returns the losses that the question named. A second question would throw.
  static std::string asks(const std::function<void(const Entries&)>& action) {
    std::string losses;
    try {
      action({{"ask", "1"}});
    } catch (const NeedsConsent& asked) {
      const std::string all = asked.question.losses.str();
      const std::regex phrase(R"(ask\.(\w+?)(?=ask\.|\n|$))");
      for (std::sregex_iterator loss(all.begin(), all.end(), phrase), end; loss != end; ++loss)
        losses += loss->str(1) + ";";
      action({{"agreed", asked.question.id()}});
    }
    return losses;
  }

  std::string asks_before(const acts::Act& what, const std::string& ref) {
    return asks([&](Entries yes) {
      yes.emplace_back("post", ref);
      perform(kOperator, what, yes);
    });
  }

  std::string vote(AccountId by, const std::string& name, const actions::VoteRequest& choice) {
    return refusal_of(
        [&] { actions::vote(context, member(by), PostRef::parse(name + "/1"), choice); });
  }

  int agree(AccountId by, const std::string& name) {
    return actions::agree(context, member(by), PostRef::parse(name + "/1/2")).count;
  }

  std::string edit(const std::string& ref, const std::string& text) {
    return refusal_of([&] {
      actions::edit_post(context, member(author), {.post = PostRef::parse(ref), .text = text});
    });
  }

  void report(const std::string& ref) {
    actions::report_post(context, member(other), PostRef::parse(ref), {reports::Reason::kSpam, ""});
  }

  std::string found_on(const std::string& name) {
    const search::Request request{.typed = "salary", .scope = {{board(name).id}}};
    ReadTx tx(context);
    std::string found;
    for (const search::Match& match : search::find(tx, request).posts)
      found += match.post.path() + (match.is_archived ? "*" : "");
    return found;
  }

  bool links(const std::string& ref, const std::string& path) {
    return read(ref).value().html.find("href=\"" + path + "\"") != std::string::npos;
  }

  std::string count(const std::string& rows) { return value("SELECT count(*) FROM " + rows); }

  AccountId author = join();
  AccountId other = join();
  std::string thread = post(other, "b", {.poll = "Yes\nNo"});
  std::string reply = post(author, "b/1", {.text = ">>1 my salary"});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(archive_and_moves, TwoBoards)

BOOST_AUTO_TEST_CASE(archived_thread_is_read_and_found_but_takes_nothing_new) {
  post(author, "b/1", {.delay = actions::Delay::kHour});
  archive();
  BOOST_TEST(links(post(other, "b/2", {.text = ">>1#2"}), "/b/1#p2"));
  BOOST_TEST(found_on("b") == "/b/1#p2*");
  BOOST_TEST(count("shown_threads") == "1");
  for (const std::string& refusal :
       {refusal_of([&] { post(author, "b/1"); }), refusal_of([&] { agree(other, "b"); }),
        vote(author, "b", {"1"}), edit(reply, "new"), act(kOperator, acts::kPin, {thread})}) {
    BOOST_TEST(refusal == "thread_archived");
  }
  clock.advance(Hours(2));
  actions::publish_due_posts(context);
  BOOST_TEST(pending_states().contains("thread_archived"));

  const reading::Follower follower{member(author).as_reader(), key_of(author), {board()}};
  ReadTx tx(context);
  BOOST_TEST(reading::read_news(tx, follower).threads.size() == 1);
}

BOOST_AUTO_TEST_CASE(takedown_deletion_and_expiry_of_links_work_in_the_archive) {
  const std::string regretted = post(author, "b/1");
  archive();
  actions::delete_own_post(context, member(author), PostRef::parse(regretted));
  BOOST_TEST(!shows(regretted));
  actions::request_takedown(context, PostRef::parse(reply), "That is me");
  BOOST_TEST(count("reports") == "1");
  BOOST_TEST(act(kOperator, acts::kDelete, {thread}) == "accepted");
  BOOST_TEST(found_on("b") == "");
  BOOST_TEST(asks_before(acts::kRestore, thread) == "");
  BOOST_TEST(count("shown_threads WHERE number = 2") == "1");
  pass_days(91);
  BOOST_TEST(shows(reply));
  BOOST_TEST(act(kOperator, acts::kWarn, {reply}) == "no_author");
}

BOOST_AUTO_TEST_CASE(archive_erases_a_thread_on_time_unless_it_is_kept) {
  act(kOperator, acts::kPreserve, {thread});
  archive(0);
  post(other, "b");
  BOOST_TEST(!shows("b/2/1"));
  limit("b", 1, 10);
  post(other, "b");
  pass_days(10);
  BOOST_TEST(shows("b/3/1"));
  pass_days(1);
  BOOST_TEST(!shows("b/3/1"));
  BOOST_TEST(shows(reply));
  BOOST_TEST(asks_before(acts::kStopPreserving, thread) == "expire;");
  limit("m", 1, 5);
  BOOST_TEST(move(thread, "m") == "move_would_expire");
  pass_days(0);
  BOOST_TEST(!shows(reply));
}

BOOST_AUTO_TEST_CASE(one_question_names_all_losses_and_is_asked_anew_if_they_change) {
  act(kOperator, acts::kDelete, {thread});
  archive(0);
  std::string first_id;
  try {
    perform(kOperator, acts::kRestore, {{"post", thread}, {"ask", "1"}});
  } catch (const NeedsConsent& asked) {
    first_id = asked.question.id();
  }
  BOOST_TEST((!shows(thread) && shows("b/2/1")));
  post(other, "b");
  BOOST_CHECK_THROW(perform(kOperator, acts::kRestore, {{"post", thread}, {"agreed", first_id}}),
                    NeedsConsent);
  BOOST_TEST(asks_before(acts::kRestore, thread) == "prune;");
  BOOST_TEST((shows(thread) && !shows("b/3/1")));

  limit("m", 1, 365);
  post(other, "m");
  BOOST_TEST(asks([&](auto yes) { move(thread, "m", kOperator, yes); }) == "final_move;prune;");
  BOOST_TEST(asks([&](auto yes) { limit("m", 1, 30, yes); }) == "");
  BOOST_TEST(asks([&](auto yes) { limit("m", 1, 0, yes); }) == "expire;");
}

BOOST_AUTO_TEST_CASE(move_shows_a_thread_to_nobody_new_and_names_no_employer) {
  add_board("open");
  for (const char* name : {"acme", "acme2", "acme3"})
    add_board(name, {.access = Access::kDomains, .domains = {"acme.example"}});
  add_board("both", {.access = Access::kDomains, .domains = {"acme.example", "beta.example"}});
  seat(Role::kModerator, "acme3");
  const AccountId colleague = join("ann@acme.example");
  for (const char* name : {"m", "acme", "both"}) post(colleague, name);
  BOOST_TEST(move("m/1", "b") == "move_to_outsiders");
  BOOST_TEST(move("acme/1", "m") == "move_to_outsiders");
  BOOST_TEST(move("acme/1", "both") == "move_to_outsiders");
  BOOST_TEST(move("acme/1", "acme3") == "move_to_other_staff");
  for (const char* ref : {"b/1", "m/1", "both/1"})
    BOOST_TEST(move(ref, "acme") == "move_shows_employer");
  BOOST_TEST(move(thread, "open", as_staff(seat(Role::kModerator, "b"))) == "not_found");
  BOOST_TEST(move("acme/1", "acme2") == "acme2/1/1");
  BOOST_TEST(asks([&](auto yes) { move(thread, "open", kOperator, yes); }) == "");
  BOOST_TEST(move("open/1", "m") == "m/2/1");
}

BOOST_AUTO_TEST_CASE(moved_thread_keeps_its_votes_authors_and_waiting_posts) {
  add_filter("suspect", "hold");
  vote(author, "b", {"1"});
  agree(other, "b");
  const std::string pictured = post(author, "b/1", {}, {"grey.png"});
  const std::string file = read(pictured).value().files.at(0).file_name();
  post(author, "b/1", {.text = ">>1#2 later", .delay = actions::Delay::kHour}, {"one-pixel.png"});
  edit(reply, "suspect salary");
  BOOST_TEST(move(thread, "m") == "m/1/1");

  BOOST_TEST(vote(author, "m", {"2"}) == "already_voted");
  BOOST_TEST(agree(other, "m") == 1);
  BOOST_TEST(found_on("b") + found_on("m") == "/m/1#p2");
  BOOST_TEST(std::filesystem::exists(media.path() / "boards/m" / file));
  BOOST_TEST(std::filesystem::is_empty(media.path() / "boards/b"));
  const auto waiting =
      query(context, posts::count_awaiting_review, std::vector{BoardId(1), BoardId(2)});
  BOOST_CHECK((waiting == std::map<BoardId, std::int64_t>{{BoardId(2), 1}}));
  const PendingId held(std::stoll(value("SELECT id FROM pending_posts WHERE held")));
  approve_held(held);
  BOOST_TEST(last_outcome.said.str() == "receipt.edit_published\nm/1/2");
  pass_days(1);
  actions::publish_due_posts(context);
  BOOST_TEST(links("m/1/4", "/m/1#p2"));
  BOOST_TEST(count("files WHERE board_id = 2 AND thread_id = first_thread_id(1, 1)") == "2");
  actions::delete_own_post(context, member(author), PostRef::parse("m/1/3"));
  BOOST_TEST(!std::filesystem::exists(media.path() / "boards/m" / file));
}

BOOST_AUTO_TEST_CASE(moved_thread_keeps_its_pay_poll_and_poster_ids) {
  for (const char* name : {"ids", "ids2"}) add_board(name, {.poster_ids = true});
  const std::string id = read(post(author, "ids", {.poll_number = "Pay"})).value().poster_id;
  vote(other, "ids", {.number = "90k"});
  move("ids/1", "ids2");
  BOOST_TEST(vote(other, "ids2", {.number = "90k"}) == "already_voted");
  BOOST_TEST(vote(author, "ids2", {.number = "95k"}) == "accepted");
  BOOST_TEST(read(post(author, "ids2/1", {.as_opener = true})).value().poster_id == id);
}

BOOST_AUTO_TEST_CASE(waiting_reply_gets_a_poster_id_only_if_its_author_was_told) {
  add_board("ids", {.poster_ids = true});
  post(author, "b/1", {.delay = actions::Delay::kHour});
  move(thread, "ids");
  clock.advance(Hours(1));
  actions::publish_due_posts(context);
  post(author, "ids/1", {.delay = actions::Delay::kHour});
  clock.advance(Hours(1));
  actions::publish_due_posts(context);
  BOOST_TEST(read("ids/1/3").value().poster_id.empty());
  BOOST_TEST(!read("ids/1/4").value().poster_id.empty());
}

BOOST_AUTO_TEST_CASE(move_to_a_shorter_archive_asks_first) {
  add_board("c");
  limit("c", 9, 0);
  BOOST_TEST(asks([&](auto yes) { move(thread, "c", kOperator, yes); }) == "shorter_archive;");
  BOOST_TEST(asks([&](auto yes) { move("c/1", "b", kOperator, yes); }) == "");
}

BOOST_AUTO_TEST_CASE(quotes_and_duplicates_follow_a_thread_as_far_as_their_readers_may) {
  add_board("c");
  post(other, "c");
  const std::string outside = post(other, "b", {.text = ">>1#2"});
  post(other, "b/1", {.text = ">>2#1 and >>1#2"});
  const auto original = [&] {
    const ThreadId duplicate = id_of(outside).thread;
    ReadTx tx(context);
    return posts::original_of(tx, duplicate);
  };
  move(thread, "c");
  rename("c", "d");
  perform(kOperator, acts::kLockDuplicate, {{"post", outside}, {"original", "b/1"}});
  BOOST_TEST(original().value().ref().str() == "d/2/1");
  BOOST_TEST((links(outside, "/d/2#p2") && links("d/2/2", "/d/2#p1")));
  BOOST_TEST((links("d/2/3", "/b/2#p1") && links("d/2/3", "/d/2#p2")));
  BOOST_TEST(read("d/2/2").value().reply_count == 2);
  BOOST_TEST(read(outside).value().reply_count == 1);

  move("d/2", "m");
  BOOST_TEST(read(outside).value().html.find("href") == std::string::npos);
  BOOST_TEST(read(outside).value().reply_count == 0);
  BOOST_TEST(!original());
  BOOST_TEST(!links(post(other, "b", {.text = ">>1#2"}), "/m/1#p2"));
  BOOST_TEST(links(post(other, "m", {.text = ">>/b/1#2"}), "/m/1#p2"));
  BOOST_TEST(links("m/1/3", "/b/2#p1"));
}

BOOST_AUTO_TEST_CASE(what_staff_did_to_a_post_follows_it_but_for_a_ban_from_its_old_board) {
  const std::string pictured = post(author, "b/1", {}, {"grey.png"});
  act(kOperator, acts::kBlockFile, {pictured});
  report(reply);
  const acts::Outcome kept = perform(kOperator, acts::kKeep, {{"post", reply}});
  act(kOperator, acts::kWarn, {reply});
  const acts::Outcome warned = last_outcome;
  act(kOperator, acts::kBan, {reply});
  move(thread, "m");

  BOOST_TEST(edit("m/1/2", "new") == "edit_moderated");
  BOOST_TEST(undo(kOperator, kept) == "accepted");
  report("m/1/2");
  BOOST_TEST(count("reports") == "1");
  act(kOperator, acts::kUnblockFile, {"m/1/3"});
  BOOST_TEST(count("blocked_files") == "0");
  BOOST_TEST(undo(kOperator, warned) == "accepted");
  for (int twice = 0; twice < 2; ++twice) act(kOperator, acts::kBan, {"m/1/2"});
  BOOST_TEST(count("sanctions") == "2");
  BOOST_TEST(refusal_of([&] { post(author, "m"); }) == "banned_here");
  actions::delete_own_post(context, member(author), PostRef::parse("m/1/2"));
  for (const auto& ban : sanctions_of(author)) BOOST_TEST(ban.source == "");
}

BOOST_AUTO_TEST_CASE(name_is_taken_while_old_addresses_lead_anywhere) {
  const auto add = [&](const char* name) { return refusal_of([&] { add_board(name); }); };
  BOOST_TEST(rename("b", "m") == "board_exists");
  BOOST_TEST(rename("b", "c") == "accepted");
  BOOST_TEST(add("b") == "board_name_taken");
  BOOST_TEST(rename("m", "b") == "board_name_taken");
  BOOST_TEST(rename("c", "b") == "accepted");
  BOOST_TEST(remove("b") == "board_not_empty");
  act(kOperator, acts::kBan, {reply});
  seat(Role::kModerator, "b");
  move(thread, "m");
  BOOST_TEST(remove("b") == "accepted");
  BOOST_TEST(count("sanctions") + count("seats") == "00");
  BOOST_TEST(add("c") == "board_name_taken");
  BOOST_TEST(links(post(other, "m", {.text = ">>/c/1#2"}), "/m/1#p2"));

  add_board("typo");
  rename("typo", "spare");
  BOOST_TEST(remove("spare") == "accepted");
  BOOST_TEST(add("typo") + add("spare") == "acceptedaccepted");
  BOOST_TEST(!std::filesystem::is_symlink(media.path() / "boards/spare"));
  actions::run_housekeeping(context);
}

BOOST_AUTO_TEST_SUITE_END()
