#include <boost/test/unit_test.hpp>
#include <random>
#include <set>

#include "lib/app/reading/news.h"
#include "tests/community.h"

namespace {

struct DailyReader : Community {
  void see(int thread, std::int64_t first, std::int64_t last) {
    const PostRef ref = PostRef::parse("b/" + std::to_string(thread));
    query(context, reading::add_seen, follower,
          std::vector{std::pair(ref, reading::Seen{Numbers(Run(first, last))})});
    follower.read = reading::unpack(reading::pack(follower.read));
  }

  Numbers page_of_news() { return query(context, reading::read_news, follower).serials; }
  void mark(const Numbers& serials) { query(context, reading::add_mark, follower, serials); }

  // As "1:2-4 3:1 ".
  std::string unread() {
    std::map<int, std::string> by_thread;
    for (const auto& thread : query(context, reading::read_unread_on, follower, board().id))
      by_thread[thread.address.thread.value()] = to_runs(thread.unread);
    std::string text;
    for (const auto& [thread, runs] : by_thread) text += std::to_string(thread) + ":" + runs + " ";
    return text;
  }

  PostRef say(AccountId who, const std::string& where, bool sage = false) {
    return PostRef::parse(
        post(who, where, {.text = "post " + std::to_string(++said), .sage = sage}));
  }

  const AccountId me = join();
  const AccountId other = join();
  reading::Follower follower{member(me).as_reader(), key_of(me), {board()}};
  int said = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(unread_posts, DailyReader)

BOOST_AUTO_TEST_CASE(they_follow_a_plain_model_through_any_day) {
  std::minstd_rand random(46);
  std::vector<int> lasts;
  std::set<std::pair<int, int>> expected;
  std::set<std::pair<int, int>> on_old_page;
  std::set<std::pair<int, int>> deleted;
  Numbers old_page;
  for (int step = 0; step < 300; ++step) {
    const int thread = 1 + static_cast<int>(random() % std::max<std::size_t>(lasts.size(), 1));
    const auto choice = lasts.empty() ? 0 : random() % 24;
    const int some = lasts.empty() ? 1 : 1 + static_cast<int>(random() % lasts[thread - 1]);
    if (choice < 14) {
      const bool is_mine = random() % 4 == 0;
      const PostRef made =
          say(is_mine ? me : other, choice == 0 ? "b" : "b/" + std::to_string(thread), choice > 9);
      lasts.resize(std::max<std::size_t>(lasts.size(), made.thread.value()));
      lasts[made.thread.value() - 1] = made.post.value();
      if (!is_mine) expected.emplace(made.thread.value(), made.post.value());
    } else if (choice < 20) {
      const int last = std::min(some + 2, lasts[thread - 1]);
      see(thread, some, last);
      for (int number = some; number <= last; ++number) expected.erase({thread, number});
    } else if (choice < 22 && some > 1 && deleted.emplace(thread, some).second) {
      act(kOperator, acts::kDelete, {"b/" + std::to_string(thread) + "/" + std::to_string(some)});
      expected.erase({thread, some});
    } else if (choice == 22) {
      old_page = page_of_news();
      on_old_page = expected;
    } else if (choice == 23) {
      mark(old_page);
      for (const auto& one : on_old_page) expected.erase(one);
    }
    std::map<int, Numbers> by_thread;
    for (const auto& [in, number] : expected) by_thread[in].add(number);
    std::string text;
    for (const auto& [in, numbers] : by_thread)
      text += std::to_string(in) + ":" + to_runs(numbers) + " ";
    BOOST_TEST_REQUIRE(unread() == text, "step " << step << ": " << unread() << "is not " << text);
  }
}

BOOST_AUTO_TEST_CASE(a_mark_from_before_a_restore_hides_no_later_post) {
  say(other, "b");
  mark(Numbers(Run(0, 1000)));
  say(other, "b/1");
  BOOST_TEST(unread() == "1:2 ");
}

BOOST_AUTO_TEST_CASE(a_full_cookie_forgets_the_oldest_threads_but_not_the_members_own) {
  say(me, "b");
  say(other, "b/1");
  for (int thread = 1; thread <= 600; ++thread) see(thread, 1, 2);
  BOOST_TEST(reading::pack(follower.read).size() <= reading::kMostPackedBytes);
  BOOST_TEST(follower.read.threads.size() > 230U);
  BOOST_TEST(unread() == "");
  BOOST_TEST(follower.read.threads.back().first.value() % 4096 == 600);
}

BOOST_AUTO_TEST_CASE(a_board_that_the_member_may_not_read_leaves_no_trace) {
  say(other, "b");
  follower.boards.clear();
  see(1, 1, 1);
  BOOST_TEST(follower.read.threads.empty());
  BOOST_TEST(unread() == "");
}

BOOST_AUTO_TEST_SUITE_END()
