#include <boost/test/unit_test.hpp>

#include "lib/boards/publish.h"
#include "lib/boards/reading.h"
#include "lib/boards/refresh.h"
#include "lib/boards/removal.h"
#include "lib/boards/settings.h"
#include "tests/test_site.h"

using namespace breakroom;
using boards::Access;
using boards::Board;

namespace {

struct Boards : TestSite {
  Boards() {
    write([](Tx& tx) {
      tx.exec(
          "INSERT INTO accounts (id, login_hash, password_hash, recovery_hash, epoch) VALUES (1, "
          "'', '', '', 1)");
    });
  }

  Board add(const std::string& name, boards::Settings settings = {}) {
    settings.title = name;
    Board board;
    write([&](Tx& tx) {
      board = boards::require_board(tx, boards::add_board(tx, BoardName::parse(name), settings));
    });
    return board;
  }

  static PostKey post_in(Tx& tx, const Board& board, std::optional<int> thread,
                         const std::string& source = "text") {
    return boards::publish(tx, board, thread, {.source = source}, {1});
  }

  PostKey post(const Board& board, std::optional<int> thread = {},
               const std::string& source = "text") {
    PostKey key;
    write([&](Tx& tx) { key = post_in(tx, board, thread, source); });
    return key;
  }

  boards::BoardPage page(const Board& board) {
    Tx tx(connection, Tx::Mode::kSnapshot);
    return boards::read_board_page(tx, board, 1);
  }

  std::int64_t stamp(const Board& board, int thread) {
    Tx tx(connection);
    return boards::thread_modified(tx, board, thread);
  }

  // Each post's number and backlinks, as "1: b/1/2 b/2/1; 2:".
  static std::string backlinks_of(const std::vector<boards::Post>& posts) {
    std::string text;
    for (const boards::Post& post : posts) {
      text += (text.empty() ? "" : "; ") + std::to_string(post.key.post) + ":";
      for (const boards::Backlink& link : post.replies)
        text += " " + PostRef{BoardName::parse(link.board), link.thread, link.post}.str();
    }
    return text;
  }

  std::string backlinks_in(const Board& board, boards::Sight sight = boards::Sight::kReader) {
    Tx tx(connection, Tx::Mode::kSnapshot);
    return backlinks_of(boards::find_thread(tx, board, 1, sight).value().posts);
  }

  void hide(const PostKey& key, const std::string& reason) {
    write([&](Tx& tx) { boards::set_hidden(tx, key, reason); });
  }

  int refresh() { return boards::refresh_changed_boards(connection); }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(no_reader_ever_sees_more_threads_than_the_cap, Boards) {
  const Board board = add("b", {.max_threads = 5});
  std::vector<int> seen(50);
  race(50, [&](Connection& own, int index) {
    {
      Tx tx(own);
      post_in(tx, board, std::nullopt);
      tx.commit();
    }
    seen[index] = Tx(own).one("SELECT count(*) FROM threads").integer(0);
  });
  BOOST_TEST(*std::max_element(seen.begin(), seen.end()) == 5);
  BOOST_TEST(value("SELECT array_agg(id ORDER BY id) FROM threads") == "{46,47,48,49,50}");
}

BOOST_FIXTURE_TEST_CASE(only_changed_boards_are_refreshed, Boards) {
  const Board busy = add("busy");
  add("idle");
  BOOST_TEST(refresh() == 0);
  post(busy);
  BOOST_TEST(page(busy).threads.empty());
  BOOST_TEST(refresh() == 1);
  BOOST_TEST(page(busy).threads.size() == 1);
  BOOST_TEST(refresh() == 0);
}

BOOST_FIXTURE_TEST_CASE(thread_has_no_stamp_until_its_change_is_seen_and_then_a_later_one, Boards) {
  const Board board = add("b");
  post(board);
  std::int64_t last = 0;
  for (int round = 0; round < 5; ++round) {
    BOOST_TEST(stamp(board, 1) == 0);
    refresh();
    BOOST_TEST(stamp(board, 1) > last);
    last = stamp(board, 1);
    post(board, 1);
  }
}

BOOST_FIXTURE_TEST_CASE(slow_transaction_is_seen_by_the_refresh_after_its_commit, Boards) {
  const Board board = add("b");
  post(board);
  post(board);
  Connection other(config.database.connection, Connection::Use::kServing);
  Tx slow(other);
  post_in(slow, board, 1);
  for (int round = 0; round < 3; ++round) {
    post(board, 2);
    BOOST_TEST(refresh() == 1);
  }
  const std::int64_t before = page(board).modified;
  slow.commit();
  BOOST_TEST(refresh() == 1);
  BOOST_TEST(page(board).modified > before);
  BOOST_TEST(page(board).threads.at(1).posts.size() == 2);
}

BOOST_FIXTURE_TEST_CASE(deleted_reply_leaves_the_preview_before_the_refresh_and_takes_its_stamp,
                        Boards) {
  const Board board = add("b");
  post(board);
  const PostKey reply = post(board, 1);
  refresh();
  hide(reply, "deleted");
  BOOST_TEST(page(board).threads.at(0).posts.size() == 1);
  BOOST_TEST(page(board).modified == 0);
}

BOOST_FIXTURE_TEST_CASE(backlink_shows_only_where_every_reader_may_read_its_post, Boards) {
  const std::vector<Board> all = {
      add("open"), add("lounge", {.access = Access::kMembers}),
      add("both", {.access = Access::kDomains, .domains = {"a.example", "b.example"}}),
      add("a", {.access = Access::kDomains, .domains = {"a.example"}})};
  for (const Board& board : all) post(board);
  refresh();
  const std::int64_t before = stamp(all[0], 1);
  for (const Board& board : all)
    post(board, std::nullopt, board.name == "open" ? "text" : ">>/open/1#1");
  refresh();
  BOOST_TEST(stamp(all[0], 1) == before, "a hidden backlink must not move the stamp");

  for (const Board& from : all)
    post(from, std::nullopt, ">>/open/1#1 >>/lounge/1#1 >>/both/1#1 >>/a/1#1");
  for (std::size_t index = 0; index < all.size(); ++index) {
    Tx tx(connection);
    const auto posts = boards::read_posts(tx, {{all[index].id, 1, 1}, {all[index].id, 3, 1}},
                                          boards::Sight::kReader);
    BOOST_TEST_REQUIRE(posts.at(0).replies.size() == 1);
    BOOST_TEST(posts[0].replies[0].board == all[index].name);
    for (std::size_t target = 0; target < all.size(); ++target) {
      BOOST_TEST((posts.at(1).html.find("href=\"/" + all[target].name + "/") !=
                  std::string::npos) == (target <= index));
    }
  }
}

BOOST_FIXTURE_TEST_CASE(backlinks_come_by_board_thread_and_post_whatever_their_age, Boards) {
  const Board older = add("older");
  const Board board = add("b");
  post(board);
  post(board, 1);
  post(board, std::nullopt, ">>1#2 >>1#1");
  post(board, 1, ">>2 >>1");
  post(older, std::nullopt, ">>/b/1#1");
  post(board, 1, ">>1");
  const std::string expected = "1: older/1/1 b/1/3 b/1/4 b/2/1; 2: b/1/3 b/2/1; 3:; 4:";
  BOOST_TEST(backlinks_in(board) == expected);
  refresh();
  BOOST_TEST(backlinks_of(page(board).threads.at(0).posts) == expected);
}

BOOST_FIXTURE_TEST_CASE(hidden_post_has_no_backlink_in_its_own_thread_or_another, Boards) {
  const Board board = add("b");
  const PostKey opener = post(board);
  const PostKey near = post(board, 1, ">>1");
  post(board, 1, ">>1");
  const PostKey far_opener = post(board);
  const PostKey far = post(board, 2, ">>1#1");
  const std::string all = "1: b/1/2 b/1/3 b/2/2; 2:; 3:";
  for (const auto& [key, expected] : {std::pair{near, "1: b/1/3 b/2/2; 3:"},
                                      {far, "1: b/1/2 b/1/3; 2:; 3:"},
                                      {far_opener, "1: b/1/2 b/1/3; 2:; 3:"}}) {
    for (const char* reason : {"reported", "deleted"}) {
      hide(key, reason);
      BOOST_TEST(backlinks_in(board) == expected);
      hide(key, "");
      BOOST_TEST(backlinks_in(board) == all);
    }
  }
  hide(opener, "deleted");
  BOOST_TEST(backlinks_in(board, boards::Sight::kStaff) == "1: b/2/2; 2:; 3:");
}

BOOST_FIXTURE_TEST_CASE(post_that_is_asked_for_twice_is_read_once, Boards) {
  const Board board = add("b");
  const PostKey opener = post(board);
  const PostKey reply = post(board, 1, ">>1");
  Tx tx(connection);
  BOOST_TEST(backlinks_of(boards::read_posts(tx, {reply, opener, reply, opener},
                                             boards::Sight::kStaff)) == "2:; 1: b/1/2");
}
