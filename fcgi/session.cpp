#include "fcgi/session.h"

#include "fcgi/account/watched.h"
#include "fcgi/step.h"
#include "lib/moderation/access/moderating.h"
#include "lib/people/accounts/pass.h"
#include "lib/store/crypto/random.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kTokenCookie = "session";
constexpr std::string_view kNameCookie = "sign_in";
constexpr std::string_view kPassCookie = "pass";
constexpr std::string_view kStaffCookie = "staff";
constexpr std::string_view kTemporary = "temporary-";
constexpr Hours kTemporaryLifetime{12};
constexpr Days kPassLifetime{365};

std::optional<Seconds> lifetime_of(const Call& call, std::string_view name) {
  if (name.starts_with(kTemporary)) return std::nullopt;
  return Days(call.config.accounts.token_days);
}

Reply with_name(const Call& call, Reply reply, const std::string& name) {
  return with_cookie(call, std::move(reply),
                     {.name = kNameCookie,
                      .value = name,
                      .lifetime = lifetime_of(call, name),
                      .is_for_script = true});
}

Reply with_token(Call& call, Reply reply, Secret token, const std::string& name) {
  const Context context = call.context();
  bind_reply_to(call, token);
  const accounts::KeyedToken claims = accounts::open_token(context, token).value();
  const bool is_temporary = name.starts_with(kTemporary);
  // A browser that restores its tabs also restores the cookies that should have ended with it.
  if (is_temporary) token = accounts::sign_token(context, claims, kTemporaryLifetime);
  reply =
      with_cookie(call, std::move(reply), {kTokenCookie, token.reveal(), lifetime_of(call, name)});
  reply = with_name(call, std::move(reply), name);
  if (!is_temporary) {
    return with_pass(call, std::move(reply),
                     accounts::issue_pass(context, claims.epoch, kPassLifetime), kPassLifetime);
  }
  if (presented_pass(call).reveal().empty()) return reply;
  return without_pass(call, std::move(reply));
}

std::string new_name(bool is_temporary) {
  return std::string(is_temporary ? kTemporary : "") + crypto::random_name(16);
}

Secret presented_jwt(const Call& call) {
  const std::string_view bearer = call.request.bearer_token();
  return Secret(std::string(bearer.empty() ? call.request.cookie(kTokenCookie) : bearer));
}

}  // namespace

std::optional<accounts::Token> presented_token(const Call& call) {
  if (call.keyed_token) return *call.keyed_token;
  const Secret jwt = presented_jwt(call);
  return jwt.reveal().empty() ? std::nullopt : call.worker.tokens.verify(call.context(), jwt);
}

std::optional<accounts::KeyedToken> presented_keyed_token(const Call& call) {
  if (!call.keyed_token)
    call.keyed_token.emplace(accounts::open_token(call.context(), presented_jwt(call)));
  return *call.keyed_token;
}

bool presents_keyless_token(const Call& call) {
  return accounts::lacks_author_key(call.context(), presented_jwt(call));
}

std::optional<Reader> snapshot_reader(const Call& call) {
  const auto token = presented_token(call);
  freshness::SnapshotReader& snapshot = call.worker.snapshot;
  if (!token || snapshot.is_revoked(*token)) return std::nullopt;
  try {
    const auto open_key = [&] { return presented_keyed_token(call).value().key; };
    // A banned admin still reads, and only the database knows who is one.
    if (snapshot.verdict_on(token->id, open_key).banned_until > call.worker.clock.now() &&
        !presented_member(call)) {
      return std::nullopt;
    }
  } catch (const db::Unavailable&) {
    return std::nullopt;
  } catch (const std::bad_optional_access&) {  // The token has expired just now.
    return std::nullopt;
  }
  return Reader{token->account, token->domain};
}

std::optional<Member> presented_member(const Call& call) {
  const auto token = presented_keyed_token(call);
  if (!token) return std::nullopt;
  freshness::SnapshotReader& snapshot = call.worker.snapshot;
  SanctionMatches matches;
  if (snapshot.catch_up())
    matches = snapshot.verdict_on(token->id, [&] { return token->key; }).matches;
  return call.look_up(access::find_member, *token, matches);
}

flash::Owner reply_owner_for(const Call& call, AccountId account) {
  if (call.reply_owner && call.reply_owner->account == account) return *call.reply_owner;
  const auto token = presented_token(call);
  return {account, token && token->account == account ? token->id : TokenId(0)};
}

void bind_reply_to(Call& call, const Secret& token) {
  const accounts::Token claims = call.worker.tokens.verify(call.context(), token).value();
  call.reply_owner = {claims.account, claims.id};
}

Reply with_cookie(const Call& call, Reply reply, const Cookie& cookie) {
  std::string line = std::string(cookie.name) + "=" + cookie.value + "; Path=" + cookie.path;
  if (cookie.lifetime) line += "; Max-Age=" + std::to_string(cookie.lifetime->count());
  line += cookie.is_for_script ? "; SameSite=Lax" : "; HttpOnly; SameSite=Lax";
  if (call.request.param("HTTPS") == "on" || call.config.site.url.starts_with("https:"))
    line += "; Secure";
  return reply.with("Set-Cookie", line);
}

Reply signed_in(Call& call, Reply reply, const Secret& token) {
  reply = with_token(call, std::move(reply), token, new_name(call.form.flag("temporary")));
  return without_watched(call, std::move(reply));
}

Reply with_new_token(Call& call, Reply reply, const Secret& token) {
  const std::string name(sign_in_name(call));
  return with_token(call, std::move(reply), token, name.empty() ? new_name(false) : name);
}

Reply signed_out(Call& call, Reply reply) {
  call.reply_owner.reset();
  call.is_staff = false;
  for (const std::string_view name : {kTokenCookie, kNameCookie})
    reply = with_cookie(call, std::move(reply), {name, "", Seconds(0)});
  for (const std::string_view name : {kReadCookie, kSeenCookie})
    reply = with_cookie(call, std::move(reply), {name, "", Seconds(0), kReadCookiePath});
  reply = without_watched(call, std::move(reply));
  // Emptying its cache can take a browser seconds, which only a shared device is worth.
  return without_steps(call, std::move(reply))
      .with("Clear-Site-Data",
            is_temporary_sign_in(call) ? R"("storage", "cache")" : R"("storage")");
}

Reply with_staff_cookie(const Call& call, Reply reply) {
  const bool has_cookie = !call.request.cookie(kStaffCookie).empty();
  if (call.is_staff.value_or(has_cookie) == has_cookie || !call.request.bearer_token().empty())
    return reply;
  if (has_cookie) return with_cookie(call, std::move(reply), {kStaffCookie, "", Seconds(0)});
  const auto name = call.form.flag("temporary") ? kTemporary : sign_in_name(call);
  return with_cookie(call, std::move(reply), {kStaffCookie, "1", lifetime_of(call, name)});
}

Secret presented_pass(const Call& call) {
  return Secret(std::string(call.request.cookie(kPassCookie)));
}

Reply with_pass(const Call& call, Reply reply, const Secret& pass,
                std::optional<Seconds> lifetime) {
  return with_cookie(call, std::move(reply), {kPassCookie, pass.reveal(), lifetime, "/login"});
}

Reply without_pass(const Call& call, Reply reply) {
  return with_pass(call, std::move(reply), Secret(), Seconds(0));
}

std::string_view sign_in_name(const Call& call) {
  return call.request.cookie(kNameCookie);
}

bool is_temporary_sign_in(const Call& call) {
  return sign_in_name(call).starts_with(kTemporary);
}

std::optional<Seconds> sign_in_lifetime(const Call& call) {
  return lifetime_of(call, sign_in_name(call));
}

Reply with_sign_in_name(const Call& call, Reply reply) {
  if (!sign_in_name(call).empty()) return reply;
  return with_name(call, std::move(reply), new_name(false));
}

}  // namespace breakroom::web
