#include <boost/test/unit_test.hpp>

#include "lib/app/account/invites.h"
#include "lib/app/admin/import.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/reporting.h"
#include "lib/people/companies/companies.h"
#include "tests/community.h"

namespace {

struct Moderation : Community {
  Moderation() { new_log(); }

  std::string report(AccountId by, const std::string& ref) {
    return refusal_of([&] {
      actions::report_post(context, member(by), PostRef::parse(ref), {reports::Reason::kSpam});
    });
  }

  AccountId author = join();
  Staff moderator = as_staff(seat(Role::kModerator));
  std::string thread = post(author, "b");
  std::string reply = post(author, "b/1");
};

const std::array kActsOnWhatShows{acts::kKeep, acts::kKeepAndMute, acts::kSpoiler, acts::kUnspoiler,
                                  acts::kRestoreFile};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(moderation, Moderation)

BOOST_AUTO_TEST_CASE(act_on_a_post_that_another_has_deleted_says_so_and_is_not_logged) {
  report(join(), reply);
  act(kOperator, acts::kDelete, {reply});
  for (const acts::Act& late : kActsOnWhatShows)
    BOOST_TEST(act(moderator, late, {reply}) == "post_deleted", late.name);
  BOOST_TEST(new_log() == "delete");
  BOOST_TEST(!shows(reply));
}

BOOST_AUTO_TEST_CASE(act_in_a_deleted_thread_says_so_and_is_not_logged) {
  act(kOperator, acts::kDelete, {reply});
  act(kOperator, acts::kDelete, {thread});
  for (const acts::Act& late :
       {acts::kRestore, acts::kKeep, acts::kPin, acts::kLock, acts::kRestoreFile})
    BOOST_TEST(act(moderator, late, {reply}) == "thread_deleted", late.name);
  BOOST_TEST(act(moderator, acts::kKeep, {thread}) == "thread_deleted");
  BOOST_TEST(new_log() == "delete delete");
  BOOST_TEST(act(moderator, acts::kRestore, {reply, thread}) == "accepted");
  BOOST_TEST(shows(reply));
  BOOST_TEST(new_log() == "restore restore");
}

BOOST_AUTO_TEST_CASE(reply_is_not_restored_into_a_thread_that_reports_hide) {
  config.moderation.reports_to_hide = 1;
  act(moderator, acts::kDelete, {reply});
  report(author, thread);
  BOOST_TEST(act(moderator, acts::kRestore, {reply}) == "thread_hidden");
  BOOST_TEST(new_log() == "delete hide");
}

BOOST_AUTO_TEST_CASE(company_is_logged_only_when_it_changes) {
  join("ann@acme.example");
  const CompanyId id(std::stoi(value("SELECT id FROM companies")));
  const auto logged = [&](const char* name, const char* networks) {
    new_log();
    perform(kOperator, acts::kChangeCompany,
            {{"id", id.str()}, {"name", name}, {"networks", networks}});
    return new_log();
  };
  BOOST_TEST(logged("acme.example", "") == "");
  BOOST_TEST(logged("Acme", "") == "change_company");
  BOOST_TEST(logged("Acme", "192.0.2.0/24 198.51.100.7") == "change_company");
  BOOST_TEST(logged(" Acme ", "198.51.100.7/32, 192.0.2.9/24") == "");
  BOOST_TEST(attempt(kOperator, acts::kChangeCompany,
                     {{"id", std::to_string(id.value() + 1)}, {"name", "Gone"}}) == "not_found");
}

BOOST_AUTO_TEST_CASE(role_is_logged_only_when_it_changes) {
  const AccountId id = join();
  const auto logged = [&](std::optional<Role> role, const char* on) {
    new_log();
    seat(role, on, id);
    return new_log();
  };
  BOOST_TEST(logged(std::nullopt, "") == "");
  BOOST_TEST(logged(Role::kModerator, "") == "make_moderator");
  BOOST_TEST(logged(Role::kModerator, "") == "");
  BOOST_TEST(logged(std::nullopt, "b") == "");
  BOOST_TEST(logged(Role::kAdmin, "") == "make_admin");
  BOOST_TEST(logged(std::nullopt, "") == "make_member");
}

BOOST_AUTO_TEST_CASE(act_that_changes_nothing_is_not_logged) {
  for (const acts::Act& twice :
       {acts::kKeep, acts::kPin, acts::kLock, acts::kDelete, acts::kRestore}) {
    for (int time = 0; time < 2; ++time) BOOST_TEST(act(moderator, twice, {reply}) == "accepted");
  }
  BOOST_TEST(act(moderator, acts::kKeepAndMute, {reply}) == "no_reporters");
  BOOST_TEST(new_log() == "keep pin lock delete restore");

  for (int time = 0; time < 2; ++time) {
    perform(kOperator, acts::kSwitchSite, {{"closed", "1"}});
    perform(moderator, acts::kRestrictBoard, {{"board", "b"}, {"slow_seconds", "5"}});
    change_board("b", {.title = "new"});
    add_domain("acme.example", "Acme");
    perform(kOperator, acts::kDismissDomain, {{"domain", "acme.example"}});
    perform(kOperator, acts::kRemoveFilter, {{"id", "1"}});
    perform(kOperator, acts::kRevokeBatch, {{"batch", "none"}});
  }
  BOOST_TEST(new_log() == "close_site slow_board change_board add_domain");
}

BOOST_AUTO_TEST_CASE(act_on_several_posts_happens_to_all_or_none) {
  report(join(), thread);
  act(moderator, acts::kDelete, {reply});
  BOOST_TEST(act(moderator, acts::kKeep, {thread, reply}) == "post_deleted");
  BOOST_TEST(value("SELECT count(*) FROM reports WHERE closed_at IS NULL") == "1");
  BOOST_TEST(new_log() == "delete");
}

BOOST_AUTO_TEST_CASE(staff_act_only_where_they_have_a_seat) {
  add_board("acme", {.access = Access::kDomains, .domains = {"acme.example"}});
  const std::string inside = post(join("ann@acme.example"), "acme");
  const Staff local = as_staff(seat(Role::kModerator, "acme"));
  BOOST_TEST(act(as_staff(seat(Role::kAdmin)), acts::kDelete, {inside}) == "not_found");
  BOOST_TEST(act(local, acts::kDelete, {thread}) == "not_found");
  BOOST_TEST(act(local, acts::kDelete, {inside}) == "accepted");
}

BOOST_AUTO_TEST_CASE(admins_actions_refuse_a_moderator_whoever_calls_them) {
  for (const acts::Act& what : {acts::kSaveBoard, acts::kSwitchSite, acts::kAddDomain,
                                acts::kRemoveDomain, acts::kMoveDomain, acts::kAddFilter}) {
    for (const char* name : {"", "b"})
      BOOST_TEST(attempt(moderator, what, {{"board", name}}) == "admins_only", what.name);
  }
  for (const auto& action : std::vector<std::function<void()>>{
           [&] { actions::import_domains(context, moderator, {}); },
           [&] { actions::make_invites(context, moderator, {}); },
           [&] {
             actions::open_seat(context, moderator, {"x", Role::kAdmin});
           }}) {
    BOOST_TEST(refusal_of(action) == "admins_only");
  }
  BOOST_TEST(act(moderator, acts::kClearAuthor, {reply}) == "admins_only");
}

BOOST_AUTO_TEST_CASE(form_of_a_post_names_only_the_acts_on_posts) {
  BOOST_TEST(&acts::find_act("post", "keep") == &acts::kKeep);
  BOOST_TEST(&acts::find_act("post", "keep_and_mute") == &acts::kKeepAndMute);
  for (const char* other : {"", "kKeep", "Keep", "keep ", "close_site"})
    BOOST_TEST(refusal_of([&] { acts::find_act("post", other); }) == "field_missing", other);
}

BOOST_AUTO_TEST_CASE(only_reports_of_week_old_accounts_hide_a_post_and_only_until_it_is_kept) {
  config.limits.enabled = true;
  config.moderation.reports_to_hide = 2;
  const AccountId early = join();
  const std::array established{join(), join()};
  reply = post(author, "b/1");
  clock.advance(Days(6));
  report(early, reply);
  clock.advance(Days(1));
  report(established[0], reply);
  BOOST_TEST(shows(reply));
  report(established[1], reply);
  BOOST_TEST(!shows(reply));
  act(moderator, acts::kKeep, {reply});
  for (const AccountId again : established) BOOST_TEST(report(again, reply) == "accepted");
  BOOST_TEST(shows(reply));
}

BOOST_AUTO_TEST_CASE(muted_reporter_reports_again_after_thirty_days) {
  const AccountId liar = join();
  report(liar, reply);
  act(moderator, acts::kKeepAndMute, {reply});
  clock.advance(Days(30) - Minutes(1));
  BOOST_TEST(report(liar, thread) == "reports_muted");
  clock.advance(Minutes(1));
  BOOST_TEST(report(liar, thread) == "accepted");
}

BOOST_AUTO_TEST_CASE(deleted_post_can_be_restored_for_seven_days) {
  for (const auto& [days, answer] : {std::pair{6, "accepted"}, {8, "no_such_post"}}) {
    act(moderator, acts::kDelete, {thread});
    clock.advance(Days(days));
    actions::run_housekeeping(context);
    BOOST_TEST(act(moderator, acts::kRestore, {thread}) == answer);
  }
}

BOOST_AUTO_TEST_CASE(clearing_an_author_takes_their_last_day_and_what_waits) {
  clock.advance(Hours(25));
  const std::string recent = post(author, "b/1");
  post(author, "b/1", {.delay = actions::Delay::kDay});
  const std::string others = post(join(), "b/1");
  act(kOperator, acts::kClearAuthor, {recent});
  BOOST_TEST((shows(reply) && !shows(recent) && shows(others)));
  BOOST_TEST(pending_states() == std::multiset<std::string>{"rejected"});
}

BOOST_AUTO_TEST_SUITE_END()
