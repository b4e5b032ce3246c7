// The JWT of one sign-in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lib/site/site.h"

namespace breakroom::accounts {

// It is revoked once its `id` or its `epoch` is on the blacklist.
struct Token {
  std::int64_t account_id = 0;
  std::int64_t id = 0;
  std::int64_t epoch = 0;
  std::string domain;
  std::int64_t domain_until = 0;  // When the proof of the mailbox lapses.
};

Secret sign_token(const Config& config, const crypto::Keys& keys, const Token& token);

// Nothing if it is forged, broken or expired. A lapsed domain comes back empty. This does not look
// at the blacklist.
std::optional<Token> verify_token(const Config& config, const crypto::Keys& keys,
                                  const Secret& jwt);

}  // namespace breakroom::accounts
