// What the law may oblige an operator to keep and to hand over. With the default config nothing
// is kept.
#pragma once

#include <vector>

#include "lib/boards/names.h"
#include "lib/site/site.h"

namespace breakroom::posting {

std::optional<crypto::Sealed> seal_client(const Site& site, const std::string& client);
void keep_client(const Config& config, db::Tx& tx, const PostKey& key,
                 const std::optional<crypto::Sealed>& client);

// For links that their author has just erased.
void keep_authorships(const Config& config, db::Tx& tx, std::int64_t account_id,
                      const std::vector<PostKey>& keys);

// Each is empty if it is not known.
struct Disclosure {
  Secret address;
  Secret client;
};

// Logs the case, whatever it finds. Commit before showing the result.
Disclosure disclose(const Site& site, db::Tx& tx, const PostRef& post, std::string_view reason);

struct DisclosureCount {
  int year = 0;
  std::int64_t cases = 0;
};

// Newest first.
std::vector<DisclosureCount> count_disclosures(db::Tx& tx);

}  // namespace breakroom::posting
