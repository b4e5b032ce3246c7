#pragma once

#include "lib/store/crypto/random.h"
#include "migrations/migrate.h"
#include "tests/community.h"

// A site with an older schema, the public board /b/, and members who have mailboxes.
struct OldSite : Community {
  OldSite(int version, int member_count) : Community(version) {
    run(R"(INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit)
           VALUES ('b', 'b', 'public', 100, 300, 1000);
           CALL create_board_view(1);
           INSERT INTO board_stamps (board_id, modified) VALUES (1, 1))");
    WriteTx tx(old_context);
    for (int number = 1; number <= member_count; ++number) {
      const auto mailbox = accounts::store_mailbox(tx, Email::parse(address(number)));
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

  std::string ask(const std::string& sql) {
    return Tx(old, Tx::Mode::kAutocommit).one("SELECT (" + sql + ") AS answer").text("answer");
  }

  int upgrade(const crypto::Keys& with) { return migrations::migrate({config, with, old, clock}); }

  Connection old{config.database.connection, Connection::Use::kMigrating};
  Context old_context{config, keys, old, clock};
  std::vector<AccountId> members;
  std::vector<MailboxId> mailboxes;
};

// A site with the tables of 0.1.0, which `old_post` fills as that release did.
struct ReleasedSite : OldSite {
  static constexpr int kMembers = 40;

  ReleasedSite() : OldSite(5, kMembers) {}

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
           RETURNING board_id::bigint << 32 | thread_id AS thread_id, post_id AS post_number)",
        {thread, author}));
  }
};
