#include "lib/people/accounts/token.h"

#include <jwt.h>

#include <cstdlib>
#include <memory>
#include "lib/store/crypto/digest.h"

namespace breakroom::accounts {
namespace {

using Jwt = std::unique_ptr<jwt_t, void (*)(jwt_t*)>;

int size_of(const Secret& key) {
  return static_cast<int>(key.reveal().size());
}

std::string text_grant(const Jwt& jwt, const char* name) {
  const char* value = jwt_get_grant(jwt.get(), name);
  return value == nullptr ? "" : value;
}

std::int64_t id_grant(const Jwt& jwt, const char* name) {
  return std::strtoll(text_grant(jwt, name).c_str(), nullptr, 10);
}

Time time_grant(const Jwt& jwt, const char* name) {
  return Time(Seconds(jwt_get_grant_int(jwt.get(), name)));
}

std::string key_purpose(AccountId account) {
  return "token's author key " + account.str();
}

// Is null unless the signature is ours.
Jwt decode(const Context& context, const Secret& text) {
  const Secret& key = context.keys.token_key();
  jwt_t* raw = nullptr;
  const bool is_read =
      text.reveal().size() <= 2048 &&
      jwt_decode(&raw, text.reveal().c_str(), crypto::bytes_of(key.reveal()), size_of(key)) == 0;
  Jwt jwt(is_read ? raw : nullptr, jwt_free);
  if (jwt && jwt_get_alg(raw) != JWT_ALG_HS256) jwt.reset();
  return jwt;
}

std::optional<std::pair<TokenChecker::Claims, crypto::AuthorKey>> read_claims(
    const Context& context, const Secret& text) {
  const Jwt jwt = decode(context, text);
  if (!jwt) return std::nullopt;
  const AccountId account(id_grant(jwt, "sub"));
  const auto key = context.keys.try_open(
      key_purpose(account),
      {static_cast<int>(jwt_get_grant_int(jwt.get(), "key_id")), text_grant(jwt, "key")});
  if (!key) return std::nullopt;
  const std::string domain = text_grant(jwt, "domain");
  const Token token{account, TokenId(id_grant(jwt, "jti")), TokenId(id_grant(jwt, "epoch")),
                    domain.empty() ? std::nullopt : std::optional(domain),
                    time_grant(jwt, "domain_until")};
  return {
      {{token, time_grant(jwt, "iat"), time_grant(jwt, "exp")}, crypto::AuthorKey(Secret(*key))}};
}

std::optional<Token> as_of_now(const Context& context, const TokenChecker::Claims& claims) {
  auto [token, issued, expires] = claims;
  const Time now = context.clock.now();
  // The blacklist holds an entry for today's lifetime, which may be shorter than the token's own.
  if (expires <= now || issued + Days(context.config.accounts.token_days) <= now)
    return std::nullopt;
  if (token.domain_until <= now) token.domain.reset();
  return token;
}

}  // namespace

Secret sign_token(const Context& context, const KeyedToken& token,
                  std::optional<Seconds> lifetime) {
  const crypto::Sealed key =
      context.keys.seal(key_purpose(token.account), token.key.bytes().reveal(), 1);
  jwt_t* raw = nullptr;
  if (jwt_new(&raw) != 0) throw std::bad_alloc();
  const Jwt jwt(raw, jwt_free);
  const Time now = context.clock.now();
  const int errors =
      jwt_add_grant(raw, "sub", token.account.str().c_str()) |
      jwt_add_grant(raw, "jti", token.id.str().c_str()) |
      jwt_add_grant(raw, "epoch", token.epoch.str().c_str()) |
      jwt_add_grant(raw, "key", key.hex.c_str()) | jwt_add_grant_int(raw, "key_id", key.key_id) |
      jwt_add_grant(raw, "domain", token.domain.value_or("").c_str()) |
      jwt_add_grant_int(raw, "domain_until", unix_seconds(token.domain_until)) |
      jwt_add_grant_int(raw, "iat", unix_seconds(now)) |
      jwt_add_grant_int(
          raw, "exp",
          unix_seconds(now + lifetime.value_or(Days(context.config.accounts.token_days)))) |
      jwt_set_alg(raw, JWT_ALG_HS256, crypto::bytes_of(context.keys.token_key().reveal()),
                  size_of(context.keys.token_key()));
  const std::unique_ptr<char, void (*)(void*)> text(jwt_encode_str(raw), std::free);
  if (errors != 0 || !text) throw std::runtime_error("cannot sign a token");
  return Secret(text.get());
}

std::optional<KeyedToken> open_token(const Context& context, const Secret& jwt) {
  const auto claims = read_claims(context, jwt);
  const auto token = claims ? as_of_now(context, claims->first) : std::nullopt;
  return token ? std::optional(KeyedToken{*token, claims->second}) : std::nullopt;
}

bool lacks_author_key(const Context& context, const Secret& jwt) {
  const Jwt decoded = decode(context, jwt);
  return decoded && text_grant(decoded, "key").empty();
}

std::optional<Token> TokenChecker::verify(const Context& context, const Secret& jwt) {
  constexpr std::size_t kMostKnown = 5000;  // 1 MB.
  if (known_.size() >= kMostKnown || signing_key_.reveal() != context.keys.token_key().reveal()) {
    known_.clear();
    signing_key_ = context.keys.token_key();
  }
  const std::string hash = crypto::sha256(jwt.reveal());
  auto known = known_.find(hash);
  if (known == known_.end()) {
    const auto claims = read_claims(context, jwt);
    if (!claims) return std::nullopt;
    known = known_.emplace(hash, claims->first).first;
  }
  return as_of_now(context, known->second);
}

}  // namespace breakroom::accounts
