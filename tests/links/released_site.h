#pragma once

#include "lib/store/crypto/random.h"
#include "migrations/migrate.h"
#include "tests/community.h"

// A site with the tables of 0.1.0, and the public board /b/, which the methods fill as that release
// did. Members 1 to 40 have mailboxes.
struct ReleasedSite : Community {
  struct Stop {};
  static constexpr int kMembers = 40;

  ReleasedSite() {
    run("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    try {
      db::migrate(old, [](Tx&, int version) {
        if (version > 5) throw Stop();
      });
    } catch (const Stop&) {
      run(R"(INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit)
             VALUES ('b', 'b', 'public', 100, 300, 1000);
             CALL create_board_view(1))");
    }
    Tx tx(old);
    for (int number = 1; number <= kMembers; ++number) {
      const auto mailbox = accounts::store_mailbox(context, tx, Email::parse(address(number)));
      mailboxes.push_back(mailbox.id);
      tx.exec(
          R"(INSERT INTO accounts (id, mailbox_id, login_hash, password_hash, recovery_hash, epoch)
                 VALUES ($1, $2, $3, '', $3, 0))",
          {members.emplace_back(crypto::random_id()), mailbox.id, mailbox.address_hash});
    }
    tx.commit();
  }

  static std::string address(int number) { return "m" + std::to_string(number) + "@acme.example"; }

  void run(const std::string& sql) { Tx(old, Tx::Mode::kAutocommit).script(sql); }

  // Opens the thread if it is new.
  PostId old_post(AccountId author, int thread) {
    Tx tx(old, Tx::Mode::kAutocommit);
    return to_post_id(tx.one(
        R"(WITH t AS (INSERT INTO threads (board_id, id, title, last_post, post_count)
                      VALUES (1, $1, '', 1, 1) ON CONFLICT (board_id, id) DO UPDATE
                      SET last_post = threads.last_post + 1, post_count = threads.post_count + 1
                      RETURNING last_post),
                p AS (INSERT INTO posts (board_id, thread_id, id, source, html, bump)
                      SELECT 1, $1, last_post, 'text', 'text', nextval('bumps') FROM t)
           INSERT INTO authorships (board_id, thread_id, post_id, account_id, form_hash)
           SELECT 1, $1, last_post, $2, md5(random()::text) FROM t
           RETURNING board_id, thread_id, post_id)",
        {thread, author}));
  }

  int upgrade(const crypto::Keys& with) {
    return actions::migrate(config, old, [&] { return with; });
  }

  Connection old{config.database.connection, Connection::Use::kMigrating};
  std::vector<AccountId> members;
  std::vector<MailboxId> mailboxes;
};
