#include <boost/test/unit_test.hpp>

#include "lib/app/posting/voting.h"
#include "tests/community.h"

namespace {

struct Posting : Community {
  // The seconds that the refusal tells the author to wait, or 0 if the post is taken.
  std::int64_t wait_for(const std::string& place) {
    try {
      post(author, place);
    } catch (const Refusal& refusal) {
      for (const auto& [name, number] : refusal.args()) {
        if (name == "wait") return std::get<std::int64_t>(number);
      }
      throw;
    }
    return 0;
  }

  void slow_to(int seconds) {
    perform(kOperator, acts::kRestrictBoard,
            {{"board", "b"}, {"slow_seconds", std::to_string(seconds)}});
  }

  std::string refusal(AccountId by, const std::string& place, const actions::PostRequest& request) {
    return refusal_of([&] { post(by, place, request); });
  }

  AccountId author = join();
  std::string thread = post(join(), "b");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(posting, Posting)

BOOST_AUTO_TEST_CASE(new_slow_mode_applies_to_a_wait_that_has_begun) {
  config.limits.enabled = true;
  slow_to(3600);
  post(author, "b/1");
  BOOST_TEST(wait_for("b/1") > 3500);
  slow_to(500);
  BOOST_TEST(wait_for("b/1") > 400);
  BOOST_TEST(wait_for("b/1") <= 500);
  clock.advance(Seconds(500));
  BOOST_TEST(wait_for("b/1") == 0);
  slow_to(3600);
  BOOST_TEST(wait_for("b/1") > 3500);
}

BOOST_AUTO_TEST_CASE(shorter_limit_in_the_config_applies_to_a_wait_that_has_begun) {
  config.limits = {.thread_seconds = 3600};
  post(author, "b");
  config.limits.thread_seconds = 100;
  BOOST_TEST(wait_for("b") <= 100);
  clock.advance(Seconds(100));
  BOOST_TEST(wait_for("b") == 0);
}

BOOST_AUTO_TEST_CASE(same_form_is_one_post_for_ten_minutes) {
  BOOST_TEST(post(author, "b/1", {.text = "+1"}) == "b/1/2");
  clock.advance(Minutes(9));
  BOOST_TEST(post(author, "b/1", {.text = "+1"}) == "b/1/2");
  BOOST_TEST(post(join(), "b/1", {.text = "+1"}) == "b/1/3");
  clock.advance(Minutes(2));
  BOOST_TEST(post(author, "b/1", {.text = "+1"}) == "b/1/4");
}

BOOST_AUTO_TEST_CASE(only_a_boards_own_staff_post_with_the_mark_and_pass_a_lock) {
  add_board("other");
  act(kOperator, acts::kLock, {thread});
  BOOST_TEST(refusal(author, "b/1", {}) == "thread_locked");
  BOOST_TEST(refusal(author, "b/1", {.as_staff = true}) == "staff_only");
  BOOST_TEST(refusal(seat(Role::kModerator, "other"), "b/1", {.as_staff = true}) == "staff_only");
  const AccountId moderator = seat(Role::kModerator, "b");
  BOOST_TEST(read(post(moderator, "b/1", {.as_staff = true})).value().by_staff);
  config.moderation.require_totp = true;
  BOOST_TEST(refusal(moderator, "b/1", {.as_staff = true}) == "totp_required");
}

BOOST_AUTO_TEST_CASE(company_board_takes_posts_from_its_proven_members_until_the_proof_lapses) {
  add_board("acme", {.access = Access::kDomains, .domains = {"acme.example"}});
  const AccountId colleague = join("ann@acme.example");
  BOOST_TEST(refusal(author, "acme", {}) == "not_found");
  BOOST_TEST(refusal(join("rob@rival.example"), "acme", {}) == "not_found");
  clock.advance(Days(364));
  BOOST_TEST(refusal(colleague, "acme", {}) == "accepted");
  clock.advance(Days(1));
  BOOST_TEST(refusal(colleague, "acme", {}) == "not_found");
}

BOOST_AUTO_TEST_CASE(marks_must_be_true) {
  config.accounts.badge_members = 2;
  const AccountId colleague = join("ann@acme.example");
  BOOST_TEST(refusal(author, "b/1", {.as_opener = true}) == "not_the_opener");
  BOOST_TEST(refusal(author, "b/1", {.badge = true}) == "no_company");
  BOOST_TEST(refusal(colleague, "b/1", {.badge = true}) == "company_too_small");
  join("bob@acme.example");
  BOOST_TEST(read(post(colleague, "b/1", {.badge = true})).value().badge == "acme.example");
}

BOOST_AUTO_TEST_CASE(refused_post_takes_no_number_and_no_allowance) {
  add_board("small", {.post_limit = 1});
  post(join(), "small");
  config.limits.enabled = true;
  BOOST_TEST(refusal(author, "small/1", {}) == "thread_full");
  BOOST_TEST(refusal(author, "b/2", {}) == "thread_gone");
  BOOST_TEST(post(author, "b/1") == "b/1/2");
  BOOST_TEST(value("SELECT sum(last_post) FROM threads") == "3");
}

BOOST_AUTO_TEST_CASE(pruned_thread_takes_its_files_off_the_disk_at_once) {
  post(author, "b/1", {}, {"grey.png"});
  const files::Path served = media::Store(config.paths.media).served("b");
  BOOST_TEST(!std::filesystem::is_empty(served));
  post(author, "b");
  change_board("b", {.title = "b", .max_threads = 1, .archive_days = 0});
  BOOST_TEST(std::filesystem::is_empty(served));
}

BOOST_AUTO_TEST_CASE(no_reader_ever_sees_more_threads_than_the_cap) {
  add_board("capped", {.max_threads = 5, .archive_days = 0});
  const Board capped = board("capped");
  const Member poster = member(author);
  std::vector<int> seen(50);
  race(50, [&](Connection& own, int index) {
    std::vector<media::Upload> none;
    actions::submit_post({config, keys, own, clock}, poster, BoardName::parse("capped"),
                         {.text = std::to_string(index)}, none);
    seen[index] = Tx(own)
                      .one("SELECT count(*) FROM threads WHERE board_id = $1", {capped.id})
                      .integer("count");
  });
  BOOST_TEST(*std::max_element(seen.begin(), seen.end()) == 5);
  BOOST_TEST(value("SELECT array_agg(number ORDER BY number) FROM threads WHERE board_id = 2") ==
             "{46,47,48,49,50}");
}

BOOST_AUTO_TEST_CASE(each_older_account_votes_once_while_the_thread_is_open) {
  const AccountId late = join();
  post(author, "b", {.poll = "yes\nno"});
  const auto vote = [&](AccountId voter, const char* option) {
    return refusal_of(
        [&] { actions::vote(context, member(voter), PostRef::parse("b/2"), {option}); });
  };
  BOOST_TEST(vote(author, "3") == "field_not_a_number");
  BOOST_TEST(vote(author, "2") == "accepted");
  BOOST_TEST(vote(author, "1") == "already_voted");
  BOOST_TEST(vote(join(), "1") == "newer_than_poll");
  act(kOperator, acts::kLock, {"b/2"});
  BOOST_TEST(vote(late, "1") == "thread_locked");
  BOOST_TEST(value("SELECT votes FROM polls") == "{0,1}");
}

BOOST_AUTO_TEST_SUITE_END()
