#include <boost/test/unit_test.hpp>

#include "lib/app/posting/publishing.h"
#include "lib/site/freshness/directory.h"
#include "lib/site/freshness/refresh.h"
#include "tests/community.h"

namespace {

struct Stamps : Community {
  reading::ListPage<reading::Thread> page() {
    const Board read = board();
    ReadTx tx(context);
    return reading::read_board_page(tx, read, 1);
  }

  freshness::Stamp stamp() {
    return query(context, freshness::thread_stamp, board().id, ThreadNumber(1));
  }

  int refresh() { return freshness::refresh_changed_boards(context); }

  AccountId author = join();
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(only_changed_boards_are_refreshed, Stamps) {
  add_board("idle");
  BOOST_TEST(refresh() == 0);
  post(author, "b");
  BOOST_TEST(page().threads.empty());
  BOOST_TEST(refresh() == 1);
  BOOST_TEST(page().threads.size() == 1);
  BOOST_TEST(refresh() == 0);
}

BOOST_FIXTURE_TEST_CASE(thread_has_no_stamp_until_its_change_is_seen_and_then_a_later_one, Stamps) {
  post(author, "b");
  std::int64_t last = 0;
  for (int round = 0; round < 5; ++round) {
    BOOST_TEST(!stamp());
    refresh();
    BOOST_TEST(stamp().value() > last);
    last = stamp().value();
    post(author, "b/1");
  }
}

BOOST_FIXTURE_TEST_CASE(thread_erased_during_its_first_refresh_has_a_new_version, Stamps) {
  post(author, "b");
  const auto version = [&] {
    return query(context, freshness::version_of, board().id, ThreadNumber(1));
  };
  const std::string before = version();
  // This erases it after the refresher has taken the changes, and before it stamps their threads.
  write([](WriteTx& tx) {
    tx.script(R"(CREATE FUNCTION erase() RETURNS trigger LANGUAGE plpgsql
                   AS 'BEGIN DELETE FROM threads; RETURN NULL; END';
                 CREATE TRIGGER erase AFTER UPDATE ON board_stamps EXECUTE FUNCTION erase())");
  });
  BOOST_TEST(refresh() == 1);
  BOOST_TEST(value("SELECT count(*) FROM threads") == "0");
  BOOST_TEST(version() != before);
}

BOOST_FIXTURE_TEST_CASE(slow_transaction_is_seen_by_the_refresh_after_its_commit, Stamps) {
  post(author, "b");
  post(author, "b");
  Connection other(config.database.connection, Connection::Use::kServing);
  const Context elsewhere{config, keys, other, clock};
  WriteTx slow(elsewhere);
  const HeldPlace place(slow, PostRef::parse("b/1"));
  actions::publish(slow, place, {place.board.id, place.post.thread, {.source = "late"}}, {});
  for (int round = 0; round < 3; ++round) {
    post(author, "b/2");
    BOOST_TEST(refresh() == 1);
  }
  const std::int64_t before = page().modified.value();
  slow.commit();
  BOOST_TEST(refresh() == 1);
  BOOST_TEST(page().modified.value() > before);
  BOOST_TEST(page().threads.at(1).posts.size() == 2);
}

BOOST_FIXTURE_TEST_CASE(deleted_reply_leaves_the_preview_before_the_refresh_and_takes_its_stamp,
                        Stamps) {
  post(author, "b");
  const std::string reply = post(author, "b/1");
  refresh();
  act(kOperator, acts::kDelete, {reply});
  BOOST_TEST(page().threads.at(0).posts.size() == 1);
  BOOST_TEST(!page().modified);
}

BOOST_FIXTURE_TEST_CASE(backlink_that_does_not_show_leaves_the_stamp_alone, Stamps) {
  add_board("lounge", {.access = Access::kMembers});
  post(author, "b");
  refresh();
  const std::int64_t before = stamp().value();
  post(author, "lounge", {.text = ">>/b/1#1"});
  refresh();
  BOOST_TEST(stamp().value() == before);
}

BOOST_FIXTURE_TEST_CASE(snapshot_of_an_older_release_is_not_trusted, Stamps) {
  BOOST_TEST(!freshness::Directory::parse(
      R"({"closed": false, "release": "", "pages_since": 0, "busy_threads": [], "boards": []})"));
  ReadTx tx(context);
  BOOST_TEST(freshness::Directory::load(tx).find("b")->audience.is_public);
}
