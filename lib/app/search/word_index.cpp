#include "lib/app/search/word_index.h"

#include "lib/app/reading/contents.h"
#include "lib/forum/search/terms.h"
#include "lib/site/site_state.h"

namespace breakroom::search {

void renew_word_index(db::Connection& connection, Date today) {
  db::Tx tx(connection, db::Tx::Mode::kAutocommit);
  if (!site_state::claim_daily_reindex(tx, today)) return;
  // A rebuild that was cut short leaves one of these, which every post would still be written to.
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccnew");
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccold");
  tx.script("REINDEX INDEX CONCURRENTLY posts_words_idx");
}

Backlog reindex_some(db::Connection& connection) try {
  constexpr int kBatch = 200;
  db::Tx tx(connection);
  const auto backlog = tx.find("SELECT below FROM search_backlog FOR UPDATE NOWAIT");
  if (!backlog) return Backlog::kDone;
  // Locked before they are read, so that no word of a name that is being blacked out comes back.
  // Without waiting, since staff lock posts in another order.
  const db::Rows rows = tx.exec(R"(SELECT board_id, thread_id, id AS post_id, serial FROM posts
                                   WHERE serial < $1 ORDER BY serial DESC LIMIT $2
                                   FOR NO KEY UPDATE NOWAIT)",
                                {backlog->bigint("below"), kBatch});
  std::vector<PostId> keys;
  std::vector<std::string> words;
  for (const auto& [key, content] : reading::read_contents(tx, PostRanges(db::map(rows, to_key)))) {
    keys.push_back(key);
    words.push_back(words_of(content));
  }
  posts::set_words(tx, keys, words);
  if (rows.empty()) {
    tx.exec("DELETE FROM search_backlog");
  } else {
    tx.exec("UPDATE search_backlog SET below = $1", {rows.back().bigint("serial")});
  }
  tx.commit();
  return rows.empty() ? Backlog::kDone : Backlog::kRemains;
} catch (const db::Busy&) {
  return Backlog::kBusy;
}

}  // namespace breakroom::search
