// The JWT of one sign-in.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "lib/people/accounts/ids.h"
#include "lib/store/context.h"

namespace breakroom::accounts {

// A token is revoked once its `id` or its `epoch` is on the blacklist.
struct Token {
  AccountId account;
  TokenId id;
  TokenId epoch;
  std::optional<std::string> domain;
  Time domain_until;  // When the proof of the mailbox lapses.
};

// Without a `lifetime`, it lasts as long as the config says.
Secret sign_token(const Context& context, const Token& token, std::optional<Seconds> lifetime = {});

// Remembers which texts had a good signature, since decoding one is half of a private page's work.
// Whatever depends on the time is checked anew.
class TokenChecker {
 public:
  // Returns nothing for a token that is forged, broken or expired. A lapsed domain is left out.
  // This does not look at the blacklist.
  std::optional<Token> verify(const Context& context, const Secret& jwt);

 private:
  struct Claims {
    Token token;
    Time issued;
    Time expires;
  };

  std::optional<Claims> decode(const Secret& text) const;

  Secret key_;
  std::unordered_map<std::string, Claims> known_;
};

}  // namespace breakroom::accounts
