#include "tests/migrations/thief.h"

#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/account/invites.h"
#include "lib/app/account/joining.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/posting/voting.h"
#include "lib/forum/posts/authorships.h"
#include "lib/people/accounts/codes.h"
#include "lib/store/links.h"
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
  std::map<std::string, std::int64_t> authors;  // By the post's name in a link.
};

// A link is written with its post, so its place in the table is a hint. This gives a perfect one.
Thief with_hints(const Context& context, const Week& week) {
  Thief thief(context.db);
  ReadTx tx(context);
  for (const auto kind : {links::Kind::kAuthorship, links::Kind::kPending}) {
    for (const auto& [post, author] : week.authors) {
      if (const auto link = links::find(tx, kind, post)) thief.hint(std::to_string(link->id), post);
    }
  }
  return thief;
}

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
      members.push_back(actions::sign_up(context, {email, code, kPassword}).credentials.account);
      mailboxes.push_back(member(members.back()).account.mailbox.value().str());
    }
  }

  void live_a_week() {
    for (int count = 0; count < kPosts; ++count) {
      clock.advance(Seconds(Days(7)) / kPosts);
      const std::size_t who = week.next_author();
      const int thread = week.next_thread(count);
      const std::string ref = write_post(who, thread, count);
      if (ref != "pending") react(members[who], ref, count);
    }
    for (int who = 0; who < 3; ++who) actions::unlink_all_posts(context, member(members[who]));
  }

  std::string write_post(std::size_t who, int thread, int count) {
    const bool opens = count < kThreads;
    actions::PostRequest request{.text = "text " + std::to_string(count),
                                 .poll = opens ? "Yes\nNo" : "",
                                 .poll_number = count % 2 == 0 ? "Pay" : "",
                                 .ip_address = "192.0.2." + std::to_string(who),
                                 .user_agent = std::string(who * 7, 'a')};
    if (!opens && count % 5 == 0) request.delay = actions::Delay::kDay;
    std::string ref = post(members[who], opens ? "b" : "b/" + std::to_string(thread), request);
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
      actions::report_post(context, reader, written, {reports::Reason::kSpam, ""});
    refusal_of([&] { actions::vote(context, reader, written, {"1", "185k", "2"}); });
    actions::agree(context, reader, written);
    const auto company = count % 2 == 0 ? std::optional<std::string>("Acme") : std::nullopt;
    refusal_of([&] { actions::make_own_invite(context, reader, company); });
    if (count % 4 != 0) return;
    BOOST_REQUIRE(act(kOperator, acts::kWarn, {ref}) == "accepted");
    actions::read_own_sanctions(context, member(author).account);
  }

  Week week;
  std::vector<AccountId> members;
  std::vector<std::string> mailboxes;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(thief_with_a_dump)

BOOST_FIXTURE_TEST_CASE(thief_does_no_better_than_chance_after_a_busy_week, BusySite) {
  BOOST_TEST(Thief(connection).name_mailboxes(mailboxes) < 10);
  live_a_week();
  const Thief thief = with_hints(context, week);
  for (const char* table :
       {"pending_posts", "sanctions", "reports", "voters", "agreement_marks", "kept_clients"})
    BOOST_TEST(thief.tables.at(table).size() > 100, table);
  BOOST_TEST(thief.pair_posts(week.authors) == "");

  std::set<std::size_t> sizes;
  for (const Thief::Row& counts : thief.tables.at("number_counts"))
    sizes.insert(counts.at("sealed").size());
  BOOST_TEST(sizes.size() == 1);

  // No count of anyone's posts, and no time of one, is in a row that follows an account.
  for (const Thief::Row& count : thief.tables.at("link_counts"))
    BOOST_TEST(count.at("masked").size() > 9);
  int within_the_week = 0;
  for (const Thief::Row& limit : thief.tables.at("rate_limits")) {
    BOOST_TEST(limit.at("uses").size() > 9);
    within_the_week += limit.at("ends_at") < to_string(clock.today() + Days(2));
  }
  BOOST_TEST(within_the_week < 3);
  BOOST_TEST(
      value(
          R"(SELECT count(DISTINCT to_jsonb(a) - '{id,mailbox_id,login_hash,password_hash,recovery_hash,epoch}'::text[])
                      FROM accounts a)") <= "2");  // The sign-ups can cross midnight.

  actions::run_housekeeping(context);
  BOOST_TEST(Thief(connection).name_mailboxes(mailboxes) < 10);
}

BOOST_FIXTURE_TEST_CASE(same_thief_wins_against_the_released_schema_until_it_is_migrated,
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
  // Without hints: a link's place no longer follows its post's.
  BOOST_TEST(Thief(connection).pair_posts(week.authors) == "");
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
