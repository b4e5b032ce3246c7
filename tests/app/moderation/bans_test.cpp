#include <boost/test/unit_test.hpp>

#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/account/sessions.h"
#include "lib/app/reading/moderation.h"
#include "tests/community.h"

namespace {

const BanForm kEverywhere{.reason = "a reason", .site_wide = true};

struct Bans : Community {
  std::vector<reading::ListedBan> bans_seen_by(const Staff& staff) {
    return query(context, reading::read_bans, staff, PageRequest{}).rows;
  }

  SanctionId only_ban() { return bans_seen_by(kOperator).at(0).id; }

  std::string lift(const Staff& by, const std::string& answer = "") {
    return attempt(by, acts::kLiftBan, {{"id", only_ban().str()}, {"answer", answer}});
  }

  std::string deny(const Staff& by, const std::string& answer = "") {
    return attempt(by, acts::kDenyAppeal, {{"id", only_ban().str()}, {"answer", answer}});
  }

  bool has_unread_answer() { return status_of(author).has_unread_answer; }

  void appeal() { actions::appeal(context, sanctions::appeal_pass(context, only_ban()), "sorry"); }

  bool signs_in(const std::string& address) {
    return actions::sign_in(context, {Secret(address), kPassword}).token.has_value();
  }

  bool token_works() {
    return query(context, access::find_member, token, SanctionMatches()).has_value();
  }
  std::string posting(AccountId by) {
    return refusal_of([&] { post(by, "b"); });
  }

  Staff moderator = as_staff(seat(Role::kModerator));
  AccountId author = join("ann@acme.example");
  std::string written = post(author, "b", {.text = "rude"});
  accounts::KeyedToken token{{author, TokenId(1), member(author).account.epoch}, key_of(author)};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(bans, Bans)

BOOST_AUTO_TEST_CASE(ban_ends_on_its_day) {
  act(moderator, acts::kBan, {written}, {"a reason", 3});
  clock.advance(Days(3) - Minutes(1));
  BOOST_TEST(posting(author) == "banned_here");
  clock.advance(Minutes(1));
  BOOST_TEST(posting(author) == "accepted");
}

BOOST_AUTO_TEST_CASE(nobody_reviews_a_ban_on_their_own_account) {
  act(moderator, acts::kBan, {written});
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
  act(moderator, acts::kBan, {written});
  new_log();
  BOOST_TEST(deny(moderator) == "no_appeal");
  appeal();
  for (int time = 0; time < 2; ++time) BOOST_TEST(deny(moderator) == "accepted");
  BOOST_TEST(new_log() == "deny_appeal");
}

BOOST_AUTO_TEST_CASE(ban_from_the_site_locks_a_member_out_and_touches_no_account) {
  const std::string rows = "SELECT string_agg(xmin || ' ' || xmax, ' ' ORDER BY id) FROM accounts";
  const std::string before = value(rows);
  act(moderator, acts::kBan, {written}, kEverywhere);
  BOOST_TEST(value(rows) == before);
  BOOST_TEST(!token_works());
  BOOST_TEST(!signs_in("ann@acme.example"));
}

BOOST_AUTO_TEST_CASE(ban_from_the_site_stops_an_admins_posts_and_locks_them_out_with_the_seat) {
  seat(Role::kAdmin, "", author);
  new_log();
  BOOST_TEST(act(moderator, acts::kBan, {written}, kEverywhere) == "accepted");
  BOOST_TEST(new_log() == "ban_everywhere");
  BOOST_TEST(token_works());
  BOOST_TEST(signs_in("ann@acme.example"));
  BOOST_TEST(posting(author) == "banned_here");
  BOOST_TEST(refusal_of([&] { post(author, "b", {.as_staff = true}); }) == "banned_here");
  BOOST_TEST(act(as_staff(author), acts::kPin, {written}) == "accepted");

  seat(Role::kAdmin, "", author);
  BOOST_TEST(token_works());
  seat(Role::kModerator, "", author);
  BOOST_TEST(!token_works());
  BOOST_TEST(!signs_in("ann@acme.example"));
}

BOOST_AUTO_TEST_CASE(ban_from_the_site_stays_in_sight_when_its_board_becomes_a_companys) {
  act(moderator, acts::kBan, {written}, kEverywhere);
  appeal();
  BOOST_TEST(bans_seen_by(moderator).at(0).source == "rude");
  change_board("b", {.title = "b", .access = Access::kDomains, .domains = {"acme.example"}});
  const Staff admin = as_staff(seat(Role::kAdmin));
  const sanctions::Sanction seen = bans_seen_by(admin).at(0);
  BOOST_TEST(seen.appeal.value() == "sorry");
  BOOST_TEST((seen.board.empty() && seen.source.empty() && !seen.post));
  {
    ReadTx tx(context);
    BOOST_TEST(reading::read_queue(tx, admin, reading::QueueList::kReported, {}).open_appeals == 1);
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
    BOOST_TEST(act(moderator, acts::kWarn, {ref}, {" "}) == "field_missing");
    BOOST_TEST(act(local, acts::kBan, {ref}, kEverywhere) == "board_staff_only");
  }
}

BOOST_AUTO_TEST_CASE(post_earns_no_ban_that_another_of_its_bans_covers) {
  const auto after = [&](const BanForm& form) {
    clock.advance(Hours(1));
    BOOST_TEST(act(moderator, acts::kBan, {written}, form) == "accepted");
    return value("SELECT string_agg(reason, ', ' ORDER BY reason) FROM sanctions");
  };
  new_log();
  BOOST_TEST(after({"week", 7}) == "week");
  BOOST_TEST(after({"again", 7}) == "week");
  BOOST_TEST(after({"day", 1}) == "week");
  BOOST_TEST(after({"for good"}) == "for good");
  BOOST_TEST(after({"site", 3, true}) == "for good, site");
  BOOST_TEST(after({"board"}) == "for good, site");
  BOOST_TEST(new_log() == "ban ban ban_everywhere");
  BOOST_TEST(attempt(moderator, acts::kLiftBan,
                     {{"id", value("SELECT id FROM sanctions WHERE site_wide")}}) == "accepted");
  BOOST_TEST(value("SELECT string_agg(reason, ', ') FROM sanctions") == "for good");
  BOOST_TEST(posting(author) == "banned_here");
}

BOOST_AUTO_TEST_CASE(sterner_ban_can_be_appealed_anew) {
  act(moderator, acts::kBan, {written}, {"week", 7});
  const Secret pass = sanctions::appeal_pass(context, only_ban());
  actions::appeal(context, pass, "sorry");
  BOOST_TEST(deny(moderator, "No") == "accepted");
  act(moderator, acts::kBan, {written}, {"for good"});
  actions::appeal(context, pass, "too hard");
  const sanctions::Sanction ban = bans_seen_by(kOperator).at(0);
  BOOST_TEST((ban.appeal == "too hard" && !ban.appeal_denied));
}

BOOST_AUTO_TEST_CASE(granted_appeal_frees_its_author_who_reads_the_answer) {
  act(moderator, acts::kBan, {written});
  const SanctionId id = only_ban();
  appeal();
  BOOST_TEST(!has_unread_answer());
  lift(moderator, "Fair enough");
  BOOST_TEST(
      (bans_seen_by(kOperator).empty() && posting(author) == "accepted" && has_unread_answer()));
  const auto own = sanctions_of(author);
  BOOST_TEST((own.size() == 1 && own.at(0).appeal_granted && own.at(0).answer == "Fair enough"));
  actions::mark_sanctions_read(context, member(author));
  BOOST_TEST(!has_unread_answer());
  BOOST_TEST(attempt(moderator, acts::kDenyAppeal, {{"id", id.str()}}) == "no_such_ban");
  BOOST_TEST(!status_of(author).has_any_ban);
}

BOOST_AUTO_TEST_CASE(ban_that_is_lifted_after_a_denied_appeal_grants_none) {
  act(moderator, acts::kBan, {written});
  appeal();
  deny(moderator);
  BOOST_TEST(lift(moderator) == "accepted");
  BOOST_TEST(sanctions_of(author).empty());
}

BOOST_AUTO_TEST_SUITE_END()
