// Texts that are stored encrypted, in the columns `key_id` and `sealed`.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::sealed {

inline crypto::Sealed to_sealed(const db::Row& row) {
  return {row.integer("key_id"), row.text("sealed")};
}

struct StoredText {
  std::int64_t row_id;
  crypto::Sealed text;
};

inline StoredText to_stored_text(const db::Row& row) {
  return {row.bigint("id"), to_sealed(row)};
}

struct KeyUse {
  crypto::Sealed sample;
  std::int64_t rows;
};

inline KeyUse to_key_use(const db::Row& row) {
  return {to_sealed(row), row.bigint("count")};
}

// What a table's owner gives, so that its texts can be sealed again under a new key.
struct Table {
  crypto::Sealed seal(const crypto::Keys& keys, std::string_view text) const {
    return keys.seal(purpose, text, block);
  }

  const char* purpose;
  std::size_t block = crypto::kBlock;  // Above its longest text, so that all have one size.
  std::vector<KeyUse> (*count_by_key)(ReadTx&);
  std::vector<StoredText> (*lock_batch_older_than)(WriteTx&, int key_id);
  void (*replace)(WriteTx&, const StoredText&);
};

}  // namespace breakroom::sealed
