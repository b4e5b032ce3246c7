// Migration 23 gives the accounts of 0.2.0 their author keys.
#include <boost/test/unit_test.hpp>

#include "lib/app/account/security.h"
#include "lib/app/admin/keys.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/voting.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/store/db/schema.h"
#include "migrations/old_log.h"
#include "tests/migrations/released_site.h"

namespace {

// Ann has opened b/1, which has a poll, and Bob has replied.
struct KeylessSite : LinkedSite {
  KeylessSite() {
    old_post(ann, 1);
    old_post(bob, 1);
    run("UPDATE boards SET last_thread = 1; INSERT INTO polls (board_id, thread_id, options, "
        "votes) VALUES (1, 1, '{a,b}', '{1,0}')");
  }

  void link(const std::string& kind, std::int64_t owner, const std::string& subject,
            const std::string& note = "", const std::string& until = "") {
    Tx tx(old, Tx::Mode::kAutocommit);
    old_link(tx, kind, owner, subject, note, until);
  }

  void wait(AccountId author, const std::string& id) {
    run(R"(INSERT INTO pending_posts (id, board_id, thread_id, title, source, sage, badge, by_opener, by_staff, poll, due_at, held, expects_poster_id)
           VALUES ()" +
        id + ", 1, 1, '', 'waits', false, '', false, false, '{}', now(), false, true)");
    link("pending", author.value(), id);
  }

  std::string vote(AccountId voter) {
    return refusal_of([&] { actions::vote(context, member(voter), PostRef::parse("b/1"), {"1"}); });
  }

  // How many files of the tables, or of the log, hold either half of the text. A page of the log
  // can end within it.
  std::string files_with(const std::string& text) {
    run("CHECKPOINT");
    const std::size_t half = text.size() / 2;
    return Tx(old)
        .one(R"(SELECT count(*) FROM (
        SELECT 'pg_wal/' || name FROM pg_ls_waldir() UNION ALL
        SELECT folder || '/' || pg_ls_dir(folder) FROM (
          SELECT 'base/' || oid AS folder FROM pg_database WHERE datname = current_database()) d) f (path),
        pg_read_binary_file(path) bytes
      WHERE position($1::bytea IN bytes) > 0 OR position($2::bytea IN bytes) > 0)",
             {text.substr(0, half), text.substr(half)})
        .text("count");
  }

  AccountId ann = members[0];
  AccountId bob = members[1];
  AccountId cy = members[2];
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(author_keys_for_old_accounts, KeylessSite)

BOOST_AUTO_TEST_CASE(old_password_and_old_recovery_code_each_open_the_posts) {
  upgrade(keys);
  const auto recovered =
      actions::recover_account(context, {recovery_codes[1], kPassword}).recovered;
  BOOST_TEST(query(context, posts::is_written_by, id_of("b/1/2"), recovered.credentials.key));
  BOOST_TEST(query(context, posts::was_published_at_once, id_of("b/1/1"), key_of(ann)));
  const PostId later = id_of(post(ann, "b/1"));
  BOOST_TEST((query(context, posts::ids_of_posts, key_of(ann), std::nullopt, 0) ==
              std::vector{later, id_of("b/1/1")}));
  BOOST_TEST(disclosed("b/1/2") == address(2));
}

BOOST_AUTO_TEST_CASE(no_file_and_no_log_keeps_a_link_or_a_hash) {
  const std::vector<std::string> secrets{ask("SELECT min(sealed) FROM links"),
                                         ask("SELECT min(recovery_hash) FROM accounts"),
                                         old_hash()};
  run("ANALYZE");
  for (const std::string& secret : secrets) BOOST_TEST(std::stoi(files_with(secret)) >= 2);
  upgrade(keys);
  for (const std::string& secret : secrets) BOOST_TEST(files_with(secret) == "0");
  BOOST_TEST(!migrations::may_have_old_log(old));
}

BOOST_AUTO_TEST_CASE(votes_stay_cast_and_those_that_waited_join_the_totals) {
  run("INSERT INTO voters VALUES (1, '" + keys.hash("voter", "1 " + bob.str()) +
      "'); INSERT INTO agreements VALUES (1, 1, 2, 2, 4)");
  link("waiting_votes", 1, "1", "5abb");
  link("waiting_agreements", 2, "2", "7aa");
  // Both came after the poll, and Cy by invite.
  for (const AccountId late : {ann, cy}) link("tenure", late.value(), late.str(), "1 2 2");
  run("UPDATE accounts SET mailbox_id = NULL WHERE id = " + cy.str());
  upgrade(keys);
  BOOST_TEST(value("SELECT votes FROM polls") == "{2,2}");
  BOOST_TEST(read("b/1/2").value().agreed == 6);
  BOOST_TEST(vote(bob) == "already_voted");
  BOOST_TEST(vote(cy) == "newer_than_poll");
  BOOST_TEST(vote(ann) == "accepted");
}

BOOST_AUTO_TEST_CASE(ban_still_stops_a_waiting_post_and_holds_the_mailboxs_next_account) {
  run(R"(INSERT INTO sanctions (id, kind, site_wide, board_id, thread_id, post_id, post_source, reason, ends_at)
         VALUES (1, 'ban', false, 1, 1, 2, 'text', 'why', 'infinity');
         UPDATE boards SET poster_ids = true; UPDATE posts SET poster_id = 'id' || id;
         UPDATE accounts SET mailbox_id = )" +
      mailboxes[1].str() + " WHERE id = " + cy.str());
  link("sanction", bob.value(), "1", "unseen");
  link("mailbox_ban", mailboxes[1].value(), "1");
  wait(bob, "1");
  wait(ann, "2");
  upgrade(keys);
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_TEST(read("b/1/3").value().poster_id == "id1");
  BOOST_TEST((pending_states() == std::multiset<std::string>{"rejected"}));
  BOOST_TEST((status_of(bob).banned && !status_of(cy).banned));
  BOOST_TEST(member(cy).standing.probation_end(context).has_value());
  BOOST_TEST(post(ann, "b") != "pending");
}

BOOST_AUTO_TEST_CASE(nothing_that_a_ban_once_changed_names_its_account) {
  run(R"(INSERT INTO invites (id, code_hash, by_member, uses, revoked) VALUES (1, 'a', true, 1, true), (2, 'b', true, 1, false);
         INSERT INTO mailboxes (id, lookup) VALUES (1, 'banned, and then deleted'))");
  link("invite", bob.value(), "1");
  link("invite", ann.value(), "2");
  upgrade(keys);
  BOOST_TEST(value("SELECT string_agg(inviter_id::text, '') FROM invites") == ann.str());
  BOOST_TEST(files_with("banned, and then deleted") == "0");
  BOOST_TEST(value(R"(SELECT count(DISTINCT xmin::text) FROM (
      SELECT xmin FROM accounts UNION ALL SELECT xmin FROM invites UNION ALL SELECT xmin FROM mailboxes) written)") ==
             "1");
}

BOOST_AUTO_TEST_CASE(what_the_law_obliged_is_disclosed_until_its_day) {
  const crypto::Sealed client = keys.seal("client", "192.0.2.1 a browser", 1280);
  run("INSERT INTO kept_clients VALUES (1, 1, 1, 2, 1, '" + client.hex + "', now() + '5 days')");
  run("DELETE FROM links; DELETE FROM accounts WHERE id = " + bob.str());
  link("kept_authorship", mailboxes[1].value(), "1 1 2", "",
       std::to_string(unix_seconds(clock.now() + Days(5))));
  upgrade(keys);
  const auto found_after = [&](int days) {
    clock.advance(Days(days));
    actions::run_housekeeping(context);
    const auto found = actions::disclose(context, kOperator, order_for("b/1/2"));
    return found.address.value_or(Secret()).reveal() + " " +
           found.client.value_or(Secret()).reveal();
  };
  BOOST_TEST(found_after(4) == address(2) + " 192.0.2.1 a browser");
  BOOST_TEST(found_after(2) == " ");
}

BOOST_AUTO_TEST_CASE(wrong_keys_and_a_lost_connection_lose_nothing) {
  run("UPDATE accounts SET mailbox_id = NULL; DELETE FROM mailboxes");
  BOOST_CHECK_THROW(upgrade(crypto::Keys::generate()), actions::WrongKeys);
  run(R"(CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
           PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5);
           RETURN NULL;
         END $$;
         CREATE TRIGGER cut AFTER UPDATE ON accounts FOR EACH ROW EXECUTE FUNCTION cut())");
  BOOST_CHECK_THROW(upgrade(keys), db::Unavailable);
  run("DROP TRIGGER cut ON accounts");
  BOOST_TEST(upgrade(keys) == db::schema_version() - 22);
  BOOST_TEST(query(context, posts::is_written_by, id_of("b/1/2"), key_of(bob)));
  for (const char* old_statement : {"SELECT FROM links", "SELECT password_hash FROM accounts"})
    BOOST_CHECK_THROW(run(old_statement), std::runtime_error);
}

BOOST_AUTO_TEST_SUITE_END()
