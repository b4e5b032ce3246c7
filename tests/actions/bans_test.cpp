#include <boost/test/unit_test.hpp>

#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/account/sessions.h"
#include "lib/app/reading/moderation.h"
#include "tests/community.h"

namespace {

const actions::BanRequest kEverywhere{.reason = "a reason", .site_wide = true};

struct Bans : Community {
  std::vector<sanctions::Sanction> bans_seen_by(const Staff& staff) {
    Tx tx(connection);
    return reading::read_bans(tx, staff, clock.now());
  }

  SanctionId only_ban() { return bans_seen_by(kOperator).at(0).id; }

  std::string lift(const Staff& by) {
    return refusal_of([&] { actions::lift_ban(context, by, only_ban()); });
  }

  std::string deny(const Staff& by) {
    return refusal_of([&] { actions::deny_appeal(context, by, only_ban()); });
  }

  void appeal() { actions::appeal(context, sanctions::appeal_pass(context, only_ban()), "sorry"); }

  bool signs_in(const std::string& address) {
    return actions::sign_in(context, {Secret(address), kPassword}).token.has_value();
  }

  std::string posting(AccountId by) {
    return refusal_of([&] { post(by, "b"); });
  }

  Staff moderator = as_staff(seat(Role::kModerator));
  AccountId author = join("ann@acme.example");
  std::string written = post(author, "b", {.text = "rude"});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(bans, Bans)

BOOST_AUTO_TEST_CASE(ban_ends_on_its_day) {
  act(moderator, Act::kBan, {written}, {"a reason", 3});
  clock.advance(Days(3) - Minutes(1));
  BOOST_TEST(posting(author) == "banned_here");
  clock.advance(Minutes(1));
  BOOST_TEST(posting(author) == "accepted");
}

BOOST_AUTO_TEST_CASE(nobody_reviews_a_ban_on_their_own_account) {
  act(moderator, Act::kBan, {written});
  appeal();
  for (const auto& [role, on] :
       {std::pair{Role::kModerator, "b"}, {Role::kModerator, ""}, {Role::kAdmin, ""}}) {
    const Staff banned = as_staff(seat(role, on, author));
    new_log();
    BOOST_TEST(lift(banned) == "own_ban");
    BOOST_TEST(deny(banned) == "own_ban");
    BOOST_TEST(new_log() == "");
  }
  BOOST_TEST(lift(moderator) == "accepted");
}

BOOST_AUTO_TEST_CASE(appeal_is_turned_down_only_if_there_is_one_and_only_once) {
  act(moderator, Act::kBan, {written});
  new_log();
  BOOST_TEST(deny(moderator) == "no_appeal");
  appeal();
  for (int time = 0; time < 2; ++time) BOOST_TEST(deny(moderator) == "accepted");
  BOOST_TEST(new_log() == "deny_appeal");
}

BOOST_AUTO_TEST_CASE(ban_from_the_site_locks_a_member_out) {
  const TokenId epoch = member(author).account.epoch;
  act(moderator, Act::kBan, {written}, kEverywhere);
  BOOST_TEST((member(author).account.epoch != epoch));
  BOOST_TEST(!signs_in("ann@acme.example"));
}

BOOST_AUTO_TEST_CASE(ban_from_the_site_stops_an_admins_posts_and_locks_them_out_with_the_seat) {
  seat(Role::kAdmin, "", author);
  const TokenId epoch = member(author).account.epoch;
  new_log();
  BOOST_TEST(act(moderator, Act::kBan, {written}, kEverywhere) == "accepted");
  BOOST_TEST(new_log() == "ban_everywhere");
  BOOST_TEST((member(author).account.epoch == epoch));
  BOOST_TEST(signs_in("ann@acme.example"));
  BOOST_TEST(posting(author) == "banned_here");
  BOOST_TEST(refusal_of([&] { post(author, "b", {.as_staff = true}); }) == "banned_here");
  BOOST_TEST(act(as_staff(author), Act::kPin, {written}) == "accepted");

  seat(Role::kAdmin, "", author);
  BOOST_TEST((member(author).account.epoch == epoch));
  seat(Role::kModerator, "", author);
  BOOST_TEST((member(author).account.epoch != epoch));
  BOOST_TEST(!signs_in("ann@acme.example"));
}

BOOST_AUTO_TEST_CASE(ban_from_the_site_stays_in_sight_when_its_board_becomes_a_companys) {
  act(moderator, Act::kBan, {written}, kEverywhere);
  appeal();
  BOOST_TEST(bans_seen_by(moderator).at(0).offence.source == "rude");
  actions::change_board(context, kOperator, BoardName::parse("b"),
                        {.title = "b", .access = Access::kDomains, .domains = {"acme.example"}});
  const Staff admin = as_staff(seat(Role::kAdmin));
  const sanctions::Sanction seen = bans_seen_by(admin).at(0);
  BOOST_TEST(seen.appeal.value() == "sorry");
  BOOST_TEST((seen.board.empty() && seen.offence.source.empty() && !seen.offence.post));
  {
    Tx tx(connection);
    BOOST_TEST(reading::read_queue(context, tx, admin).open_appeals == 1);
  }
  add_board("other");
  const Staff elsewhere = as_staff(seat(Role::kModerator, "other"));
  BOOST_TEST(bans_seen_by(elsewhere).empty());
  BOOST_TEST(lift(elsewhere) == "not_found");
  BOOST_TEST(lift(as_staff(seat(Role::kModerator, "b"))) == "board_staff_only");
  BOOST_TEST(lift(admin) == "accepted");
}

BOOST_AUTO_TEST_CASE(bad_request_gets_the_same_answer_whether_or_not_the_post_is_linked) {
  const std::string unlinked = post(author, "b");
  actions::unlink_own_post(context, member(author), PostRef::parse(unlinked));
  const Staff local = as_staff(seat(Role::kModerator, "b"));
  for (const std::string& ref : {written, unlinked}) {
    BOOST_TEST(act(moderator, Act::kWarn, {ref}, {" "}) == "field_missing");
    BOOST_TEST(act(local, Act::kBan, {ref}, kEverywhere) == "board_staff_only");
  }
}

BOOST_AUTO_TEST_SUITE_END()
