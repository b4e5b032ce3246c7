// A board's settings, restrictions and name, changed by two people.
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(board_settings, WebSite)

Form settings(Browser& admin) {
  return admin.get("/admin/board?board=b").form({"/admin/board"});
}

Form restrictions(Browser& staff) {
  return staff.get("/mod/boards").form({"/mod/boards", "board=b"});
}

Form rename_form(Browser& admin, const std::string& board, const std::string& name) {
  return admin.get("/admin/name?board=" + board).form({"act=rename"}).type("name", name);
}

BOOST_AUTO_TEST_CASE(saving_in_turn_keeps_both_changes) {
  Form stale = settings(bob);
  ann.submit(settings(ann).type("rules", "Be kind"));
  BOOST_CHECK(shows(bob.submit(stale.type("title", "Canteen")), "stays as they set it"));
  BOOST_TEST(settings(ann).value("rules") == "Be kind");
  BOOST_TEST(settings(ann).value("title") == "Canteen");
}

BOOST_AUTO_TEST_CASE(a_clash_shows_the_other_text_and_a_second_save_goes_through) {
  Form stale = settings(bob);
  ann.submit(settings(ann).type("rules", "Be kind").type("title", "Canteen"));
  const Page told = bob.submit(stale.type("rules", "Be brief"));
  BOOST_CHECK(tells_of_change(told, "Be kind"));
  BOOST_TEST(settings(ann).value("rules") == "Be kind");

  bob.submit(told.form({"/admin/board"}));
  BOOST_TEST(settings(ann).value("rules") == "Be brief");
  BOOST_TEST(settings(ann).value("title") == "Canteen");
}

BOOST_AUTO_TEST_CASE(a_stale_form_does_not_reopen_a_board) {
  Form stale = settings(bob);
  ann.submit(settings(ann).type("access", "members"));
  const Page mistyped = bob.submit(stale.type("max_threads", "many"));
  BOOST_TEST(mistyped.status == 400);
  bob.submit(mistyped.form({"/admin/board"}).type("max_threads", "50"));
  BOOST_TEST(settings(ann).value("max_threads") == "50");
  BOOST_TEST(settings(ann).value("access") == "members");
}

BOOST_AUTO_TEST_CASE(undo_takes_back_only_its_own_settings) {
  const Page titled = ann.submit(settings(ann).type("title", "Canteen"));
  const Page ruled = ann.submit(settings(ann).type("rules", "Be kind"));
  bob.submit(settings(bob).type("rules", "Be brief"));
  BOOST_CHECK(tells_of_change(ann.submit(ruled.undo()), "Be brief"));
  ann.submit(titled.undo());
  BOOST_TEST(settings(ann).value("title") == "A board");
  BOOST_TEST(settings(ann).value("rules") == "Be brief");
}

BOOST_AUTO_TEST_CASE(slowing_and_its_undo_leave_a_board_read_only) {
  Form stale = restrictions(ann);
  bob.submit(restrictions(bob).tick("read_only"));
  const Page slowed = ann.submit(stale.type("slow_seconds", "30"));
  BOOST_TEST(restrictions(ann).value("slow_seconds") == "30");
  ann.submit(slowed.undo());
  BOOST_TEST(restrictions(ann).value("slow_seconds") == "0");
  BOOST_CHECK(shows(author.post("/b/1", {{"text", "third"}}), "This board is read-only"));
}

BOOST_AUTO_TEST_CASE(undo_spares_a_longer_wait) {
  const Page slowed = ann.submit(restrictions(ann).type("slow_seconds", "30"));
  bob.submit(restrictions(bob).type("slow_seconds", "600"));
  BOOST_CHECK(tells_of_change(ann.submit(slowed.undo()), "600"));
  BOOST_TEST(restrictions(ann).value("slow_seconds") == "600");
}

BOOST_AUTO_TEST_CASE(a_stale_renaming_and_a_stale_undo_are_told_the_name) {
  const Form stale = rename_form(ann, "b", "food");
  const Page renamed = bob.submit(rename_form(bob, "b", "lunch"));
  BOOST_CHECK(tells_of_change(ann.submit(stale), "lunch"));
  ann.submit(rename_form(ann, "lunch", "meals"));
  BOOST_CHECK(tells_of_change(bob.submit(renamed.undo()), "meals"));
  BOOST_TEST(visitor.get("/b/1").path == "/meals/1");
}

// The upload passes its first check, and the act then gets the board before the file is ready.
BOOST_AUTO_TEST_CASE(a_board_that_turns_read_only_during_an_upload_takes_no_post) {
  Page page;
  overlap(
      "authorships",
      [&] {
        page = author.upload("/b/1", {{"text", "third"}}, "grey.png");
      },
      [&] {
        act("boards", {{"board", "b"}, {"read_only", "1"}});
      });
  BOOST_CHECK(shows(page, "This board is read-only"));
  BOOST_CHECK(!visitor.get("/b/1").has("third"));
}

BOOST_AUTO_TEST_CASE(a_stale_form_spares_a_new_board_of_the_same_name) {
  const std::array stale{
      ann.get("/admin/board?board=c").form({"/admin/board"}).type("title", "Old"),
      ann.get("/admin/name?board=c").form({"act=remove"}),
      ann.get("/mod/boards").form({"/mod/boards", "board=c"}).tick("read_only")};
  bob.submit(bob.press("/admin/name?board=c", {"act=remove"}).consent());
  add_board("c");
  for (const Form& form : stale) BOOST_CHECK(shows(ann.submit(form), "another one has its name"));
  BOOST_CHECK(shows(visitor.get("/c/"), "A board"));
}

BOOST_AUTO_TEST_CASE(a_poster_is_told_of_new_readers_and_of_poster_ids_before_the_post_is_made) {
  add_board("m", "members");
  say("/m/", "first");
  const Form stale = author.get("/m/1/reply").form({"#write"}).type("text", "Between us");
  Form settings = ann.get("/admin/board?board=m").form({"/admin/board"});
  ann.submit(ann.submit(settings.type("access", "public").tick("poster_ids")).consent());
  const Page told = author.submit(stale);
  BOOST_CHECK(shows(told, "Anyone on the internet can now read this"));
  BOOST_CHECK(shows(told, "will now all show the same made-up name"));
  BOOST_TEST(value("SELECT count(*) FROM posts WHERE source = 'Between us'") == "0");
  BOOST_CHECK(shows(author.submit(told.form({"anyway"})), "Between us"));
  BOOST_TEST(author.submit(author.get("/m/1/reply").form({"#write"}).type("text", "Next")).status ==
             200);
}

BOOST_AUTO_TEST_CASE(a_filter_is_undone_after_its_board_was_renamed) {
  Form form = ann.get("/admin/filters").form({"pattern", "board"});
  const Page added = ann.submit(form.type("pattern", "coconut").type("board", "b"));
  bob.submit(rename_form(bob, "b", "lunch"));
  BOOST_CHECK(shows(ann.submit(added.undo()), "Removed the filter"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
