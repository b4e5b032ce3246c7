#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "tests/community.h"

namespace {

const std::array kAuthorActs{acts::kWarn, acts::kBan, acts::kDeleteAndBan, acts::kClearAuthor};

struct AuthorAttempts : Community {
  AuthorAttempts() {
    actions::unlink_own_post(context, member(author), PostRef::parse(unlinked));
    new_log();
  }

  AccountId author = join();
  std::string linked = post(author, "b");
  std::string unlinked = post(author, "b/1");
  Staff moderator = as_staff(seat(Role::kModerator, "b"));
  Staff admin = as_staff(seat(Role::kAdmin));
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(author_attempts, AuthorAttempts)

BOOST_AUTO_TEST_CASE(faulty_request_gets_one_answer_whether_or_not_the_post_is_linked) {
  for (const acts::Act& what : kAuthorActs) {
    for (const BanForm& request : {BanForm{" "}, {"a reason", 0}, {"a reason", 1, true}}) {
      if (what.name == acts::kWarn.name && request.days) continue;
      const std::string answer = act(moderator, what, {linked}, request);
      BOOST_TEST(answer != "accepted");
      BOOST_TEST(act(moderator, what, {unlinked}, request) == answer);
    }
  }
  BOOST_TEST(new_log() == "");
}

BOOST_AUTO_TEST_CASE(attempt_that_finds_no_author_is_logged_and_does_nothing_else) {
  for (const acts::Act& what : kAuthorActs) {
    BOOST_TEST(act(admin, what, {linked, unlinked}) == "no_author");
    BOOST_TEST(value("SELECT count(post_number) FROM moderation_log") == "0");
    BOOST_TEST(new_log() == "miss_author");
  }
  BOOST_TEST(value("SELECT count(*) FROM sanctions") == "0");
  BOOST_TEST(shows(linked));
}

BOOST_AUTO_TEST_CASE(ten_misses_end_the_hours_attempts_on_any_post) {
  config.limits.enabled = true;
  for (int miss = 0; miss < 10; ++miss)
    BOOST_TEST(act(moderator, acts::kWarn, {unlinked}) == "no_author");
  for (const std::string& ref : {linked, unlinked})
    BOOST_TEST(act(moderator, acts::kWarn, {ref}) == "too_many_author_acts");
  BOOST_TEST(act(moderator, acts::kDelete, {unlinked}) == "accepted");
  clock.advance(Hours(1));
  BOOST_TEST(act(moderator, acts::kWarn, {linked}) == "accepted");
}

BOOST_AUTO_TEST_SUITE_END()
