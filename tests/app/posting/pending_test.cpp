#include "lib/app/posting/pending.h"

#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/posting/reporting.h"
#include "tests/community.h"

namespace {

constexpr auto kHour = actions::Delay::kHour;

struct Pending : Community {
  Pending() { add_filter("suspect", "hold"); }

  // What has become of the one post that waited, an hour later.
  std::string outcome() {
    clock.advance(Hours(1));
    if (actions::publish_due_posts(context) > 0) return "published";
    const auto states = pending_states();
    return states.empty() ? "gone" : *states.begin();
  }

  PendingId held_id() {
    return PendingId(std::stoll(value("SELECT id FROM pending_posts WHERE held")));
  }

  std::string approve(PendingId id) {
    new_log();
    return refusal_of([&] { approve_held(id); });
  }

  AccountId author = join();
  std::string thread = post(author, "b");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pending, Pending)

BOOST_AUTO_TEST_CASE(delayed_post_goes_out_when_due_with_its_file_and_that_time) {
  BOOST_TEST(post(author, "b/1", {.delay = kHour}, {"grey.png"}) == "pending");
  BOOST_TEST(actions::publish_due_posts(context) == 0);
  BOOST_TEST(outcome() == "published");
  const reading::Post published = read("b/1/2").value();
  BOOST_TEST(
      exists(media::Store(config.paths.media).served("b") / published.files.at(0).file_name()));
  BOOST_TEST(value("SELECT max(created_at) - min(created_at) >= '1 hour' FROM posts") == "t");
}

BOOST_AUTO_TEST_CASE(delayed_staff_post_is_held_once_the_seat_is_lost) {
  seat(Role::kModerator, "", author);
  post(author, "b/1", {.as_staff = true, .delay = kHour});
  seat(std::nullopt, "", author);
  BOOST_TEST(outcome() == "held");
}

BOOST_AUTO_TEST_CASE(delayed_post_meets_a_newer_filter_that_refuses) {
  post(author, "b", {.text = "fine", .poll = "vile\nnice", .delay = kHour});
  add_filter("vile", "refuse");
  BOOST_TEST(outcome() == "filtered");
  BOOST_TEST(value("SELECT source FROM pending_posts") == "fine");
}

BOOST_AUTO_TEST_CASE(delayed_post_meets_a_newer_filter_that_holds_and_is_held_only_once) {
  post(author, "b/1", {.text = "odd", .delay = kHour});
  add_filter("odd", "hold");
  BOOST_TEST(outcome() == "held");
  BOOST_TEST(approve(held_id()) == "accepted");
  BOOST_TEST(read("b/1/2").value().html == "odd");
  BOOST_TEST(new_log() == "approve");
}

BOOST_AUTO_TEST_CASE(delayed_post_fails_after_a_ban) {
  post(author, "b/1", {.delay = kHour});
  act(kOperator, acts::kBan, {thread});
  BOOST_TEST(outcome() == "rejected");
}

BOOST_AUTO_TEST_CASE(delayed_post_outlasts_a_warning_a_lifted_ban_and_its_account) {
  post(author, "b/1", {.delay = kHour});
  for (const acts::Act* what : {&acts::kWarn, &acts::kBan, &acts::kUnban})
    BOOST_TEST(act(kOperator, *what, {thread}) == "accepted");
  actions::delete_account(context, member(author), kPassword, false);
  BOOST_TEST(outcome() == "published");
}

BOOST_AUTO_TEST_CASE(ban_stops_a_waiting_post_of_the_next_day_and_nobody_elses) {
  clock.advance(Days(1));
  post(author, "b/1", {.delay = kHour});
  post(join(), "b/1", {.text = "other", .delay = kHour});
  act(kOperator, acts::kBan, {thread});
  BOOST_TEST(outcome() == "published");
  BOOST_TEST((pending_states() == std::multiset<std::string>{"rejected"}));
  BOOST_TEST(read("b/1/2").value().html == "other");
}

BOOST_AUTO_TEST_CASE(waiting_posts_share_their_authors_poster_id) {
  change_board("b", {.title = "b", .poster_ids = true});
  const AccountId other = join();
  post(other, "b/1", {.delay = kHour});
  post(other, "b/1", {.delay = kHour});
  const std::string at_once = read(post(other, "b/1")).value().poster_id;
  const std::string authors = read(post(author, "b/1")).value().poster_id;
  outcome();
  for (const char* ref : {"b/1/4", "b/1/5"}) BOOST_TEST(read(ref).value().poster_id == at_once);
  BOOST_TEST((!at_once.empty() && at_once != authors));
}

BOOST_AUTO_TEST_CASE(delayed_post_is_not_tied_to_an_opening_post_whose_link_is_erased) {
  post(author, "b/1", {.as_opener = true, .delay = kHour});
  actions::unlink_own_post(context, member(author), PostRef::parse(thread));
  BOOST_TEST(outcome() == "not_the_opener");
}

BOOST_AUTO_TEST_CASE(delayed_post_waits_out_a_read_only_board_and_a_hidden_thread) {
  post(author, "b/1", {.delay = kHour});
  perform(kOperator, acts::kRestrictBoard, {{"board", "b"}, {"read_only", "1"}});
  BOOST_TEST(outcome() == "waiting");
  perform(kOperator, acts::kRestrictBoard, {{"board", "b"}});
  config.moderation.reports_to_hide = 1;
  actions::report_post(context, member(author), PostRef::parse(thread), {reports::Reason::kSpam});
  BOOST_TEST(outcome() == "waiting");
  act(kOperator, acts::kKeep, {thread});
  BOOST_TEST(outcome() == "published");
}

BOOST_AUTO_TEST_CASE(blocked_picture_goes_out_with_no_post_that_waits) {
  const std::string shown = post(author, "b/1", {}, {"cmyk.jpg"});
  const files::Path served_copy =
      media::Store(config.paths.media).served("b") / read(shown).value().files.at(0).file_name();
  post(author, "b/1", {.delay = kHour}, {"grey.png", "cmyk.jpg"});
  post(author, "b/1", {.delay = kHour}, {served_copy});
  post(author, "b/1", {.text = "suspect"}, {"cmyk.jpg"});
  // As the release before left them.
  post(author, "b/1", {.text = "older", .delay = kHour}, {"cmyk.jpg"});
  value("UPDATE pending_posts SET upload_hashes = '{}' WHERE source = 'older' RETURNING 1");
  act(kOperator, acts::kBlockFile, {shown});

  outcome();
  BOOST_TEST(pending_states().count("has_blocked_file") == 3);
  BOOST_TEST(approve(held_id()) == "has_blocked_file");
  BOOST_TEST(new_log() == "");
  BOOST_TEST(!shows("b/1/3"));
}

BOOST_AUTO_TEST_CASE(moderator_is_told_why_a_held_post_cannot_go_out_and_it_stays_held) {
  post(author, "b/1", {.text = "suspect"});
  const PendingId id = held_id();
  for (const auto& [obstacle, opposite, code] :
       {std::tuple{acts::kLock, acts::kUnlock, "thread_locked"},
        {acts::kDelete, acts::kRestore, "thread_gone"}}) {
    act(kOperator, obstacle, {thread});
    BOOST_TEST(approve(id) == code);
    BOOST_TEST(new_log() == "");
    act(kOperator, opposite, {thread});
  }
  BOOST_TEST(approve(id) == "accepted");
  BOOST_TEST(shows("b/1/2"));
  BOOST_TEST(approve(id) == "no_longer_pending");
}

BOOST_AUTO_TEST_CASE(held_post_of_a_banned_author_looks_withdrawn_to_the_moderator) {
  post(author, "b/1", {.text = "suspect"});
  const PendingId withdrawn = held_id();
  actions::withdraw_pending_post(context, member(author), withdrawn);
  post(author, "b/1", {.text = "suspect too"});
  act(kOperator, acts::kBan, {thread});
  BOOST_TEST(approve(held_id()) == approve(withdrawn));
  BOOST_TEST(outcome() == "rejected");
  BOOST_TEST(!shows("b/1/2"));
}

BOOST_AUTO_TEST_CASE(held_post_is_its_authors_alone_until_it_is_due) {
  post(author, "b/1", {.text = "suspect", .delay = kHour});
  const PendingId id = held_id();
  BOOST_TEST(approve(id) == "no_longer_pending");
  BOOST_TEST(refusal_of([&] { actions::withdraw_pending_post(context, member(join()), id); }) ==
             "no_longer_pending");
  BOOST_TEST(outcome() == "held");
  BOOST_TEST(approve(id) == "accepted");
}

BOOST_AUTO_TEST_SUITE_END()
