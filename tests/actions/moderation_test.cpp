#include <boost/test/unit_test.hpp>

#include "lib/app/account/invites.h"
#include "lib/app/admin/import.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/reporting.h"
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

constexpr Act kActsOnWhatShows[] = {Act::kKeep, Act::kKeepAndMute, Act::kSpoiler, Act::kUnspoiler,
                                    Act::kRestoreFile};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(moderation, Moderation)

BOOST_AUTO_TEST_CASE(act_on_a_post_that_another_has_deleted_says_so_and_is_not_logged) {
  report(join(), reply);
  act(kOperator, Act::kDelete, {reply});
  for (const Act late : kActsOnWhatShows)
    BOOST_TEST(act(moderator, late, {reply}) == "post_deleted", name_of(late));
  BOOST_TEST(new_log() == "delete");
  BOOST_TEST(!shows(reply));
}

BOOST_AUTO_TEST_CASE(act_in_a_deleted_thread_says_so_and_is_not_logged) {
  act(kOperator, Act::kDelete, {reply});
  act(kOperator, Act::kDelete, {thread});
  for (const Act late : {Act::kRestore, Act::kKeep, Act::kPin, Act::kLock, Act::kRestoreFile})
    BOOST_TEST(act(moderator, late, {reply}) == "thread_deleted", name_of(late));
  BOOST_TEST(act(moderator, Act::kKeep, {thread}) == "thread_deleted");
  BOOST_TEST(new_log() == "delete delete");
  BOOST_TEST(act(moderator, Act::kRestore, {reply, thread}) == "accepted");
  BOOST_TEST(shows(reply));
  BOOST_TEST(new_log() == "restore restore");
}

BOOST_AUTO_TEST_CASE(reply_is_not_restored_into_a_thread_that_reports_hide) {
  config.moderation.reports_to_hide = 1;
  act(moderator, Act::kDelete, {reply});
  report(author, thread);
  BOOST_TEST(act(moderator, Act::kRestore, {reply}) == "thread_hidden");
  BOOST_TEST(new_log() == "delete hide");
}

BOOST_AUTO_TEST_CASE(company_is_logged_only_when_it_changes) {
  join("ann@acme.example");
  const CompanyId id(std::stoi(value("SELECT id FROM companies")));
  const auto logged = [&](const char* name, const char* networks) {
    new_log();
    actions::change_company(context, kOperator, id, name, networks);
    return new_log();
  };
  BOOST_TEST(logged("acme.example", "") == "");
  BOOST_TEST(logged("Acme", "") == "change_company");
  BOOST_TEST(logged("Acme", "192.0.2.0/24 198.51.100.7") == "change_company");
  BOOST_TEST(logged(" Acme ", "198.51.100.7/32, 192.0.2.9/24") == "");
  BOOST_TEST(refusal_of([&] {
               actions::change_company(context, kOperator, CompanyId(id.value() + 1), "Gone", "");
             }) == "not_found");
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
  for (const Act twice : {Act::kKeep, Act::kPin, Act::kLock, Act::kDelete, Act::kRestore}) {
    for (int time = 0; time < 2; ++time) BOOST_TEST(act(moderator, twice, {reply}) == "accepted");
  }
  BOOST_TEST(act(moderator, Act::kKeepAndMute, {reply}) == "no_reporters");
  BOOST_TEST(new_log() == "keep pin lock delete restore");

  const Domain domain = Domain::parse("acme.example");
  for (int time = 0; time < 2; ++time) {
    actions::set_site_closed(context, kOperator, true);
    actions::restrict_board(context, moderator, BoardName::parse("b"), {.slow_seconds = 5});
    actions::change_board(context, kOperator, BoardName::parse("b"), {.title = "new"});
    actions::add_domain(context, kOperator, domain, "Acme");
    actions::dismiss_domain_request(context, kOperator, domain);
    actions::remove_filter(context, kOperator, FilterId(1));
    actions::revoke_invite_batch(context, kOperator, "none");
  }
  BOOST_TEST(new_log() == "close_site slow_board change_board add_domain");
}

BOOST_AUTO_TEST_CASE(act_on_several_posts_happens_to_all_or_none) {
  report(join(), thread);
  act(moderator, Act::kDelete, {reply});
  BOOST_TEST(act(moderator, Act::kKeep, {thread, reply}) == "post_deleted");
  BOOST_TEST(value("SELECT count(*) FROM reports") == "1");
  BOOST_TEST(new_log() == "delete");
}

BOOST_AUTO_TEST_CASE(staff_act_only_where_they_have_a_seat) {
  add_board("acme", {.access = Access::kDomains, .domains = {"acme.example"}});
  const std::string inside = post(join("ann@acme.example"), "acme");
  const Staff local = as_staff(seat(Role::kModerator, "acme"));
  BOOST_TEST(act(as_staff(seat(Role::kAdmin)), Act::kDelete, {inside}) == "not_found");
  BOOST_TEST(act(local, Act::kDelete, {thread}) == "not_found");
  BOOST_TEST(act(local, Act::kDelete, {inside}) == "accepted");
}

BOOST_AUTO_TEST_CASE(admins_actions_refuse_a_moderator_whoever_calls_them) {
  const BoardName name = BoardName::parse("b");
  const Domain domain = Domain::parse("acme.example");
  for (const auto& action : std::vector<std::function<void()>>{
           [&] { actions::add_board(context, moderator, name, {}); },
           [&] { actions::change_board(context, moderator, name, {}); },
           [&] { actions::set_site_closed(context, moderator, true); },
           [&] { actions::add_domain(context, moderator, domain, "Acme"); },
           [&] { actions::remove_domain(context, moderator, domain); },
           [&] { actions::import_domains(context, moderator, {}); },
           [&] { actions::move_domain(context, moderator, domain, "Acme"); },
           [&] { actions::add_filter(context, moderator, name, {}); },
           [&] { actions::make_invites(context, moderator, {}); },
           [&] {
             actions::open_seat(context, moderator, {"x", Role::kAdmin});
           }}) {
    BOOST_TEST(refusal_of(action) == "admins_only");
  }
  BOOST_TEST(act(moderator, Act::kClearAuthor, {reply}) == "admins_only");
  BOOST_TEST(act(moderator, Act::kCloseSite, {reply}) == "field_missing");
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
  act(moderator, Act::kKeep, {reply});
  for (const AccountId again : established) BOOST_TEST(report(again, reply) == "accepted");
  BOOST_TEST(shows(reply));
}

BOOST_AUTO_TEST_CASE(muted_reporter_reports_again_after_thirty_days) {
  const AccountId liar = join();
  report(liar, reply);
  act(moderator, Act::kKeepAndMute, {reply});
  clock.advance(Days(30));
  BOOST_TEST(report(liar, thread) == "reports_muted");
  clock.advance(Days(1));
  BOOST_TEST(report(liar, thread) == "accepted");
}

BOOST_AUTO_TEST_CASE(deleted_post_can_be_restored_for_seven_days) {
  for (const auto& [days, answer] : {std::pair{6, "accepted"}, {8, "no_such_post"}}) {
    act(moderator, Act::kDelete, {thread});
    clock.advance(Days(days));
    actions::run_housekeeping(context);
    BOOST_TEST(act(moderator, Act::kRestore, {thread}) == answer);
  }
}

BOOST_AUTO_TEST_CASE(clearing_an_author_takes_their_last_day_and_what_waits) {
  clock.advance(Hours(25));
  const std::string recent = post(author, "b/1");
  post(author, "b/1", {.delay = actions::Delay::kDay});
  const std::string others = post(join(), "b/1");
  act(kOperator, Act::kClearAuthor, {recent});
  BOOST_TEST((shows(reply) && !shows(recent) && shows(others)));
  BOOST_TEST(pending_states() == std::multiset<std::string>{"rejected"});
}

BOOST_AUTO_TEST_SUITE_END()
