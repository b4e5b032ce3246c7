#include "lib/search/word_index.h"

#include "lib/site_state/site_state.h"

namespace breakroom::search {

void renew_word_index(db::Connection& connection, Date today) {
  db::Tx tx(connection, db::Tx::Mode::kAutocommit);
  if (!site_state::claim_daily_reindex(tx, today)) return;
  // A rebuild that was cut short leaves one of these, which every post would still be written to.
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccnew");
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccold");
  tx.script("REINDEX INDEX CONCURRENTLY posts_words_idx");
}

}  // namespace breakroom::search
