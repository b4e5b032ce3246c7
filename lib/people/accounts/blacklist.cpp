#include "lib/people/accounts/blacklist.h"

namespace breakroom::accounts {

void add_to_blacklist(WriteTx& tx, const std::vector<TokenId>& ids) {
  tx.exec("INSERT INTO blacklist SELECT unnest($1::bigint[]), $2 ON CONFLICT DO NOTHING",
          {ids, tx.clock.today() + Days(tx.config.accounts.token_days + 1)});
}

std::vector<std::int64_t> read_blacklist(ReadTx& tx) {
  return db::column<std::int64_t>(tx.exec("SELECT id FROM blacklist ORDER BY id"), "id");
}

void expire_blacklist(WriteTx& tx, Date today) {
  tx.exec("DELETE FROM blacklist WHERE expires_on < $1", {today});
}

}  // namespace breakroom::accounts
