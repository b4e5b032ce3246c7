
#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/account/invites.h"
#include "lib/app/account/joining.h"
#include "lib/app/account/security.h"
#include "lib/app/account/sessions.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/pinning.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/posting/voting.h"
#include "lib/forum/posts/authorships.h"
#include "lib/people/accounts/codes.h"
#include "tests/migrations/disk_thief.h"
#include "tests/migrations/released_site.h"

namespace {

constexpr int kPosts = 700;
constexpr int kThreads = 60;

// Who writes next, and where. A few members write much, and most write little.
struct Week {
  std::size_t next_author() { return std::min(random() % 40, random() % 40); }
  int next_thread(int post) {
    return post < kThreads ? post + 1 : static_cast<int>(random() % kThreads) + 1;
  }

  std::mt19937 random{14};                      // NOLINT(*-msc32-c,*-msc51-cpp)
  std::map<std::string, std::int64_t> authors;  // By the post's id.
  DiskThief::Deeds deeds;
};

const std::string kNextTransaction = "SELECT pg_snapshot_xmax(pg_current_snapshot())";
// With two guesses for each deed, always naming the busiest members would be right a tenth of the
// time.
constexpr double kChance = 0.15;

// Forty colleagues sign up on one day, with the limits on and all that a law can demand.
struct BusySite : Community {
  BusySite() {
    config.limits = {
        .enabled = true, .post_seconds = 1, .thread_seconds = 1, .threads_per_day = 100};
    config.accounts.invite_age_days = 0;
    config.retention = {.client_days = 30, .address_days = 30, .authorship_days = 30};
    add_domain("acme.example", "Acme");
    for (int number = 1; number <= 40; ++number) {
      const Email email = Email::parse(ReleasedSite::address(number));
      Secret code;
      write([&](WriteTx& tx) { code = accounts::new_code(tx, email); });
      const auto made = actions::sign_up(context, {email, code, kPassword}).credentials;
      author_keys.emplace(members.emplace_back(made.account), made.key);
      mailboxes.push_back(member(members.back()).account.mailbox.value().str());
    }
  }

  // Each day has its housekeeping and its backup. The week ends at noon.
  void live_a_week() {
    clock.advance(std::chrono::ceil<Seconds>(clock.today() + Days(1) + Hours(12) - clock.now()));
    for (int count = 0; count < kPosts; ++count) {
      clock.advance(Seconds(Days(7)) / kPosts);
      if (count == kPosts * 11 / 14 - 1) before_two_days = week;
      const std::size_t who = week.next_author();
      const int thread = week.next_thread(count);
      if (count % 50 == 0)
        actions::sign_in(context, {Secret(OldSite::address(static_cast<int>(who) + 1)), kPassword});
      const std::string ref = write_post(who, thread, count);
      if (ref != "pending") react(members[who], ref, count);
      if (count % 100 != 60) continue;
      actions::run_housekeeping(context);
      backups.emplace_back(connection).tables.erase("recent_posts");
      backups.back().tables.erase("rate_limits");
    }
  }

  // Notes whose the action's transaction was.
  template <class Action>
  void deed(AccountId by, const Action& action) {
    const std::int64_t transaction = std::stoll(value(kNextTransaction));
    if (refusal_of(action) == "accepted") week.deeds[transaction] = by.value();
  }

  std::string write_post(std::size_t who, int thread, int count) {
    const bool opens = count < kThreads;
    actions::PostRequest request{.text = "text " + std::to_string(count),
                                 .poll = opens ? "Yes\nNo" : "",
                                 .poll_number = count % 2 == 0 ? "Pay" : "",
                                 .ip_address = "192.0.2." + std::to_string(who),
                                 .user_agent = std::string(who * 7, 'a')};
    if (!opens && count % 5 == 0) request.delay = actions::Delay::kDay;
    std::string ref;
    deed(members[who],
         [&] { ref = post(members[who], opens ? "b" : "b/" + std::to_string(thread), request); });
    const std::string name =
        request.delay ? value("SELECT id FROM pending_posts WHERE source = '" + request.text + "'")
                      : to_subject(id_of(ref));
    week.authors[name] = members[who].value();
    return ref;
  }

  void react(AccountId author, const std::string& ref, int count) {
    const Member reader = member(members[week.next_author()]);
    const PostRef written = PostRef::parse(ref);
    if (count % 3 == 0)
      deed(reader.id(), [&] {
        actions::report_post(context, reader, written, {reports::Reason::kSpam, ""});
      });
    deed(reader.id(), [&] { actions::vote(context, reader, written, {"1", "185k", "2"}); });
    deed(reader.id(), [&] { actions::agree(context, reader, written); });
    if (count % 7 == 0)
      deed(reader.id(), [&] { actions::take_back_agreement(context, reader, written); });
    // Once in each thread, since two pins of one thread are plainly its opener's.
    if (const PostId id = id_of(ref); id.number == PostNumber(3)) {
      const AccountId opener(week.authors.at(to_subject(id.opening_post())));
      deed(opener, [&] { actions::pin_reply(context, member(opener), {written}); });
    }
    const auto company = count % 2 == 0 ? std::optional<std::string>("Acme") : std::nullopt;
    refusal_of(
        [&] { actions::make_own_invite(context, member(members[week.next_author()]), company); });
    if (count % 4 != 0) return;
    BOOST_REQUIRE(act(kOperator, acts::kWarn, {ref}) == "accepted");
    actions::mark_sanctions_read(context, member(author));
  }

  const std::string log_start = value("SELECT pg_current_wal_insert_lsn()");
  Week week;
  Week before_two_days;
  std::vector<Thief> backups;
  std::vector<AccountId> members;
  std::vector<std::string> mailboxes;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(thieves)

BOOST_FIXTURE_TEST_CASE(thief_does_no_better_than_chance_after_a_busy_week, BusySite) {
  live_a_week();
  const DiskThief thief(connection, keys, log_start);
  BOOST_TEST(thief.log_records > 10'000);
  BOOST_TEST(thief.name(week.deeds) < kChance);
  BOOST_TEST(thief.pair(before_two_days.deeds) == "");

  const Thief rows(connection);
  for (const char* table :
       {"pending_posts", "sanctions", "reports", "voters", "agreement_marks", "kept_clients"})
    BOOST_TEST(rows.tables.at(table).size() > 100, table);
  BOOST_TEST(rows.tables.at("pinned_replies").size() > 10U);
  BOOST_TEST(rows.pair_posts(before_two_days.authors) == "");
  BOOST_TEST(rows.name_mailboxes(mailboxes) < 10);
  for (const Thief& backup : backups) BOOST_TEST(backup.pair_posts(week.authors) == "");
  std::set<std::size_t> sizes;
  for (const Thief::Row& counts : rows.tables.at("number_counts"))
    sizes.insert(counts.at("sealed").size());
  BOOST_TEST(sizes.size() == 1);

  // What the docs admit: two days of posts can be grouped.
  BOOST_TEST(rows.pair_posts(week.authors).starts_with("recent_posts names"));
}

BOOST_FIXTURE_TEST_CASE(same_thief_wins_against_the_second_release_until_it_is_migrated,
                        LinkedSite) {
  const std::string start = ask("SELECT pg_current_wal_insert_lsn()");
  Week week;
  for (int count = 0; count < kPosts; ++count) {
    const AccountId author = members[week.next_author()];
    week.deeds[std::stoll(ask(kNextTransaction))] = author.value();
    week.authors[to_subject(old_post(author, week.next_thread(count)))] = author.value();
  }
  BOOST_TEST(DiskThief(old, keys, start).name(week.deeds) > 0.9);
  BOOST_TEST(DiskThief(old, crypto::Keys::generate(), start).pair(week.deeds) == "link_counts ");

  upgrade(keys);
  run("UPDATE site SET closed = closed");
  BOOST_CHECK_THROW(DiskThief(old, keys, start), std::runtime_error);  // That log is gone.
  const std::string later = ask("SELECT pg_current_wal_insert_lsn()");
  run("UPDATE site SET closed = closed");
  const DiskThief thief(old, keys, later);
  BOOST_TEST(thief.name(week.deeds) < kChance);
  BOOST_TEST(thief.pair(week.deeds) == "");
  Thief backup(connection);
  backup.tables.erase("recent_posts");
  BOOST_TEST(backup.pair_posts(week.authors) == "");
}

BOOST_FIXTURE_TEST_CASE(thief_with_a_dump_wins_against_the_first_release_until_it_is_migrated,
                        ReleasedSite) {
  Week week;
  for (int count = 0; count < kPosts; ++count) {
    const AccountId author = members[week.next_author()];
    week.authors[to_subject(old_post(author, week.next_thread(count)))] = author.value();
  }
  std::vector<std::string> mailed;
  std::ranges::transform(mailboxes, std::back_inserter(mailed), &MailboxId::str);
  BOOST_TEST(Thief(old).pair_posts(week.authors).find("authorships account_id,") !=
             std::string::npos);
  BOOST_TEST(Thief(old).name_mailboxes(mailed) == kMembers);

  upgrade(keys);
  Thief backup(connection);
  backup.tables.erase("recent_posts");
  BOOST_TEST(backup.pair_posts(week.authors) == "");
  BOOST_TEST(Thief(connection).name_mailboxes(mailed) < 10);
}

BOOST_FIXTURE_TEST_CASE(statistics_sample_no_text_that_a_person_can_erase, Community) {
  BOOST_TEST(
      value(R"(SELECT string_agg(relname || '.' || attname, ' ' ORDER BY relname, attname)
                      FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_type t ON t.oid = atttypid
                      WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0
                        AND (typcategory IN ('S', 'A') OR typname IN ('tsvector', 'bytea', 'jsonb'))
                        AND attstattarget IS DISTINCT FROM 0
                        AND relname NOT IN ('boards', 'companies', 'domains', 'site'))") ==
      "files.state filters.action filters.kind moderation_log.act posts.hidden sanctions.kind "
      "seats.role");
}

BOOST_AUTO_TEST_SUITE_END()
