// The JWT of one sign-in.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "lib/people/accounts/ids.h"
#include "lib/store/context.h"
#include "lib/store/crypto/author_key.h"

namespace breakroom::accounts {

// A token is revoked once its `id` or its `epoch` is on the blacklist.
struct Token {
  AccountId account;
  TokenId id;
  TokenId epoch;
  std::optional<std::string> domain;
  Time domain_until;  // When the proof of the mailbox lapses.
};

// A token also carries its account's author key, sealed.
struct KeyedToken : Token {
  crypto::AuthorKey key;
};

// Without a `lifetime`, it lasts as long as the config says.
Secret sign_token(const Context& context, const KeyedToken& token,
                  std::optional<Seconds> lifetime = {});

// Returns nothing for a token that is forged, broken or expired. A lapsed domain is left out. This
// does not look at the blacklist.
std::optional<KeyedToken> open_token(const Context& context, const Secret& jwt);

// Returns true for a token that we signed, and that has no author key.
bool lacks_author_key(const Context& context, const Secret& jwt);

// Checks a token as `open_token` does, and remembers the good ones by their hashes, since decoding
// one is half of a private page's work. It holds neither a token nor an author key.
class TokenChecker {
 public:
  std::optional<Token> verify(const Context& context, const Secret& jwt);

  struct Claims {
    Token token;
    Time issued;
    Time expires;
  };

 private:
  Secret signing_key_;
  std::unordered_map<std::string, Claims> known_;
};

}  // namespace breakroom::accounts
