// The steps here belong to their migrations, and so name the tables as they were then.
#include "migrations/migrate.h"

#include <set>

#include "lib/app/admin/keys.h"
#include "lib/forum/erasures.h"
#include "lib/forum/search/terms.h"
#include "lib/moderation/retention.h"
#include "lib/prose/text/text.h"
#include "lib/store/db/schema.h"
#include "lib/store/links.h"
#include "migrations/old_erasures.h"

namespace breakroom::migrations {
namespace {

constexpr int kLinksMigration = 9;
constexpr int kWordsMigration = 20;
constexpr int kErasuresMigration = 22;

void seal_list(WriteTx& tx, const links::List& list) {
  std::vector<links::Entry> entries;
  for (
      const db::Row& row : tx.exec(
          R"(SELECT subject, coalesce(note, '') AS note, extract(epoch FROM until)::bigint AS until,
                     alias
              FROM clear_links WHERE kind = $1 AND owner = $2 ORDER BY place)",
          {list.kind, list.owner})) {
    links::Entry entry{row.text("subject"), row.text("note")};
    if (!row.is_null("until")) entry.until = Time(Seconds(row.bigint("until")));
    if (row.is_null("alias")) {
      entries.push_back(std::move(entry));
    } else {
      links::add(tx, list, entry, row.text("alias"));
    }
  }
  links::add(tx, list, entries);
}

// 0.1.0 marked only a voter's account.
void mark_voters_mailboxes(WriteTx& tx) {
  const db::Rows members =
      tx.exec("SELECT a.id, lookup FROM accounts a JOIN mailboxes m ON m.id = mailbox_id");
  for (const db::Row& poll : tx.exec("SELECT DISTINCT poll_serial FROM voters")) {
    const std::string serial = poll.text("poll_serial");
    const auto stored = db::column<std::string>(
        tx.exec("SELECT voter_hash FROM voters WHERE poll_serial = $1", {serial}), "voter_hash");
    const std::set<std::string> marks(stored.begin(), stored.end());
    for (const db::Row& member : members) {
      if (!marks.contains(tx.keys.hash("voter", serial + " " + member.text("id")))) continue;
      tx.exec("INSERT INTO voters VALUES ($1, $2) ON CONFLICT DO NOTHING",
              {serial, tx.keys.hash("voting mailbox", serial + " " + member.text("lookup"))});
    }
  }
}

// A long user agent made a longer text, which all of its owner's posts shared.
void pad_clients(WriteTx& tx) {
  const sealed::Table& table = retention::kSealedClients;
  const auto reseal = [&](const db::Row& row) {
    return table.seal(tx.keys, tx.keys.open(table.purpose, sealed::to_sealed(row)));
  };
  for (std::int64_t after = -1;;) {
    const db::Rows rows =
        tx.exec("SELECT id, key_id, sealed FROM kept_clients WHERE id > $1 ORDER BY id LIMIT 1000",
                {after});
    if (rows.empty()) break;
    for (const db::Row& row : rows) {
      const crypto::Sealed client = reseal(row);
      after = row.bigint("id");
      tx.exec("UPDATE kept_clients SET key_id = $2, sealed = $3 WHERE id = $1",
              {after, client.key_id, client.hex});
    }
  }
  for (const db::Row& row : tx.exec(R"(SELECT id, client_key_id AS key_id, client_sealed AS sealed
                                       FROM pending_posts WHERE client_sealed IS NOT NULL)")) {
    const crypto::Sealed client = reseal(row);
    tx.exec("UPDATE pending_posts SET client_key_id = $2, client_sealed = $3 WHERE id = $1",
            {row.bigint("id"), client.key_id, client.hex});
  }
}

void seal_links(WriteTx& tx) {
  actions::require_fitting_keys(tx.keys, tx);
  // In no order of the accounts', whose links would else lie in runs that can be counted off.
  for (const db::Row& row :
       tx.exec("SELECT kind, owner FROM clear_links GROUP BY 1, 2 ORDER BY random()"))
    seal_list(tx, {row.get<links::Kind>("kind"), row.bigint("owner")});
  mark_voters_mailboxes(tx);
  pad_clients(tx);
  tx.script("CLUSTER voters USING voters_pkey; ANALYZE links, link_counts");
}

// 0.1.0 left it to PostgreSQL to say what a post's words are.
void index_words(WriteTx& tx, std::int64_t below) {
  tx.script("DROP INDEX posts_words_idx");
  for (;;) {
    const db::Rows rows = tx.exec(R"(SELECT serial, source, badge,
        CASE WHEN p.number = 1 THEN (SELECT title FROM threads WHERE id = thread_id) ELSE '' END AS title,
        (SELECT array_to_string(options, E'\n') FROM polls WHERE (thread_id, post_number) = (p.thread_id, p.number)) AS poll
      FROM posts p WHERE serial < $1 ORDER BY serial DESC LIMIT 2000)",
                                  {below});
    if (rows.empty()) break;
    const auto words = db::map(rows, [](const db::Row& row) {
      return search::words_of(
          {.title = row.text("title"),
           .source = row.text("source"),
           .badge = row.text("badge"),
           .poll = text::split(row.maybe<std::string>("poll").value_or(""), "\n")});
    });
    tx.exec(
        R"(UPDATE posts p SET words = w.words FROM unnest($1::bigint[], $2::tsvector[]) w (serial, words)
               WHERE p.serial = w.serial)",
        {db::column<std::int64_t>(rows, "serial"), words});
    below = rows.back().bigint("serial");
  }
  tx.script("CREATE INDEX ON posts USING gin (words) WITH (gin_pending_list_limit = 512)");
}

void unseal_erasures(WriteTx& tx) {
  actions::require_fitting_keys(tx.keys, tx);
  const auto posts_of = [&](const links::List& list, std::vector<PostId>& posts) {
    for (const links::Link& link : links::read(tx, {list}))
      posts.push_back(from_subject(link.subject));
  };
  std::vector<std::string> notes;
  for (const links::Link& link : links::clear(tx, {links::Kind::kErasure, 1}))
    notes.push_back(link.note);
  if (notes.empty()) return;
  std::vector<PostId> linked;
  for (const db::Row& account : tx.exec("SELECT id FROM accounts"))
    posts_of({links::Kind::kAuthorship, account.bigint("id")}, linked);
  convert_erasures(tx, notes, linked);
  std::vector<PostId> queued;
  posts_of({links::Kind::kWithdrawal, 1}, queued);
  erasures::record_withdrawn(tx, queued);
}

}  // namespace

int migrate(const Context& context) {
  return db::migrate(context, [](WriteTx& tx, int version) {
    if (version == kLinksMigration &&
        tx.any("SELECT FROM clear_links UNION ALL SELECT FROM kept_clients LIMIT 1"))
      seal_links(tx);
    if (version == kErasuresMigration) unseal_erasures(tx);
    if (version != kWordsMigration) return;
    if (const auto backlog = tx.find("SELECT below FROM unindexed"))
      index_words(tx, backlog->bigint("below"));
  });
}

}  // namespace breakroom::migrations
