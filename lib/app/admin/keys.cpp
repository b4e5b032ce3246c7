#include "lib/app/admin/keys.h"

#include "lib/forum/polls/number_counts.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/accounts/totp.h"
#include "lib/store/disclosure_keys.h"

namespace breakroom::actions {
namespace {

// Mail is left out: it leaves by itself.
constexpr const sealed::Table* kTables[] = {&accounts::kSealedAddresses, &accounts::kSealedTotpKeys,

                                            &polls::kSealedCounts};

// Gives a sample and a count for each key. A database that has yet to be migrated may lack the
// table.
db::Rows uses_of_keys(ReadTx& tx, const sealed::Table& table) {
  if (!tx.any("SELECT WHERE to_regclass($1) IS NOT NULL", {table.name})) return {};
  return tx.exec(std::string("SELECT key_id, min(sealed) AS sealed, count(*) FROM ") + table.name +
                 " WHERE sealed IS NOT NULL GROUP BY key_id");
}

std::int64_t reseal_batch(const Context& context, const sealed::Table& table) {
  const crypto::Keys& keys = context.keys;
  WriteTx tx(context);
  const std::string name = table.name;
  const db::Rows batch =
      tx.exec("SELECT id, key_id, sealed FROM " + name +
                  " WHERE key_id < $1 ORDER BY key_id LIMIT $2 FOR NO KEY UPDATE",
              {keys.sealing_key_id(), table.batch});
  for (const db::Row& row : batch) {
    const crypto::Sealed text = table.seal(keys, keys.open(table.purpose, sealed::to_sealed(row)));
    tx.exec("UPDATE " + name + " SET key_id = $2, sealed = $3 WHERE id = $1",
            {row.bigint("id"), text.key_id, text.hex});
  }
  tx.commit();
  return std::ssize(batch);
}

}  // namespace

std::int64_t count_under_old_keys(const Context& context) {
  WriteTx tx(context);
  std::int64_t count = 0;
  for (const sealed::Table* table : kTables) {
    for (const db::Row& use : uses_of_keys(tx, *table))
      count += use.integer("key_id") < context.keys.sealing_key_id() ? use.bigint("count") : 0;
  }
  return count;
}

void reseal_all(const Context& context, const std::function<void(std::int64_t)>& progress) {
  std::int64_t done = 0;
  for (const sealed::Table* table : kTables) {
    while (const std::int64_t count = reseal_batch(context, *table)) progress(done += count);
  }
}

bool require_fitting_keys(const crypto::Keys& keys, ReadTx& tx) {
  bool has_tried = tx.any("SELECT WHERE to_regclass('disclosure_keys') IS NOT NULL") &&
                   tx.any("SELECT FROM accounts LIMIT 1");
  if (has_tried && !disclosure_keys::are_vouched_for(tx, keys))
    throw WrongKeys("the keys do not open what the database has");
  for (const sealed::Table* table : kTables) {
    for (const db::Row& use : uses_of_keys(tx, *table)) {
      try {
        keys.open(table->purpose, sealed::to_sealed(use));
        has_tried = true;
      } catch (const std::runtime_error&) {
        throw WrongKeys("the keys do not open what the database has under key " +
                        std::to_string(use.integer("key_id")));
      }
    }
  }
  return has_tried;
}

}  // namespace breakroom::actions
