// The reply that shows under a thread's first post.
#include "lib/app/posting/pinning.h"

#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/posting/editing.h"
#include "lib/app/posting/pending.h"
#include "lib/app/reading/news.h"
#include "lib/moderation/staff/log.h"
#include "tests/community.h"

namespace {

struct PinningSite : Community {
  PinningSite() {
    post(opener, "b");
    for (int count = 0; count < 3; ++count) post(other, "b/1");
  }

  std::string pin(AccountId by, const std::string& reply, bool pins = true,
                  const Consent& consent = {}) {
    return refusal_of([&] {
      actions::pin_reply(context, member(by), {PostRef::parse(reply), pins, consent});
    });
  }

  int pinned(int thread = 1) {
    const auto header =
        query(context, reading::find_thread, board(), ThreadNumber(thread), Include::kShown);
    return header.value().pinned_number.value_or(PostNumber(0)).value();
  }

  int news_for(AccountId who, const Numbers& marked) {
    reading::Follower follower{member(who).as_reader(), key_of(who), {board()}};
    follower.read.marked = marked;
    return query(context, reading::read_news, follower)
        .threads.at(0)
        .new_pin.value_or(PostNumber(0))
        .value();
  }

  Numbers now() { return query(context, reading::serials_so_far); }

  const AccountId opener = join();
  const AccountId other = join();
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pinning, PinningSite)

BOOST_AUTO_TEST_CASE(only_the_opener_pins_one_reply_and_replaces_it_later) {
  BOOST_TEST(pin(other, "b/1/2") == "only_opener_pins");
  BOOST_TEST(pin(opener, "b/1/1") == "not_a_reply");
  BOOST_TEST(pin(opener, "b/1/9") == "no_such_post");
  BOOST_TEST((pin(opener, "b/1/2") == "accepted" && pinned() == 2));
  clock.advance(Days(3));
  BOOST_TEST((pin(opener, "b/1/4") == "accepted" && pinned() == 4));
  BOOST_TEST((pin(opener, "b/1/2", false) == "accepted" && pinned() == 4), "from a stale page");
  BOOST_TEST((pin(opener, "b/1/4", false) == "accepted" && pinned() == 0));
  act(kOperator, acts::kLock, {"b/1"});
  BOOST_TEST(pin(opener, "b/1/2") == "thread_locked");
}

BOOST_AUTO_TEST_CASE(moderators_choice_stands_until_it_is_undone_or_released) {
  pin(opener, "b/1/2");
  act(kOperator, acts::kPinReply, {"b/1/3"});
  BOOST_TEST(pin(opener, "b/1/2") == "pin_stands");
  BOOST_TEST(pin(opener, "b/1/3", false) == "pin_stands");
  BOOST_TEST((undo(kOperator, last_outcome) == "accepted" && pinned() == 2));
  BOOST_TEST(pin(opener, "b/1/4") == "accepted");
  act(kOperator, acts::kUnpinReply, {"b/1/4"});
  BOOST_TEST((pin(opener, "b/1/4") == "pin_stands" && pinned() == 0));
  act(kOperator, acts::kReleasePin, {"b/1"});
  BOOST_TEST(pin(opener, "b/1/4") == "accepted");
  BOOST_TEST(act(kOperator, acts::kPinReply, {"b/1/2", "b/1/3"}) == "not_a_reply");
  for (const auto& entry : query(context, staff::read_board_log, board().id, 1).rows)
    BOOST_TEST(entry.act == "add_board", "the board's log would say who pinned");
}

BOOST_AUTO_TEST_CASE(reply_that_a_moderator_has_pinned_cannot_be_rewritten) {
  const auto edit = [&](const char* text) {
    return refusal_of([&] {
      actions::edit_post(context, member(other), {PostRef::parse("b/1/2"), std::nullopt, text});
    });
  };
  pin(opener, "b/1/2");
  BOOST_TEST((edit("A typo mended") == "accepted" && pinned() == 2));
  act(kOperator, acts::kPinReply, {"b/1/2"});
  BOOST_TEST(edit("Something else") == "edit_moderated");
}

BOOST_AUTO_TEST_CASE(pin_goes_and_comes_back_with_its_reply) {
  act(kOperator, acts::kPinReply, {"b/1/3"});
  act(kOperator, acts::kDelete, {"b/1/3"});
  BOOST_TEST(pinned() == 0);
  act(kOperator, acts::kRestore, {"b/1/3"});
  BOOST_TEST(pinned() == 3);
  actions::delete_own_post(context, member(other), PostRef::parse("b/1/3"));
  BOOST_TEST(pinned() == 0);
  BOOST_TEST(pin(opener, "b/1/2") == "accepted");
}

BOOST_AUTO_TEST_CASE(change_is_news_once_to_each_follower_but_its_sender) {
  const Numbers before = now();
  pin(opener, "b/1/2");
  BOOST_TEST((news_for(other, before) == 2 && news_for(opener, before) == 0));
  const Numbers read_up_to = now();
  pin(opener, "b/1/2");
  BOOST_TEST(news_for(other, read_up_to) == 0);
  const AccountId late = join();
  post(late, "b/1");
  BOOST_TEST(news_for(late, before) == 2);
  act(kOperator, acts::kPinReply, {"b/1/3"});
  for (const AccountId follower : {opener, other, late})
    BOOST_TEST(news_for(follower, read_up_to) == 3);
}

BOOST_AUTO_TEST_CASE(opener_of_a_delayed_thread_is_asked_first) {
  const Consent none = Consent::of_anyone({});
  BOOST_TEST(pin(opener, "b/1/2", true, none) == "accepted");
  post(opener, "b", {.delay = actions::Delay::kHour});
  clock.advance(Hours(2));
  actions::publish_due_posts(context);
  post(other, "b/2");
  try {
    pin(opener, "b/2/2", true, none);
    BOOST_FAIL("it was not asked");
  } catch (const NeedsConsent& asked) {
    BOOST_TEST(pinned(2) == 0);
    pin(opener, "b/2/2", true, Consent::of_anyone(Entries{{"agreed", asked.question.id()}}));
  }
  BOOST_TEST(pinned(2) == 2);
}

BOOST_AUTO_TEST_SUITE_END()
