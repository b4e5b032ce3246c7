// What a thread's move keeps, and what meets it on its way.
#include "tests/web/web_site.h"

#include "lib/app/posting/pending.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(moving, WebSite)

// Runs `work` while a move of /b/1 to /c/ has changed its rows, and has yet to commit.
void during_move(WebSite& site, const std::function<void()>& work) {
  site.overlap(
      "moderation_log",
      [&] {
        site.act("move", {{"post", "b/1"}, {"board", "c"}});
      },
      work);
}

std::vector<std::string> entry_ids(Browser& browser, const std::string& feed) {
  const auto ids = browser.get(feed).between("<id>", "</id>");
  BOOST_REQUIRE(ids.size() > 1);
  return {ids.begin() + 1, ids.end()};
}

BOOST_AUTO_TEST_CASE(a_reply_that_is_resent_after_the_move_is_posted_once) {
  const Form with_value = reader.get("/b/1/reply?to=1").form({"#write"}).type("text", "third");
  const Entries without_value{{"text", "fourth"}};
  reader.submit(with_value);
  reader.post("/b/1", without_value);
  ann.submit(move_form(ann, "b/1", "c"));
  BOOST_TEST(reader.submit(with_value).path == "/c/1#p3");
  BOOST_TEST(reader.post("/b/1", without_value).path == "/c/1#p4");
  BOOST_TEST(value("SELECT count(*) FROM posts") == "4");
}

BOOST_AUTO_TEST_CASE(a_reply_during_the_move_follows_the_thread) {
  Page page;
  during_move(*this, [&] { page = reader.post("/b/1", {{"text", "third"}}); });
  BOOST_TEST(page.path == "/c/1#p3");
  BOOST_CHECK(shows(page, "third"));
}

BOOST_AUTO_TEST_CASE(an_agreement_during_the_move_counts) {
  const Form agree = reader.get("/b/1").form({"/b/1/agree", "to=2"});
  Page page;
  during_move(*this, [&] { page = reader.submit(agree); });
  BOOST_TEST(page.path == "/c/1#p2");
  BOOST_CHECK(shows(visitor.get("/api/v1/boards/c/threads/1"), "\"agreed\":1"));
}

BOOST_AUTO_TEST_CASE(a_vote_during_the_move_counts) {
  say("/c/", "Which?", {{"poll", "Tea\nCoffee"}});
  const Form vote = reader.get("/c/1").form({"/c/1/vote"}).tick("option", "2");
  Page page;
  overlap(
      "moderation_log",
      [&] {
        act("move", {{"post", "c/1"}, {"board", "b"}});
      },
      [&] { page = reader.submit(vote); });
  BOOST_TEST(page.path == "/b/2");
  BOOST_CHECK(shows(reader.post("/b/2/vote", {{"option", "1"}}), "You have voted"));
}

BOOST_AUTO_TEST_CASE(a_delayed_reply_that_is_sent_during_the_move_is_published) {
  during_move(*this, [&] { reader.post("/b/1", {{"text", "third"}, {"delay", "day"}}); });
  clock.advance(Days(1));
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_CHECK(shows(visitor.get("/c/1"), "third"));
}

BOOST_AUTO_TEST_CASE(a_delayed_reply_that_falls_due_during_the_move_is_published) {
  say("/b/1", "third", {{"delay", "hour"}});
  clock.advance(Hours(1));
  during_move(*this, [&] { actions::publish_due_posts(context); });
  BOOST_CHECK(shows(visitor.get("/c/1"), "third"));
}

BOOST_AUTO_TEST_CASE(a_delayed_reply_and_its_picture_outlast_the_board_that_their_thread_left) {
  author.upload("/b/1", {{"text", "third"}, {"delay", "hour"}}, "grey.png");
  ann.submit(move_form(ann, "b/1", "c"));
  act("name", {{"act", "remove"}, {"board", "b"}});
  clock.advance(Hours(1));
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_CHECK(shows(visitor.get("/c/1"), "third"));
  BOOST_CHECK(shows(visitor.get("/c/1"), "<figure"));
}

BOOST_AUTO_TEST_CASE(a_thread_that_has_moved_out_of_reach_is_like_one_that_never_was) {
  ann.submit(move_form(ann, "b/1", "c"));
  act("companies", {{"act", "add_domain"}, {"domain", "acme.example"}, {"company", "Acme"}});
  Form settings = ann.get("/admin/board?board=c").form({"/admin/board"});
  ann.submit(settings.type("access", "domains").type("domains", "acme.example"));
  BOOST_REQUIRE(reader.get("/c/1").status == 404);
  const auto replies = [&](const std::string& thread) {
    std::string told;
    for (const Page& page :
         {reader.post("/" + thread, {{"text", "third"}}),
          reader.post("/" + thread + "/vote", {{"option", "1"}}),
          reader.post("/" + thread + "/agree", {{"to", "2"}}),
          reader.post("/report", {{"post", thread + "/2"}, {"reason", "abuse"}})}) {
      BOOST_TEST(page.status >= 400);
      told += std::to_string(page.status) + page.between("role=\"alert\"", "</p>").at(0) + "\n";
    }
    return told;
  };
  BOOST_TEST(replies("b/1") == replies("b/7"));
}

BOOST_AUTO_TEST_CASE(a_takedown_during_the_move_is_stored) {
  during_move(*this, [&] { ask_takedown("/b/1#p2", "That is my name"); });
  BOOST_CHECK(shows(ann.get("/mod"), "That is my name"));
}

BOOST_AUTO_TEST_CASE(a_deletion_during_the_move_is_done) {
  const Form form = ann.get("/mod/post?post=b/1/2").form({"act=delete"});
  Page page;
  during_move(*this, [&] { page = ann.submit(form); });
  BOOST_CHECK(shows(page, "Deleted c/1/2"));
  BOOST_CHECK(!visitor.get("/c/1").has("second"));
}

BOOST_AUTO_TEST_CASE(a_stale_move_and_a_stale_undo_are_told_where_the_thread_is) {
  add_board("d");
  const Form stale = move_form(ann, "b/1", "d");
  const Page moved = bob.submit(move_form(bob, "b/1", "c"));
  const Page told = ann.submit(stale);
  BOOST_CHECK(tells_of_change(told, "It is now: c"));
  ann.submit(told.form({"/mod/move"}).tick("board", "d"));
  BOOST_CHECK(tells_of_change(bob.submit(moved.undo())));
  BOOST_TEST(visitor.get("/b/1").path == "/d/1");
}

BOOST_AUTO_TEST_CASE(consent_to_a_move_does_not_hold_once_the_thread_has_moved) {
  add_board("inner", "members");
  const Page question = ann.submit(move_form(ann, "b/1", "inner"));
  bob.submit(move_form(bob, "b/1", "c"));
  BOOST_CHECK(tells_of_change(ann.submit(question.consent()), "It is now: c"));
  BOOST_TEST(visitor.get("/b/1").path == "/c/1");
}

BOOST_AUTO_TEST_CASE(a_move_rewrites_only_the_posts_that_quote_by_thread) {
  say("/b/", "another thread");
  say("/b/1", ">>2 is near");
  say("/b/1", ">>2#1 is far");
  const std::string newest = value("SELECT max(xmin::text::bigint) FROM posts");
  ann.submit(move_form(ann, "b/1", "c"));
  BOOST_TEST(value("SELECT string_agg(number::text, ' ') FROM posts WHERE xmin::text::bigint > " +
                   newest) == "4");
  BOOST_CHECK(shows(visitor.get("/c/1"), "href=\"/b/2#p1\""));
}

BOOST_AUTO_TEST_CASE(feed_entries_keep_their_ids_through_a_move_and_a_renaming) {
  const auto of_board = entry_ids(visitor, "/b/feed.atom");
  const auto of_thread = entry_ids(visitor, "/b/1/feed.atom");
  BOOST_TEST(of_board[0] == "http://localhost/b/1#p1");
  ann.submit(move_form(ann, "b/1", "c"));
  act("name", {{"act", "rename"}, {"board", "c"}, {"name", "lunch"}});
  BOOST_TEST(entry_ids(visitor, "/lunch/feed.atom") == of_board);
  BOOST_TEST(entry_ids(visitor, "/lunch/1/feed.atom") == of_thread);
}

BOOST_AUTO_TEST_CASE(a_feed_does_not_name_the_private_board_that_a_thread_began_on) {
  add_board("layoffs", "members");
  say("/layoffs/", "a rumour");
  act("name", {{"act", "rename"}, {"board", "layoffs"}, {"name", "news"}});
  Form settings = ann.get("/admin/board?board=news").form({"/admin/board"});
  ann.submit(ann.submit(settings.type("access", "public")).consent());
  for (const char* path : {"/news/feed.atom", "/news/1/feed.atom"}) {
    const Page feed = visitor.get(path);
    BOOST_CHECK(shows(feed, "a rumour"));
    BOOST_CHECK(!feed.has("layoffs"));
  }
}

BOOST_AUTO_TEST_CASE(an_edit_from_before_a_move_quotes_the_posts_that_it_meant) {
  say("/b/", "another thread");
  say("/b/2", "a reply");
  say("/c/", "the first on its board");
  const Form stale = author.post("/account/post", {{"post", "b/2/2"}}).form({"act=edit"});
  ann.submit(move_form(ann, "b/2", "c"));
  author.submit(Form(stale).type("text", "See >>1#2 and >>2#1"));
  const std::string meant = "See >>/b/1#2 and >>2#1";
  BOOST_TEST(value("SELECT source FROM posts WHERE source LIKE 'See%'") == meant);
  // This form is fresh, though an old address led to it.
  Form fresh = author.post("/account/post", {{"post", "b/2/2"}}).form({"act=edit"});
  author.submit(fresh.type("text", "See >>1#1"));
  BOOST_TEST(value("SELECT source FROM posts WHERE source LIKE 'See%'") == "See >>1#1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
