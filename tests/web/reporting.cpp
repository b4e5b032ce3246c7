// Reports and takedown requests, and the decisions on them.
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(reporting, WebSite)

BOOST_AUTO_TEST_CASE(keep_leaves_open_what_arrived_after_the_queue_was_loaded) {
  report(reader, "b/1/2", "Early note");
  const Page queue = ann.get("/mod");
  report(other_reader, "b/1/2", "Late note");
  ask_takedown("/b/1#p2", "That is my name");

  for (const Form& keep :
       {queue.form({"act=keep"}), queue.form({"#chosen", "act=keep"}).tick("post", "b/1/2")}) {
    const Page after = ann.submit(keep);
    BOOST_CHECK(shows(after, "that your page did not show"));
    BOOST_CHECK(shows(after, "Late note"));
    BOOST_CHECK(shows(after, "That is my name"));
    BOOST_CHECK(!after.has("Early note"));
    BOOST_CHECK(!visitor.get("/b/1").has("second"));
  }
  ann.press("/mod", {"act=keep"});
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
}

BOOST_AUTO_TEST_CASE(keep_leaves_open_a_report_whose_note_has_grown) {
  report(reader, "b/1/2", "Early note");
  const Form keep = ann.get("/mod").form({"act=keep"});
  report(reader, "b/1/2", "Late note");
  BOOST_CHECK(shows(ann.submit(keep), "Late note"));
}

BOOST_AUTO_TEST_CASE(restoring_from_a_thread_s_page_closes_no_unread_request) {
  Form restore = ann.get("/mod/thread?post=b/1").form({"act=restore"});
  report(reader, "b/1/2", "");
  report(other_reader, "b/1/2", "");
  ask_takedown("/b/1#p2", "That is my name");
  BOOST_CHECK(shows(ann.submit(restore.tick("post", "b/1/2")), "that your page did not show"));
  BOOST_CHECK(shows(ann.get("/mod"), "That is my name"));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
}

BOOST_AUTO_TEST_CASE(deleting_on_a_thread_s_page_leaves_a_takedown_to_be_read) {
  ask_takedown("/b/1#p2", "That is my name");
  Form remove = ann.get("/mod/thread?post=b/1").form({"act=delete"});
  BOOST_CHECK(shows(ann.submit(remove.tick("post", "b/1/2")), "that your page did not show"));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  BOOST_CHECK(shows(ann.get("/mod"), "That is my name"));
  ann.press("/mod", {"act=delete"});
  BOOST_CHECK(!ann.get("/mod").has("That is my name"));
}

BOOST_AUTO_TEST_CASE(a_takedown_of_a_hidden_post_or_thread_is_stored) {
  say("/b/", "another thread");
  say("/b/2", "its reply");
  for (const char* post : {"b/1/2", "b/2/1"}) {
    report(reader, post, "");
    report(other_reader, post, "");
  }
  BOOST_TEST(visitor.get("/b/2").status == 404);
  for (const std::string address : {"/b/1#p2", "/b/2", "/b/2#p2"}) {
    BOOST_TEST(ask_takedown(address, "About " + address + ".").status == 200);
    BOOST_CHECK(shows(ann.get("/mod"), "About " + address + "."));
  }
}

BOOST_AUTO_TEST_CASE(a_takedown_by_a_thread_s_address_outlasts_the_first_post) {
  visitor.post("/takedown", {{"post", "/b/1"}, {"note", "A reply has my name"}});
  visitor.submit(ask_takedown("/b/1", "So has the title").form({"thread"}).tick("post", "b/1/1"));
  author.post("/account/posts", {{"act", "delete"}, {"post", "b/1/1"}});
  BOOST_CHECK(!visitor.get("/b/1").has("Lunch"));
  BOOST_CHECK(shows(ann.get("/mod"), "A reply has my name"));
  BOOST_CHECK(shows(ann.get("/mod"), "So has the title"));
}

BOOST_AUTO_TEST_CASE(one_reporter_counts_once_and_keeps_both_notes) {
  report(reader, "b/1/2", "Early note");
  const Page kept = ann.press("/mod", {"act=keep"});
  report(reader, "b/1/2", "Late note");
  const Page queue = ann.submit(kept.undo());
  BOOST_CHECK(shows(queue, "Early note"));
  BOOST_CHECK(shows(queue, "Late note"));
  BOOST_CHECK(!queue.has("×2"));
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
  report(other_reader, "b/1/2", "");
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
}

BOOST_AUTO_TEST_CASE(a_reporter_counts_once_after_their_closed_report_has_expired) {
  report(reader, "b/1/2", "Early note");
  ann.press("/mod", {"act=keep"});
  pass(Days(1));
  report(reader, "b/1/2", "Late note");
  report(reader, "b/1/2", "Last note");
  const Page queue = ann.get("/mod");
  BOOST_CHECK(shows(queue, "Last note"));
  BOOST_CHECK(!queue.has("Early note") && !queue.has("×2"));
}

BOOST_AUTO_TEST_CASE(a_stale_keep_brings_no_deleted_post_back) {
  report(reader, "b/1/2", "");
  const Form keep = ann.get("/mod").form({"act=keep"});
  bob.press("/mod", {"act=delete"});
  BOOST_CHECK(shows(ann.submit(keep), "This post has been deleted"));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
