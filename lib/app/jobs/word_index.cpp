#include "lib/app/jobs/word_index.h"

#include "lib/site/site_state.h"

namespace breakroom::search {

void renew_word_index(const Context& context) {
  WriteTx tx(context, db::kAutocommit);
  if (!site_state::claim_daily_reindex(tx, tx.clock.today())) return;
  // A rebuild that was cut short leaves one of these, which every post would still be written to.
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccnew");
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccold");
  tx.script("REINDEX INDEX CONCURRENTLY posts_words_idx");
}

}  // namespace breakroom::search
