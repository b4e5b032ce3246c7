// Bans, their appeals and their undoing.
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(bans, WebSite)

std::vector<std::string> reasons(Browser& staff) {
  auto found = staff.get("/mod/bans").between("<bdi>Rude for ", "</bdi>");
  std::ranges::sort(found);
  return found;
}

using Reasons = std::vector<std::string>;

Page appeal(Browser& member) {
  return member.submit(member.get("/account").form({"/appeal"}).type("appeal", "I am sorry"));
}

BOOST_AUTO_TEST_CASE(undo_spares_a_ban_that_another_has_made_permanent) {
  const Page for_a_day = ban(ann, "b/1/2", "1");
  ban(bob, "b/1/2", "");
  BOOST_CHECK(tells_of_change(ann.submit(for_a_day.undo())));
  BOOST_TEST(reasons(ann) == Reasons{"ever"});
}

BOOST_AUTO_TEST_CASE(undoing_an_extension_brings_the_shorter_ban_back) {
  const Page for_a_day = ban(ann, "b/1/2", "1");
  const auto times = ann.get("/mod/bans").between("<time", "</time>");
  bob.submit(ban(bob, "b/1/2", "", true).undo());
  BOOST_TEST(reasons(ann) == Reasons{"1"});
  BOOST_TEST(ann.get("/mod/bans").between("<time", "</time>") == times);
  ann.submit(for_a_day.undo());
  BOOST_TEST(reasons(ann).empty());
}

BOOST_AUTO_TEST_CASE(undoing_an_extension_brings_no_lifted_ban_back) {
  ban(ann, "b/1/2", "1");
  const Page extended = ban(bob, "b/1/2", "7");
  ann.submit(ann.press("/mod/bans", {"act=lift"}).consent());
  BOOST_CHECK(tells_of_change(bob.submit(extended.undo())));
  BOOST_TEST(reasons(ann).empty());
}

BOOST_AUTO_TEST_CASE(a_board_ban_for_good_outlasts_a_day_s_site_ban) {
  ban(ann, "b/1/2", "");
  ban(bob, "b/1/2", "1", true);
  BOOST_TEST(reasons(ann) == (Reasons{"1", "ever"}));
  value("UPDATE sanctions SET ends_at = ends_at - interval '25 hours' RETURNING id");
  BOOST_TEST(reasons(ann) == Reasons{"ever"});
}

BOOST_AUTO_TEST_CASE(a_stale_list_lifts_no_ban_that_has_grown) {
  ban(ann, "b/1/2", "1");
  const Page question = ann.press("/mod/bans", {"act=lift"});
  ban(bob, "b/1/2", "");
  BOOST_CHECK(tells_of_change(ann.submit(question.consent()), "Rude for ever"));
  BOOST_TEST(reasons(ann) == Reasons{"ever"});
}

BOOST_AUTO_TEST_CASE(an_extension_that_meets_a_lifting_still_bans) {
  ban(ann, "b/1/2", "1");
  const std::string id = ann.get("/mod/bans").form({"act=lift"}).value("id");
  overlap(
      "moderation_log",
      [&] {
        act("bans", {{"act", "lift"}, {"id", id}});
      },
      [&] { ban(bob, "b/1/2", ""); });
  BOOST_TEST(reasons(ann) == Reasons{"ever"});
}

BOOST_AUTO_TEST_CASE(a_stale_list_is_told_of_an_appeal_and_of_its_answer) {
  ban(ann, "b/1/2", "");
  const Form before_appeal = ann.get("/mod/bans").form({"act=lift"});
  appeal(author);
  const Page told = ann.submit(before_appeal);
  BOOST_CHECK(tells_of_change(told, "I am sorry"));

  bob.submit(bob.press("/mod/bans", {"act=deny"}).consent());
  BOOST_CHECK(shows(ann.submit(told.form({"act=deny"})), "turned down already"));
  BOOST_CHECK(tells_of_change(ann.submit(told.form({"act=lift"}).type("answer", "Welcome back")),
                              "The appeal was turned down"));
  BOOST_TEST(reasons(ann) == Reasons{"ever"});
}

BOOST_AUTO_TEST_CASE(undoing_a_longer_ban_brings_its_denied_appeal_back) {
  ban(ann, "b/1/2", "1");
  appeal(author);
  ann.submit(ann.press("/mod/bans", {"act=deny"}).consent());
  const Page longer = ban(bob, "b/1/2", "");
  BOOST_CHECK(!author.get("/account").has("The appeal was turned down"));
  bob.submit(longer.undo());
  BOOST_CHECK(shows(author.get("/account"), "The appeal was turned down"));
}

BOOST_AUTO_TEST_CASE(lifting_grants_only_an_open_appeal) {
  ban(ann, "b/1/2", "");
  appeal(author);
  ann.submit(ann.press("/mod/bans", {"act=deny"}).consent());
  BOOST_CHECK(shows(author.get("/account"), "The appeal was turned down"));
  bob.submit(bob.press("/mod/bans", {"act=lift"}).consent());
  BOOST_CHECK(!author.get("/account").has("was granted"));
  say("/b/1", "third");

  ban(ann, "b/1/3", "");
  appeal(author);
  bob.submit(bob.press("/mod/bans", {"act=lift"}).consent());
  BOOST_CHECK(shows(author.get("/account"), "Your appeal was granted"));
}

BOOST_AUTO_TEST_CASE(a_ban_loses_its_post_s_text_at_the_purge) {
  say("/b/1", "He lives at 12 Elm Street");
  ann.submit(
      ann.get("/mod/post?post=b/1/3").form({"act=delete_and_ban"}).type("reason", "Rude for ever"));
  BOOST_CHECK(shows(ann.get("/mod/bans"), "Elm Street"));
  pass(Days(8));
  BOOST_TEST(reasons(ann) == Reasons{"ever"});
  BOOST_CHECK(!ann.get("/mod/bans").has("Elm Street"));
  BOOST_CHECK(!author.get("/account").has("Elm Street"));
  BOOST_TEST(value("SELECT count(*) FROM sanctions s WHERE s::text LIKE '%Elm%'") == "0");
}

BOOST_AUTO_TEST_CASE(undoing_a_ban_tells_of_the_appeal_that_it_grants) {
  const Page banned = ban(ann, "b/1/2", "1");
  appeal(author);
  BOOST_CHECK(shows(ann.submit(banned.undo()), "This grants the appeal"));
}

BOOST_AUTO_TEST_CASE(a_refused_answer_comes_back_though_the_appeal_is_decided) {
  ban(ann, "b/1/2", "1");
  appeal(author);
  const Form stale = ann.get("/mod/bans").form({"act=lift"}).type("answer", "Welcome back");
  bob.submit(bob.press("/mod/bans", {"act=deny"}).consent());
  BOOST_CHECK(tells_of_change(ann.submit(stale), "Welcome back"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
