// Closing the site, its notice and its companies, from stale pages.
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(site_settings, WebSite)

BOOST_AUTO_TEST_CASE(closing_from_a_stale_tab_has_no_undo_and_reopening_asks) {
  const Form stale = ann.get("/mod/boards").form({"closed=1"});
  const Page closed = ann.press("/mod/boards", {"closed=1"});
  const Page again = ann.submit(stale);
  BOOST_CHECK(shows(again, "Nothing changed"));
  BOOST_CHECK(!again.has_undo());

  const Page question = ann.submit(closed.undo());
  BOOST_CHECK(shows(question, "Anyone on the internet"));
  BOOST_CHECK(!visitor.get("/b/1").has("second"));
  ann.submit(question.consent());
  BOOST_CHECK(shows(visitor.get("/b/1"), "second"));
}

BOOST_AUTO_TEST_CASE(a_stale_page_neither_replaces_nor_clears_a_newer_notice) {
  const auto form = [](Browser& admin, const std::string& text) {
    return admin.get("/admin/notice").form({"act=set"}).type("text", text);
  };
  const Form on_empty = form(ann, "Ann's words");
  bob.submit(form(bob, "Down at noon"));
  BOOST_CHECK(tells_of_change(ann.submit(on_empty), "Down at noon"));

  const Page question = ann.press("/admin/notice", {"act=clear"});
  bob.submit(form(bob, "Down at one"));
  BOOST_CHECK(tells_of_change(ann.submit(question.consent()), "Down at one"));
  BOOST_CHECK(shows(visitor.get("/b/"), "Down at one"));
}

BOOST_AUTO_TEST_CASE(two_admins_change_one_company) {
  act("companies", {{"act", "add_domain"}, {"domain", "acme.example"}, {"company", "Acme"}});
  const Form form = ann.get("/admin/companies").form({"act=change_company"});
  const Page renamed =
      bob.submit(bob.get("/admin/companies").form({"act=change_company"}).type("name", "Apex"));
  BOOST_CHECK(tells_of_change(ann.submit(Form(form).type("name", "Zenith")), "Apex"));
  BOOST_CHECK(shows(ann.submit(Form(form).type("networks", "198.51.100.0/24")), "stays as they"));
  BOOST_TEST(ann.get("/admin/companies").form({"act=change_company"}).value("name") == "Apex");

  const Form after = bob.submit(renamed.undo()).form({"act=change_company"});
  BOOST_TEST(after.value("name") == "Acme");
  BOOST_TEST(after.value("networks").starts_with("198.51.100.0/24"));
}

BOOST_AUTO_TEST_CASE(undoing_a_listing_spares_a_domain_that_has_moved_since) {
  act("companies", {{"act", "add_domain"}, {"domain", "apex.example"}, {"company", "Apex"}});
  Form add = ann.get("/admin/companies").form({"act=add_domain"});
  const Page added = ann.submit(add.type("domain", "acme.example").type("company", "Acme"));
  Form move = bob.get("/admin/companies").form({"act=move_domain"});
  bob.submit(move.type("moved", "acme.example").type("to", "Apex"));
  BOOST_CHECK(tells_of_change(ann.submit(added.undo()), "Apex"));
  BOOST_CHECK(shows(ann.get("/admin/companies"), "<td>acme.example"));
}

BOOST_AUTO_TEST_CASE(a_move_is_undone_to_a_renamed_company_and_a_merger_asks) {
  for (const char* domain : {"acme.example", "acme.test"})
    act("companies", {{"act", "add_domain"}, {"domain", domain}, {"company", "Acme"}});
  const auto move = [&](const char* domain) {
    Form form = ann.get("/admin/companies").form({"act=move_domain"});
    return ann.submit(form.type("moved", domain).type("to", "Zenith"));
  };
  const Page moved = move("acme.test");
  Form change = bob.get("/admin/companies").form({"act=change_company"});
  bob.submit(change.type("name", "Apex").type("networks", "198.51.100.0/24"));
  ann.submit(moved.undo());
  BOOST_TEST(value("SELECT string_agg(name, ',') FROM companies") == "Apex");

  move("acme.test");
  const Page question = move("acme.example");
  BOOST_CHECK(shows(question, "its networks go to Zenith"));
  BOOST_CHECK(!ann.submit(question.consent()).has_undo());
}

BOOST_AUTO_TEST_CASE(a_stale_form_is_told_that_its_notice_was_taken_down) {
  ann.submit(ann.get("/admin/notice").form({"act=set"}).type("text", "Down at noon"));
  const Form stale = ann.get("/admin/notice").form({"act=set"}).type("text", "Down at one");
  bob.submit(bob.press("/admin/notice", {"act=clear"}).consent());
  BOOST_CHECK(tells_of_change(ann.submit(stale)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
