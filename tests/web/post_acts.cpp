// Acts on threads, posts and files, and their undoing.
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(post_acts, WebSite)

BOOST_AUTO_TEST_CASE(undoing_an_unlock_brings_a_duplicate_s_link_back) {
  say("/b/", "again");
  ann.submit(ann.get("/mod/post?post=b/2/1").form({"act=lock_duplicate"}).type("original", "1"));
  const Page unlocked = ann.press("/mod/thread?post=b/2", {"act=unlock"});
  BOOST_CHECK(!visitor.get("/b/2").has(">/b/1</a>"));
  ann.submit(unlocked.undo());
  BOOST_CHECK(shows(visitor.get("/b/2"), ">/b/1</a>"));
}

BOOST_AUTO_TEST_CASE(a_stale_lock_and_its_undo_spare_a_duplicate_s_link) {
  say("/b/", "again");
  const Form stale = ann.get("/mod/thread?post=b/2").form({"act=lock"});
  const Page locked = ann.press("/mod/thread?post=b/2", {"act=lock"});
  bob.submit(bob.get("/mod/post?post=b/2/1").form({"act=lock_duplicate"}).type("original", "1"));
  BOOST_CHECK(shows(ann.submit(stale), "Nothing changed"));
  BOOST_CHECK(tells_of_change(ann.submit(locked.undo())));
  BOOST_CHECK(shows(visitor.get("/b/2"), ">/b/1</a>"));
}

BOOST_AUTO_TEST_CASE(an_undo_spares_a_later_act_that_set_the_same_value) {
  const Page deleted = ann.press("/mod/post?post=b/1/2", {"act=delete"});
  const Page restored = bob.press("/mod/post?post=b/1/2", {"act=restore"});
  const Page deleted_again = bob.press("/mod/post?post=b/1/2", {"act=delete"});
  BOOST_CHECK(tells_of_change(ann.submit(deleted.undo())));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));

  bob.submit(deleted_again.undo());
  bob.submit(restored.undo());
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  ann.submit(deleted.undo());
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
}

BOOST_AUTO_TEST_CASE(an_undo_works_once_though_its_receipt_is_opened_again) {
  ann.press("/mod/thread?post=b/1", {"act=lock"});
  const Page unlocked = bob.press("/mod/thread?post=b/1", {"act=unlock"});
  const Page locked = ann.press("/mod/thread?post=b/1", {"act=lock"});
  const Form again = ann.get(locked.path).undo();
  ann.submit(locked.undo());
  bob.submit(unlocked.undo());
  BOOST_CHECK(tells_of_change(ann.submit(again)));
  BOOST_CHECK(shows(ann.get("/mod/thread?post=b/1"), "value=\"unlock\""));
}

BOOST_AUTO_TEST_CASE(a_move_s_undo_spares_later_moves_that_ended_on_the_same_board) {
  add_board("d");
  const Page moved = ann.submit(move_form(ann, "b/1", "c"));
  bob.submit(move_form(bob, "c/1", "d"));
  bob.submit(move_form(bob, "d/1", "c"));
  BOOST_CHECK(tells_of_change(ann.submit(moved.undo())));
  BOOST_CHECK(visitor.get("/b/1").path.starts_with("/c/"));
}

BOOST_AUTO_TEST_CASE(a_stale_unlock_is_told_of_a_duplicate_s_link) {
  say("/b/", "again");
  ann.press("/mod/thread?post=b/2", {"act=lock"});
  const Form stale = ann.get("/mod/thread?post=b/2").form({"act=unlock"});
  bob.submit(bob.get("/mod/post?post=b/2/1").form({"act=lock_duplicate"}).type("original", "1"));
  BOOST_CHECK(tells_of_change(ann.submit(stale)));
  BOOST_CHECK(shows(visitor.get("/b/2"), ">/b/1</a>"));
}

BOOST_AUTO_TEST_CASE(a_stale_title_and_a_stale_undo_are_told_the_newer_one) {
  const auto form = [](Browser& staff, const std::string& title) {
    return staff.get("/mod/post?post=b/1/1").form({"act=retitle"}).type("title", title);
  };
  const Form stale = form(ann, "Supper");
  const Page retitled = bob.submit(form(bob, "Dinner"));
  const Page told = ann.submit(stale);
  BOOST_CHECK(tells_of_change(told, "It is now: Dinner"));
  ann.submit(told.form({"act=retitle"}));
  BOOST_CHECK(tells_of_change(bob.submit(retitled.undo()), "Supper"));
  BOOST_CHECK(shows(visitor.get("/b/1"), "Supper"));
}

BOOST_AUTO_TEST_CASE(undoing_a_bulk_deletion_spares_what_was_deleted_before) {
  say("/b/1", "third");
  Form both = ann.get("/mod/thread?post=b/1").form({"act=delete"});
  bob.press("/mod/post?post=b/1/3", {"act=delete"});
  const Page deleted = ann.submit(both.tick("post", "b/1/2").tick("post", "b/1/3"));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  ann.submit(deleted.undo());
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
  BOOST_CHECK(!visitor.get("/b/1").has("third"));
}

BOOST_AUTO_TEST_CASE(a_bulk_act_and_its_undo_meet_an_act_on_a_thread_without_a_deadlock) {
  say("/b/", "another thread");
  Form both = ann.get("/mod/post?post=b/1/2&post=b/2/1").form({"act=delete"});
  for (const std::string mark : {"pin", "unpin"}) {
    Page page;
    ann.pool = "slow";  // A page worker would hide a deadlock by handing over.
    overlap(
        "moderation_log", [&] { page = ann.submit(both); },
        [&] {
          act("post", {{"act", mark}, {"post", "b/1/1"}});
        });
    BOOST_CHECK(shows(page, "2 posts"));
    if (page.has_undo()) both = page.undo();
  }
  BOOST_CHECK(shows(visitor.get("/b/2"), "another thread"));
}

BOOST_AUTO_TEST_CASE(undoing_a_deletion_spares_a_later_one_with_a_reason) {
  const Page deleted = ann.press("/mod/post?post=b/1/2", {"act=delete"});
  bob.press("/mod/post?post=b/1/2", {"act=restore"});
  bob.submit(
      bob.get("/mod/post?post=b/1/2").form({"reason", "act=delete"}).type("reason", "Libel"));
  BOOST_CHECK(tells_of_change(ann.submit(deleted.undo())));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
}

BOOST_AUTO_TEST_CASE(undoing_a_file_s_deletion_keeps_its_cover) {
  author.upload("/b/1", {{"text", "third"}}, "grey.png");
  const Page deleted = ann.press("/mod/post?post=b/1/3", {"act=delete_file"});
  BOOST_CHECK(!visitor.get("/b/1").has("<figure"));
  bob.press("/mod/post?post=b/1/3", {"act=spoiler"});
  ann.submit(deleted.undo());
  BOOST_CHECK(shows(visitor.get("/b/1"), "class=\"cover\""));
}

BOOST_AUTO_TEST_CASE(undoing_a_block_leaves_a_deleted_file_deleted) {
  author.upload("/b/1", {{"text", "third"}}, "grey.png");
  ann.press("/mod/post?post=b/1/3", {"act=delete_file"});
  const Page blocked = bob.press("/mod/post?post=b/1/3", {"act=block_file"});
  BOOST_TEST(author.upload("/c/", {{"text", "again"}}, "grey.png").status >= 400);
  bob.submit(blocked.undo());
  BOOST_CHECK(!visitor.get("/b/1").has("<figure"));
  BOOST_TEST(author.upload("/c/", {{"text", "again"}}, "grey.png").status == 200);
}

BOOST_AUTO_TEST_CASE(undoing_a_deletion_shows_no_file_that_was_blocked_since) {
  author.upload("/b/1", {{"text", "third"}}, "grey.png");
  const Page deleted = ann.press("/mod/post?post=b/1/3", {"act=delete_file"});
  bob.press("/mod/post?post=b/1/3", {"act=block_file"});
  BOOST_CHECK(tells_of_change(ann.submit(deleted.undo())));
  BOOST_CHECK(!visitor.get("/b/1").has("<figure"));
}

Page preview(WebSite& site) {
  for (const char* text : {"Jane Roe did it", "Ask Jane Roe", "Not Jane Roe", "Jane Roe again"})
    site.say("/b/1", text);
  Form form = site.ann.get("/mod/post?post=b/1/3").form({"act=preview_black_out"});
  return site.ann.submit(form.type("name", "Jane Roe"));
}

BOOST_AUTO_TEST_CASE(a_black_out_reaches_the_replies_that_hold_the_name) {
  const Page done = ann.submit(preview(*this).form({"act=black_out"}));
  BOOST_CHECK(shows(done, "Blacked out a name in 4 posts"));
  BOOST_CHECK(!visitor.get("/b/1").has("Jane"));
}

BOOST_AUTO_TEST_CASE(a_black_out_s_receipt_says_where_the_name_stays) {
  Form form = preview(*this).form({"act=black_out"}).tick("also", "b/1/5 Jane Roe", false);
  say("/b/1", "Late: Jane Roe");
  BOOST_CHECK(shows(ann.submit(form), "The name still stands in 2 posts"));
  BOOST_TEST(visitor.get("/b/1").between("Jane", "Roe").size() == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
