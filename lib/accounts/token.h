// The JWT of one sign-in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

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

// Remembers which texts had a good signature, since decoding one is half of a private page's work.
// Whatever depends on the time is checked anew.
class TokenChecker {
 public:
  // Nothing if it is forged, broken or expired. A lapsed domain comes back empty. This does not
  // look at the blacklist.
  std::optional<Token> verify(const Config& config, const crypto::Keys& keys, const Secret& jwt);

 private:
  struct Claims {
    Token token;
    std::int64_t issued = 0;
    std::int64_t expires = 0;
  };

  std::optional<Claims> decode(const Secret& text) const;

  Secret key_;
  std::unordered_map<std::string, Claims> known_;
};

}  // namespace breakroom::accounts
