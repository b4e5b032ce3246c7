// Texts that are stored encrypted, in the columns `key_id` and `sealed`.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::sealed {

inline crypto::Sealed to_sealed(const db::Row& row) {
  return {row.integer("key_id"), row.text("sealed")};
}

// A table with those columns and a number `id`, whose texts can be sealed again under a new key.
struct Table {
  crypto::Sealed seal(const crypto::Keys& keys, std::string_view text) const {
    return keys.seal(purpose, text, block);
  }

  const char* name;
  const char* purpose;
  std::size_t block = crypto::kBlock;  // Above its longest text, so that all have one size.
  int batch = 200;                     // How many rows one transaction seals again.
};

}  // namespace breakroom::sealed
