// Tags that are stored in the columns `nonce` and `tag`.
#pragma once

#include "lib/store/crypto/author_key.h"
#include "lib/store/db/row.h"

namespace breakroom::tags {

inline crypto::Tag to_tag(const db::Row& row) {
  return {row.bigint("nonce"), row.bigint("tag")};
}

inline std::optional<crypto::Tag> to_optional_tag(const db::Row& row) {
  return row.is_null("tag") ? std::nullopt : std::optional(to_tag(row));
}

// Returns the rows whose tags the key has made. The key itself never goes to the database.
inline db::Rows made_by(const crypto::AuthorKey& key, db::Rows rows) {
  std::erase_if(
      rows, [&](const db::Row& row) { return row.is_null("tag") || !key.has_made(to_tag(row)); });
  return rows;
}

}  // namespace breakroom::tags
