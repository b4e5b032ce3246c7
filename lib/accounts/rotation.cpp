#include "lib/accounts/rotation.h"

namespace breakroom::accounts {
namespace {

struct SealedTable {
  const char* name;
  const char* purpose;
};

// Mail and pending posts are left out: they leave by themselves.
constexpr SealedTable kTables[] = {
    {"mailboxes", "address"}, {"second_factors", "totp"}, {"kept_clients", "client"}};

}  // namespace

int reseal_batch(const Site& site, db::Tx& tx) {
  for (const auto& [name, purpose] : kTables) {
    const std::string table = name;
    const db::Rows rows = tx.exec("SELECT id, key_id, sealed FROM " + table +
                                      " WHERE key_id < $1 LIMIT 200 FOR NO KEY UPDATE",
                                  {site.keys.sealing_key_id()});
    for (const db::Row& row : rows) {
      const auto sealed =
          site.keys.seal(purpose, site.keys.open(purpose, {row.integer(1), row.text(2)}));
      tx.exec("UPDATE " + table + " SET key_id = $2, sealed = $3 WHERE id = $1",
              {row.bigint(0), sealed.key_id, sealed.hex});
    }
    if (!rows.empty()) return static_cast<int>(rows.size());
  }
  return 0;
}

std::int64_t count_under_old_keys(const Site& site, db::Tx& tx) {
  std::int64_t count = 0;
  for (const SealedTable& table : kTables) {
    count += tx.one(std::string("SELECT count(*) FROM ") + table.name + " WHERE key_id < $1",
                    {site.keys.sealing_key_id()})
                 .bigint(0);
  }
  return count;
}

std::vector<std::pair<std::string, crypto::Sealed>> sample_sealed(db::Tx& tx) {
  std::vector<std::pair<std::string, crypto::Sealed>> samples;
  for (const SealedTable& table : kTables) {
    for (const db::Row& row :
         tx.exec(std::string("SELECT DISTINCT ON (key_id) key_id, sealed FROM ") + table.name +
                 " WHERE sealed IS NOT NULL")) {
      samples.emplace_back(table.purpose, crypto::Sealed{row.integer(0), row.text(1)});
    }
  }
  return samples;
}

}  // namespace breakroom::accounts
