#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/forum/posts/changes.h"
#include "lib/site/freshness/refresh.h"
#include "tests/community.h"

namespace {

struct Backlinks : Community {
  std::string say(const std::string& place, const std::string& text = "") {
    clock.advance(Hours(1));  // Or the same text would count as the same form.
    return post(author, place, {.text = text});
  }

  // Each post's number and backlinks, as "1: b/1/2 b/2/1; 2:".
  static std::string backlinks_of(const std::vector<reading::Post>& posts) {
    std::string text;
    for (const reading::Post& post : posts) {
      text += (text.empty() ? "" : "; ") + post.id.number.str() + ":";
      for (const reading::Backlink& link : post.replies)
        text += " " + link.address.ref(link.post).str();
    }
    return text;
  }

  std::string in_first_thread(Include include = Include::kShown) {
    const Board read = board();
    ReadTx tx(context);
    const auto thread = reading::find_thread(tx, read, ThreadNumber(1), include).value();
    return backlinks_of(
        reading::read_thread(tx, thread, reading::split_thread(tx, thread.id).at(0), include)
            .posts);
  }

  void set_state(const std::string& ref, PostState state) {
    const PostId post = id_of(ref);
    write([&](WriteTx& tx) { posts::set_state(tx, LockedPost::lock(tx, post).value(), state); });
  }

  AccountId author = join("ann@a.example");
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(backlink_shows_only_where_every_reader_may_read_its_post, Backlinks) {
  add_board("lounge", {.access = Access::kMembers});
  add_board("both", {.access = Access::kDomains, .domains = {"a.example", "b.example"}});
  add_board("a", {.access = Access::kDomains, .domains = {"a.example"}});
  const std::vector<std::string> all = {"b", "lounge", "both", "a"};
  for (const std::string& name : all) say(name);
  for (const std::string& name : all) say(name, ">>/b/1#1 >>/lounge/1#1 >>/both/1#1 >>/a/1#1");
  for (std::size_t index = 0; index < all.size(); ++index) {
    BOOST_TEST(backlinks_of({read(all[index] + "/1").value()}) == "1: " + all[index] + "/2/1");
    const std::string html = read(all[index] + "/2").value().html;
    for (std::size_t target = 0; target < all.size(); ++target)
      BOOST_TEST((html.find("href=\"/" + all[target] + "/") != std::string::npos) ==
                 (target <= index));
  }
}

BOOST_FIXTURE_TEST_CASE(quote_links_to_no_post_that_a_boards_moderator_may_not_read, Backlinks) {
  for (const char* name : {"one", "two"})
    add_board(name, {.access = Access::kDomains, .domains = {"a.example"}});
  say("one");
  const auto links = [&] { return read(say("two", ">>/one/1#1")).value().html.starts_with("<a"); };
  BOOST_TEST(links());
  const AccountId outsider = seat(Role::kModerator, "two");
  BOOST_TEST(!links());
  seat(Role::kModerator, "one", outsider);
  BOOST_TEST(links());
}

BOOST_FIXTURE_TEST_CASE(closed_site_links_no_public_board_to_a_members_one, Backlinks) {
  add_board("lounge", {.access = Access::kMembers});
  say("lounge");
  perform(kOperator, acts::kSwitchSite, {{"closed", "1"}});
  BOOST_TEST(read(say("b", ">>/lounge/1#1")).value().html.find("<a") == std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(backlinks_come_by_board_thread_and_post_whatever_their_age, Backlinks) {
  add_board("newer");
  say("b");
  say("b/1");
  say("newer", ">>/b/1#1");
  say("b", ">>1#2 >>1#1");
  say("b/1", ">>2 >>1");
  say("b/1", ">>1");
  const std::string expected = "1: b/1/3 b/1/4 b/2/1 newer/1/1; 2: b/1/3 b/2/1; 3:; 4:";
  BOOST_TEST(in_first_thread() == expected);
  freshness::refresh_changed_boards(context);
  const Board read = board();
  ReadTx tx(context);
  BOOST_TEST(backlinks_of(reading::read_board_page(tx, read, 1).threads.at(0).posts) == expected);
}

BOOST_FIXTURE_TEST_CASE(hidden_post_has_no_backlink_in_its_own_thread_or_another, Backlinks) {
  const std::string opener = say("b");
  const std::string near = say("b/1", ">>1");
  say("b/1", ">>1");
  const std::string far_opener = say("b");
  const std::string far = say("b/2", ">>1#1");
  const std::string all = "1: b/1/2 b/1/3 b/2/2; 2:; 3:";
  for (const auto& [ref, expected] : {std::pair{near, "1: b/1/3 b/2/2; 3:"},
                                      {far, "1: b/1/2 b/1/3; 2:; 3:"},
                                      {far_opener, "1: b/1/2 b/1/3; 2:; 3:"}}) {
    for (const PostState state : {PostState::kReported, PostState::kDeleted}) {
      set_state(ref, state);
      BOOST_TEST(in_first_thread() == expected);
      set_state(ref, PostState::kShown);
      BOOST_TEST(in_first_thread() == all);
    }
  }
  set_state(opener, PostState::kDeleted);
  BOOST_TEST(in_first_thread(Include::kHiddenToo) == "1: b/2/2; 2:; 3:");
}

BOOST_FIXTURE_TEST_CASE(post_that_is_asked_for_twice_is_read_once, Backlinks) {
  const PostId opener = id_of(say("b"));
  const PostId reply = id_of(say("b/1", ">>1"));
  ReadTx tx(context);
  BOOST_TEST(backlinks_of(reading::read_posts(tx, {reply, opener, reply, opener},
                                              Include::kHiddenToo)) == "2:; 1: b/1/2");
}

BOOST_FIXTURE_TEST_CASE(backlinks_follow_a_plain_model_through_hiding_and_purging, Backlinks) {
  std::minstd_rand random(30);
  const std::string opener = say("b");
  say("b");
  std::map<std::pair<int, int>, bool> shows;  // Each quoting post, by its thread and number.
  for (int step = 0; step < 400; ++step) {
    if (shows.empty() || random() % 3 > 0) {
      const PostRef made = PostRef::parse(say(random() % 4 > 0 ? "b/1" : "b/2", ">>1#1"));
      shows[{made.thread.value(), made.post.value()}] = true;
    } else {
      const auto some = std::next(shows.begin(), static_cast<int>(random() % shows.size()));
      const std::string ref =
          "b/" + std::to_string(some->first.first) + "/" + std::to_string(some->first.second);
      if (random() % 3 > 0) {
        some->second = !some->second;
        set_state(ref, some->second ? PostState::kShown : PostState::kDeleted);
      } else {
        const PostId id = id_of(ref);
        write([&](WriteTx& tx) { posts::purge(tx, LockedPost::lock(tx, id).value()); });
        shows.erase(some);
      }
    }
    std::vector<std::pair<int, int>> expected;
    for (const auto& [quoting, is_shown] : shows) {
      if (is_shown) expected.push_back(quoting);
    }
    const reading::Post found = read(opener).value();
    BOOST_REQUIRE(found.reply_count == std::ssize(expected));
    if (std::ssize(expected) > reading::kBacklinksOnPages)
      expected.erase(expected.begin(), expected.end() - reading::kBacklinksOnPages);
    std::vector<std::pair<int, int>> listed;
    listed.reserve(found.replies.size());
    for (const reading::Backlink& link : found.replies)
      listed.emplace_back(link.address.thread.value(), link.post.value());
    BOOST_REQUIRE(listed == expected);
  }
  act(kOperator, acts::kDelete, {say("b/2", ">>2#1")});
  BOOST_TEST(value("SELECT count(*) FROM backlink_sets WHERE members = 0") == "0");
}
