#include "lib/people/accounts/token.h"

#include <jwt.h>

#include <cstdlib>
#include <memory>

namespace breakroom::accounts {
namespace {

using Jwt = std::unique_ptr<jwt_t, void (*)(jwt_t*)>;

const unsigned char* bytes_of(const Secret& key) {
  return reinterpret_cast<const unsigned char*>(key.reveal().data());
}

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

}  // namespace

Secret sign_token(const Context& context, const Token& token, std::optional<Seconds> lifetime) {
  jwt_t* raw = nullptr;
  if (jwt_new(&raw) != 0) throw std::bad_alloc();
  const Jwt jwt(raw, jwt_free);
  const Time now = context.clock.now();
  const int errors =
      jwt_add_grant(raw, "sub", token.account.str().c_str()) |
      jwt_add_grant(raw, "jti", token.id.str().c_str()) |
      jwt_add_grant(raw, "epoch", token.epoch.str().c_str()) |
      jwt_add_grant(raw, "domain", token.domain.value_or("").c_str()) |
      jwt_add_grant_int(raw, "domain_until", unix_seconds(token.domain_until)) |
      jwt_add_grant_int(raw, "iat", unix_seconds(now)) |
      jwt_add_grant_int(
          raw, "exp",
          unix_seconds(now + lifetime.value_or(Days(context.config.accounts.token_days)))) |
      jwt_set_alg(raw, JWT_ALG_HS256, bytes_of(context.keys.token_key()),
                  size_of(context.keys.token_key()));
  const std::unique_ptr<char, void (*)(void*)> text(jwt_encode_str(raw), std::free);
  if (errors != 0 || !text) throw std::runtime_error("cannot sign a token");
  return Secret(text.get());
}

std::optional<TokenChecker::Claims> TokenChecker::decode(const Secret& text) const {
  jwt_t* raw = nullptr;
  if (text.reveal().size() > 2048 ||
      jwt_decode(&raw, text.reveal().c_str(), bytes_of(key_), size_of(key_)) != 0) {
    return std::nullopt;
  }
  const Jwt jwt(raw, jwt_free);
  if (jwt_get_alg(raw) != JWT_ALG_HS256) return std::nullopt;
  const std::string domain = text_grant(jwt, "domain");
  return Claims{
      {AccountId(id_grant(jwt, "sub")), TokenId(id_grant(jwt, "jti")),
       TokenId(id_grant(jwt, "epoch")), domain.empty() ? std::nullopt : std::optional(domain),
       time_grant(jwt, "domain_until")},
      time_grant(jwt, "iat"),
      time_grant(jwt, "exp")};
}

std::optional<Token> TokenChecker::verify(const Context& context, const Secret& jwt) {
  constexpr std::size_t kMostKnown = 5000;  // 2 MB.
  if (known_.size() >= kMostKnown || key_.reveal() != context.keys.token_key().reveal()) {
    known_.clear();
    key_ = context.keys.token_key();
  }
  auto known = known_.find(jwt.reveal());
  if (known == known_.end()) {
    const auto decoded = decode(jwt);
    if (!decoded) return std::nullopt;
    known = known_.emplace(jwt.reveal(), *decoded).first;
  }
  auto [token, issued, expires] = known->second;
  const Time now = context.clock.now();
  // The blacklist holds an entry for today's lifetime, which may be shorter than the token's own.
  if (expires <= now || issued + Days(context.config.accounts.token_days) <= now)
    return std::nullopt;
  if (token.domain_until <= now) token.domain.reset();
  return token;
}

}  // namespace breakroom::accounts
