#include "lib/boards/word_index.h"

namespace breakroom::boards {

void renew_word_index(db::Connection& connection) {
  db::Tx tx(connection, db::Tx::Mode::kAutocommit);
  if (!tx.find(R"(UPDATE site SET words_indexed_on = current_date
                  WHERE words_indexed_on < current_date RETURNING 1)")) {
    return;
  }
  // A rebuild that was cut short leaves one of these, which every post would still be written to.
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccnew");
  tx.script("DROP INDEX CONCURRENTLY IF EXISTS posts_words_idx_ccold");
  tx.script("REINDEX INDEX CONCURRENTLY posts_words_idx");
}

}  // namespace breakroom::boards
