#include <boost/test/unit_test.hpp>

#include "lib/app/admin/disclosure.h"
#include "lib/app/admin/keys.h"
#include "lib/app/posting/voting.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/moderation/reports.h"
#include "lib/people/accounts/invites.h"
#include "lib/store/crypto/digest.h"
#include "tests/migrations/released_site.h"

namespace {

// Ann has one of everything that 0.1.0 tied to an account.
struct AnnsSite : ReleasedSite {
  AnnsSite() {
    for (const AccountId author : {ann, bob, ann, bob}) old_post(author, 1);
    const std::string id = ann.str();
    run(R"(INSERT INTO pending_posts (id, account_id, board_id, thread_id, title, source, sage, badge,
             by_opener, by_staff, poll, form_hash, due_at, held, failure)
           SELECT n, )" +
        id + R"(, 1, 1, '', 'waits', false, '', false, false, '{}', n, now(), false, why
           FROM (VALUES (1, NULL), (2, 'banned_here')) v (n, why);
           INSERT INTO sanctions (id, kind, account_id, mailbox_id, site_wide, board_id, post_source, reason, ends_at)
           SELECT 1, 'ban', id, mailbox_id, false, 1, '', 'why', now() + '1 day' FROM accounts WHERE id = )" +
        id + R"(;
           INSERT INTO reports (board_id, thread_id, post_id, reporter_id, counts_to_hide, reason, note)
           VALUES (1, 1, 2, )" +
        id + R"(, true, 'spam', '');
           INSERT INTO invites (id, code_hash, by_member, inviter_id, uses) VALUES (1, '', true, )" +
        id + R"(, 1);
           UPDATE accounts SET reports_muted_until = current_date + 5 WHERE id = )" +
        id + R"(;
           DELETE FROM authorships WHERE post_id = 4;
           INSERT INTO kept_authorships VALUES (1, 1, 4, )" +
        mailboxes[1].str() + R"(, now() + '1 day');
           INSERT INTO polls (board_id, thread_id, options, votes) VALUES (1, 1, '{a,b}', '{1,0}');
           INSERT INTO voters VALUES (1, ')" +
        keys.hash("voter", "1 " + bob.str()) + "'); ANALYZE");
  }

  // The tables and indexes whose files hold Ann's id.
  std::string files_with_ann() {
    run("CHECKPOINT");
    std::string bytes;
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(ann.value() >> shift);
    return ask(R"(SELECT string_agg(relname, ' ' ORDER BY relname) FROM pg_class
                  WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i') AND
                    position('\x)" +
               crypto::to_hex(bytes) +
               R"('::bytea IN pg_read_binary_file(pg_relation_filepath(oid))) > 0)");
  }

  AccountId ann = members[0];
  AccountId bob = members[1];
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(migration_of_links, AnnsSite)

BOOST_AUTO_TEST_CASE(all_that_was_an_accounts_is_still_its_own) {
  upgrade(keys);
  const Member anns = member(ann);
  write([&](WriteTx& tx) {
    const auto own = posts::posts_of(tx, anns.key, std::nullopt, 0);
    BOOST_REQUIRE(own.size() == 2);
    BOOST_TEST((own[0].id.number == PostNumber(3) && own[1].id.number == kOpeningPost));
    BOOST_TEST(posts::pending_of(tx, anns.key).size() == 2);
    BOOST_TEST(posts::find_pending(tx, PendingId(2)).value().failure.value() == "rejected");
    const auto status = sanctions::status_of(tx, anns, BoardId(1));
    BOOST_TEST((status.banned && status.reports_muted));
    BOOST_TEST(anns.key.has_made(
        reports::tags_of(tx, {reports::reports_of(tx, from_subject("1 1 2")).at(0).id}).at(0)));
    BOOST_TEST(accounts::list_invites_of(tx, ann).size() == 1);
  });
  for (const auto& [ref, number] : {std::pair("b/1/3", 1), std::pair("b/1/4", 2)}) {
    BOOST_TEST(disclosed(ref) == address(number));
  }
  BOOST_TEST(refusal_of([&] {
               actions::vote(context, member(bob), PostRef::parse("b/1"), {"1"});
             }) == "already_voted");
  BOOST_TEST(value("SELECT count(*) FROM voters") == "1");
}

BOOST_AUTO_TEST_CASE(no_file_of_a_table_keeps_a_clear_link) {
  BOOST_TEST(files_with_ann().find("authorships") != std::string::npos);
  upgrade(keys);
  BOOST_TEST(files_with_ann() == "accounts accounts_pkey invites invites_inviter_id_idx");
}

BOOST_AUTO_TEST_CASE(old_statistics_are_cleared_and_not_made_again) {
  const std::string samples = R"(SELECT count(*) FROM pg_stats WHERE schemaname = 'public'
                                 AND attname IN ('source', 'html', 'words', 'sealed', 'lookup'))";
  BOOST_TEST(ask(samples) != "0");
  upgrade(keys);
  BOOST_TEST(ask(samples) == "0");
  run("ANALYZE");
  BOOST_TEST(ask(samples) == "0");
}

BOOST_AUTO_TEST_CASE(wrong_keys_and_a_lost_connection_lose_nothing) {
  BOOST_CHECK_THROW(upgrade(crypto::Keys::generate()), actions::WrongKeys);
  // The session ends itself when the first link is stored.
  run(R"(CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
           PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5);
           RETURN NULL;
         END $$;
         CREATE FUNCTION prepare_cut() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
           IF to_regclass('links') IS NOT NULL THEN
             CREATE OR REPLACE TRIGGER cut AFTER INSERT ON links FOR EACH ROW EXECUTE FUNCTION cut();
           END IF;
         END $$;
         CREATE EVENT TRIGGER cut ON ddl_command_end WHEN TAG IN ('CREATE TABLE')
           EXECUTE FUNCTION prepare_cut())");
  BOOST_CHECK_THROW(upgrade(keys), db::Unavailable);
  run("DROP EVENT TRIGGER cut");
  BOOST_TEST(ask("SELECT count(*) FROM authorships") == "3");
  BOOST_TEST(upgrade(keys) > 0);
  const PostId written = id_of("b/1/2");
  BOOST_TEST(query(context, posts::is_written_by, written, key_of(bob)));
}

BOOST_AUTO_TEST_CASE(released_programs_can_write_no_clear_link_afterwards) {
  const std::vector<std::string> writes{"UPDATE authorships SET account_id = account_id",
                                        "UPDATE pending_posts SET account_id = account_id",
                                        "UPDATE sanctions SET account_id = account_id",
                                        "UPDATE sanctions SET mailbox_id = mailbox_id",
                                        "UPDATE reports SET reporter_id = reporter_id",
                                        "UPDATE kept_authorships SET mailbox_id = mailbox_id"};
  for (const std::string& sql : writes) run(sql);
  upgrade(keys);
  for (const std::string& sql : writes) BOOST_CHECK_THROW(run(sql), std::runtime_error);
}

BOOST_AUTO_TEST_SUITE_END()
