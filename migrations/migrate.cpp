// The steps here belong to their migrations, and so name the tables as they were then.
#include "migrations/migrate.h"

#include <limits>

#include "lib/app/admin/keys.h"
#include "lib/forum/search/terms.h"
#include "lib/prose/text/text.h"
#include "lib/store/db/schema.h"
#include "lib/store/disclosure_keys.h"
#include "migrations/author_keys.h"
#include "migrations/old_log.h"
#include "migrations/pay_polls.h"

namespace breakroom::migrations {
namespace {

constexpr int kLinksMigration = 9;
constexpr int kWordsMigration = 20;
constexpr int kAuthorKeysMigration = 23;
constexpr int kPayPollsMigration = 26;
constexpr int kSpellingsMigration = 27;

constexpr const char* kRespeltLetters =
    R"([äöüøåÄÖÜØÅ\u0308\u030A\u0600-\u06FF\uFB50-\uFDFF\uFE70-\uFEFC])";

// Indexes again the posts below that serial whose text matches the regular expression.
void index_words(WriteTx& tx, std::int64_t below, const char* pattern) {
  for (;;) {
    const db::Rows rows =
        tx.exec(R"(SELECT serial, source, badge, title, poll FROM posts p, LATERAL (SELECT
        CASE WHEN p.number = 1 THEN (SELECT title FROM threads WHERE id = thread_id) ELSE '' END AS title,
        CASE WHEN p.number = 1 THEN (SELECT array_to_string(options, E'\n') FROM polls
                                     WHERE (thread_id, post_number) = (p.thread_id, p.number)) END AS poll) more
      WHERE serial < $1 AND concat(title, badge, poll, source) ~ $2 ORDER BY serial DESC LIMIT 2000)",
                {below, pattern});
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
}

// 0.1.0 left it to PostgreSQL to say what a post's words are.
void index_all_words(WriteTx& tx, std::int64_t below) {
  tx.script("DROP INDEX posts_words_idx");
  index_words(tx, below, "");
  tx.script("CREATE INDEX ON posts USING gin (words) WITH (gin_pending_list_limit = 512)");
}

}  // namespace

int migrate(const Context& context, const std::optional<std::string>& inherited_disclosure_key) {
  const int applied = db::migrate(context, [&](WriteTx& tx, int version) {
    if (version == kLinksMigration && tx.any("SELECT FROM clear_links LIMIT 1")) {
      actions::require_fitting_keys(tx.keys, tx);
      seal_old_links(tx);
    }
    if (version == kAuthorKeysMigration) give_author_keys(tx, inherited_disclosure_key);
    if (version == kPayPollsMigration) convert_pay_polls(tx);
    if (version == kSpellingsMigration)
      index_words(tx, std::numeric_limits<std::int64_t>::max(), kRespeltLetters);
    if (version != kWordsMigration) return;
    if (const auto backlog = tx.find("SELECT below FROM unindexed"))
      index_all_words(tx, backlog->bigint("below"));
  });
  WriteTx tx(context);
  disclosure_keys::provide(tx, inherited_disclosure_key);
  tx.commit();
  clear_old_traces(context.db);
  return applied;
}

}  // namespace breakroom::migrations
