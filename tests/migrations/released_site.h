#pragma once

#include "lib/store/crypto/digest.h"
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
      const std::string lookup = accounts::address_hash(tx, Email::parse(address(number)));
      const crypto::Sealed sealed = keys.seal("address", address(number));
      tx.exec(
          "INSERT INTO mailboxes (id, lookup, domain, key_id, sealed) VALUES ($1, $2, "
          "'acme.example', $3, $4)",
          {mailboxes.emplace_back(crypto::random_id()), lookup, sealed.key_id, sealed.hex});
      tx.exec(
          R"(INSERT INTO accounts (id, mailbox_id, login_hash, password_hash, recovery_hash, epoch)
                 VALUES ($1, $2, $3, $4, $5, 0))",
          {members.emplace_back(crypto::random_id()), mailboxes.back(), lookup, old_hash(),
           keys.hash("recovery",
                     crypto::canonical_code(recovery_codes.emplace_back(crypto::random_code(6))))});
    }
    tx.commit();
  }

  // kPassword, as libargon2 encodes it.
  static std::string old_hash() {
    static const accounts::NewPassword password(kPassword);
    const auto unpadded = [](const std::string& bytes) {
      const std::string text = crypto::to_base64(bytes);
      return text.substr(0, text.find('='));
    };
    return "$argon2id$v=19$m=65536,t=2,p=1$" + unpadded(crypto::from_hex(password.salt)) + "$" +
           unpadded(password.stretched.reveal());
  }

  // Adds a link as 0.2.0 did. Each of an owner's links changes the same row of counts.
  void old_link(Tx& tx, const std::string& kind, std::int64_t owner, const std::string& subject,
                const std::string& note = "", const std::string& until = "") {
    const std::string list = kind + " " + std::to_string(owner);
    tx.exec(
        "INSERT INTO link_counts AS c VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET masked = "
        "c.masked + 1",
        {keys.number("link count", list), keys.number("link count mask", list) / 2});
    const auto link = keys.seal(
        "link", kind + "\n" + std::to_string(owner) + "\n" + until + "\n" + subject + "\n" + note,
        112);
    tx.exec("INSERT INTO links VALUES ($1, $2, $2, $3, $4)",
            {crypto::random_id(), keys.number("link subject", kind + " " + subject), link.key_id,
             link.hex});
  }

  static std::string address(int number) { return "m" + std::to_string(number) + "@acme.example"; }

  void run(const std::string& sql) { Tx(old, Tx::Mode::kAutocommit).script(sql); }

  std::string ask(const std::string& sql) {
    return Tx(old, Tx::Mode::kAutocommit).one("SELECT (" + sql + ") AS answer").text("answer");
  }

  int upgrade(const crypto::Keys& with) {
    return migrations::migrate({config, with, old, clock}, disclosure_key.public_key());
  }

  Connection old{config.database.connection, Connection::Use::kMigrating};
  Context old_context{config, keys, old, clock};
  std::vector<AccountId> members;
  std::vector<MailboxId> mailboxes;
  std::vector<Secret> recovery_codes;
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

// A site with the tables of 0.2.0, and 40 members.
struct LinkedSite : OldSite {
  LinkedSite() : OldSite(18, 40) {}

  // Opens the thread if it is new.
  PostId old_post(AccountId author, int thread) {
    Tx tx(old);
    const PostId post = to_post_id(tx.one(
        R"(WITH t AS (INSERT INTO threads (board_id, id, title, last_post, post_count)
                      VALUES (1, $1, '', 1, 1) ON CONFLICT (board_id, id) DO UPDATE
                      SET last_post = threads.last_post + 1, post_count = threads.post_count + 1
                      RETURNING last_post)
           INSERT INTO posts (board_id, thread_id, id, source, html, words, bump)
           SELECT 1, $1, last_post, 'text', 'text', '', nextval('bumps') FROM t
           RETURNING board_id::bigint << 32 | thread_id AS thread_id, id AS post_number)",
        {thread}));
    old_link(tx, "authorship", author.value(), to_subject(post), "at once");
    tx.commit();
    return post;
  }
};
