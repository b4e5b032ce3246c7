// A decision answers what its sender saw, and no Undo takes a colleague's decision away.
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(stale_decisions, WebSite)

Form ban_form(Browser& staff, const std::string& button) {
  return staff.get("/mod/post?post=b/1/2").form({"act=" + button}).type("reason", "Rude");
}

BOOST_AUTO_TEST_CASE(an_undo_spares_what_a_colleague_wanted_too) {
  const Form stale_lock = bob.get("/mod/thread?post=b/1").form({"act=lock"});
  const Page locked = ann.press("/mod/thread?post=b/1", {"act=lock"});
  BOOST_CHECK(!bob.submit(stale_lock).has_undo());
  BOOST_CHECK(tells_of_change(ann.submit(locked.undo())));

  const Page banned = ban(ann, "b/1/1", "");
  BOOST_CHECK(shows(ban(bob, "b/1/1", "7"), "already banned"));
  BOOST_CHECK(tells_of_change(ann.submit(banned.undo())));
  BOOST_CHECK(shows(ann.get("/mod/bans"), "Rude for ever"));
}

BOOST_AUTO_TEST_CASE(a_second_deletion_holds_until_it_is_undone_too) {
  const Form stale = ban_form(bob, "delete_and_ban");
  const Page deleted = ann.press("/mod/post?post=b/1/2", {"act=delete"});
  const Page banned = bob.submit(stale);
  BOOST_CHECK(tells_of_change(ann.submit(deleted.undo())));
  bob.submit(banned.undo());
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  ann.submit(deleted.undo());
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
}

BOOST_AUTO_TEST_CASE(no_undo_brings_back_a_title_with_a_name_that_was_blacked_out) {
  say("/b/", "Jane Roe took it", {{"title", "Jane Roe is a thief"}});
  const Page post = ann.get("/mod/post?post=b/2/1");
  const Page retitled = ann.submit(post.form({"act=retitle"}).type("title", "A thief"));
  const Page preview = ann.submit(post.form({"act=preview_black_out"}).type("name", "Jane Roe"));
  BOOST_CHECK(!ann.submit(preview.form({"act=black_out"})).has_undo());
  BOOST_CHECK(tells_of_change(ann.submit(retitled.undo())));
  BOOST_CHECK(!visitor.get("/b/2").has("Jane"));
}

BOOST_AUTO_TEST_CASE(a_stale_page_neither_restores_nor_purges_past_a_later_decision) {
  ann.press("/mod/post?post=b/1/2", {"act=delete"});
  const Form from_list = ann.get("/mod/deleted").form({"act=restore"});
  const Form from_thread =
      ann.get("/mod/thread?post=b/1").form({"act=restore"}).tick("post", "b/1/2");
  const Page question = ann.press("/mod/post?post=b/1/2", {"act=purge"});
  bob.press("/mod/post?post=b/1/2", {"act=restore"});
  BOOST_CHECK(tells_of_change(ann.submit(question.consent())));
  bob.press("/mod/post?post=b/1/2", {"act=delete"});
  for (const Form& stale : {from_list, from_thread})
    BOOST_CHECK(tells_of_change(ann.submit(stale)));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  ann.press("/mod/deleted", {"act=restore"});
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
}

BOOST_AUTO_TEST_CASE(a_stale_page_restores_no_file_that_was_blocked_since) {
  author.upload("/b/1", {{"text", "third"}}, "grey.png");
  ann.press("/mod/post?post=b/1/3", {"act=delete_file"});
  const std::array stale{ann.get("/mod/deleted").form({"act=restore_file"}),
                         ann.get("/mod/post?post=b/1/3").form({"act=restore_file"})};
  bob.press("/mod/post?post=b/1/3", {"act=block_file"});
  for (const Form& form : stale) BOOST_CHECK(tells_of_change(ann.submit(form)));
  BOOST_CHECK(!visitor.get("/b/1").has("<figure"));
}

BOOST_AUTO_TEST_CASE(a_restored_post_stays_hidden_by_the_reports_that_nobody_has_read) {
  Form stale = ann.get("/mod/thread?post=b/1").form({"act=delete"});
  report(reader, "b/1/2", "an address");
  report(other_reader, "b/1/2", "a name");
  ann.submit(stale.tick("post", "b/1/2"));
  BOOST_CHECK(shows(ann.press("/mod/deleted", {"act=restore"}), "still in the queue"));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  BOOST_CHECK(shows(ann.get("/mod"), "an address"));
}

BOOST_AUTO_TEST_CASE(nobody_keeps_or_punishes_a_text_that_they_have_not_read) {
  const Page page = ann.get("/mod/post?post=b/1/2");
  author.post("/account/post", {{"act", "edit"}, {"post", "b/1/2"}, {"text", "1 Elm Street"}});
  for (const Form& stale : {page.form({"act=keep"}), page.form({"act=warn"}).type("reason", "Rude"),
                            page.form({"act=ban"}).type("reason", "Rude")})
    BOOST_CHECK(tells_of_change(ann.submit(stale), "1 Elm Street"));
}

BOOST_AUTO_TEST_CASE(a_ban_from_a_board_is_given_and_undone_on_the_board_that_was_seen) {
  const Form stale = ban_form(bob, "ban");
  const Page banned = ban(ann, "b/1/2", "1");
  bob.submit(move_form(bob, "b/1", "c"));
  BOOST_CHECK(tells_of_change(bob.submit(stale), "It is now: c"));
  ann.submit(banned.undo());
  BOOST_CHECK(!ann.get("/mod/bans").has("Rude"));
}

BOOST_AUTO_TEST_CASE(removing_a_day_s_posts_leaves_their_takedown_requests_to_be_read) {
  say("/b/1", "third");
  ask_takedown("/b/1#p3", "That is my name");
  ann.submit(ann.press("/mod/post?post=b/1/2", {"act=clear_author"}).consent());
  BOOST_CHECK(shows(ann.get("/mod"), "That is my name"));
}

BOOST_AUTO_TEST_CASE(a_second_report_keeps_the_graver_reason) {
  for (const char* reason : {"private_person", "spam"})
    reader.submit(reader.get("/report?post=b/1/2").form({"/report"}).tick("reason", reason));
  BOOST_TEST(value("SELECT string_agg(reason, ',') FROM reports") == "private_person");
}

BOOST_AUTO_TEST_CASE(an_act_on_a_thread_needs_the_post_that_names_it) {
  BOOST_TEST(ann.post("/mod/post", {{"act", "lock"}, {"post", "b/1/99"}}).status == 404);
  BOOST_CHECK(shows(ann.get("/mod/thread?post=b/1"), "value=\"lock\""));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
