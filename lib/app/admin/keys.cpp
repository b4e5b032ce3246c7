#include "lib/app/admin/keys.h"

#include "lib/forum/polls/number_counts.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/accounts/totp.h"
#include "lib/store/links.h"

namespace breakroom::actions {
namespace {

// Mail and pending posts are left out: they leave by themselves.
constexpr const sealed::Table* kTables[] = {&accounts::kSealedAddresses, &accounts::kSealedTotpKeys,
                                            &retention::kSealedClients, &links::kSealedLinks,
                                            &polls::kSealedCounts};

std::int64_t reseal_batch(const Context& context, const sealed::Table& table) {
  const crypto::Keys& keys = context.keys;
  WriteTx tx(context);
  const auto batch = table.lock_batch_older_than(tx, keys.sealing_key_id());
  for (const auto& [id, text] : batch)
    table.replace(tx, {id, table.seal(keys, keys.open(table.purpose, text))});
  tx.commit();
  return std::ssize(batch);
}

}  // namespace

std::int64_t count_under_old_keys(const Context& context) {
  WriteTx tx(context);
  std::int64_t count = 0;
  for (const sealed::Table* table : kTables) {
    for (const sealed::KeyUse& use : table->count_by_key(tx))
      count += use.sample.key_id < context.keys.sealing_key_id() ? use.rows : 0;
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
  bool has_tried = false;
  for (const sealed::Table* table : kTables) {
    for (const sealed::KeyUse& use : table->count_by_key(tx)) {
      try {
        keys.open(table->purpose, use.sample);
        has_tried = true;
      } catch (const std::runtime_error&) {
        throw WrongKeys("the keys do not open what the database has under key " +
                        std::to_string(use.sample.key_id));
      }
    }
  }
  return has_tried;
}

}  // namespace breakroom::actions
