#include "fcgi/session.h"

#include "fcgi/account/last_visit.h"
#include "fcgi/step.h"
#include "lib/accounts/pass.h"
#include "lib/crypto/random.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kTokenCookie = "session";
constexpr std::string_view kNameCookie = "sign_in";
constexpr std::string_view kPassCookie = "pass";
constexpr std::string_view kStaffCookie = "staff";
constexpr std::string_view kTemporary = "temporary-";
constexpr Hours kTemporaryLifetime{12};
constexpr Days kPassLifetime{365};

std::optional<Seconds> lifetime_of(const Visit& visit, std::string_view name) {
  if (name.starts_with(kTemporary)) return std::nullopt;
  return Days(visit.config.accounts.token_days);
}

Reply with_name(const Visit& visit, Reply reply, const std::string& name) {
  return with_cookie(visit, std::move(reply),
                     {.name = kNameCookie,
                      .value = name,
                      .lifetime = lifetime_of(visit, name),
                      .is_for_script = true});
}

Reply with_token(const Visit& visit, Reply reply, Secret token, const std::string& name) {
  const Context context = visit.context();
  const accounts::Token claims = visit.worker.tokens.verify(context, token).value();
  const bool is_temporary = name.starts_with(kTemporary);
  // A browser that restores its tabs also restores the cookies that should have ended with it.
  if (is_temporary) token = accounts::sign_token(context, claims, kTemporaryLifetime);
  reply = with_cookie(visit, std::move(reply),
                      {kTokenCookie, token.reveal(), lifetime_of(visit, name)});
  reply = with_name(visit, std::move(reply), name);
  if (!is_temporary) {
    return with_pass(visit, std::move(reply),
                     accounts::issue_pass(context, claims.epoch, kPassLifetime), kPassLifetime);
  }
  if (presented_pass(visit).reveal().empty()) return reply;
  return without_pass(visit, std::move(reply));
}

std::string new_name(bool is_temporary) {
  return std::string(is_temporary ? kTemporary : "") + crypto::random_name(16);
}

}  // namespace

std::optional<accounts::Token> presented_token(const Visit& visit) {
  const std::string_view bearer = visit.request.bearer_token();
  const std::string_view jwt = bearer.empty() ? visit.request.cookie(kTokenCookie) : bearer;
  if (jwt.empty()) return std::nullopt;
  return visit.worker.tokens.verify(visit.context(), Secret(std::string(jwt)));
}

std::optional<Reader> snapshot_reader(const Visit& visit) {
  const auto token = presented_token(visit);
  if (!token || visit.worker.snapshot.is_revoked(*token)) return std::nullopt;
  return Reader{token->account, token->domain};
}

Reply with_cookie(const Visit& visit, Reply reply, const Cookie& cookie) {
  std::string line = std::string(cookie.name) + "=" + cookie.value + "; Path=" + cookie.path;
  if (cookie.lifetime) line += "; Max-Age=" + std::to_string(cookie.lifetime->count());
  line += cookie.is_for_script ? "; SameSite=Lax" : "; HttpOnly; SameSite=Lax";
  if (visit.request.param("HTTPS") == "on" || visit.config.site.url.starts_with("https:"))
    line += "; Secure";
  return reply.with("Set-Cookie", line);
}

Reply signed_in(Visit& visit, Reply reply, const Secret& token) {
  visit.answer_owner = visit.worker.tokens.verify(visit.context(), token).value().account;
  reply = with_token(visit, std::move(reply), token, new_name(visit.form.flag("temporary")));
  return without_watched(visit, std::move(reply));
}

Reply with_new_token(const Visit& visit, Reply reply, const Secret& token) {
  const std::string name(visit.request.cookie(kNameCookie));
  return with_token(visit, std::move(reply), token, name.empty() ? new_name(false) : name);
}

Reply signed_out(Visit& visit, Reply reply) {
  visit.answer_owner.reset();
  visit.is_staff = false;
  for (const std::string_view name : {kTokenCookie, kNameCookie})
    reply = with_cookie(visit, std::move(reply), {name, "", Seconds(0)});
  reply = without_watched(visit, without_visit(visit, std::move(reply)));
  // Emptying its cache can take a browser seconds, which only a shared device is worth.
  return without_steps(visit, std::move(reply))
      .with("Clear-Site-Data",
            is_temporary_sign_in(visit) ? R"("storage", "cache")" : R"("storage")");
}

Reply with_staff_cookie(const Visit& visit, Reply reply) {
  const bool has_cookie = !visit.request.cookie(kStaffCookie).empty();
  if (visit.is_staff.value_or(has_cookie) == has_cookie || !visit.request.bearer_token().empty())
    return reply;
  if (has_cookie) return with_cookie(visit, std::move(reply), {kStaffCookie, "", Seconds(0)});
  const auto name = visit.form.flag("temporary") ? kTemporary : visit.request.cookie(kNameCookie);
  return with_cookie(visit, std::move(reply), {kStaffCookie, "1", lifetime_of(visit, name)});
}

Secret presented_pass(const Visit& visit) {
  return Secret(std::string(visit.request.cookie(kPassCookie)));
}

Reply with_pass(const Visit& visit, Reply reply, const Secret& pass,
                std::optional<Seconds> lifetime) {
  return with_cookie(visit, std::move(reply), {kPassCookie, pass.reveal(), lifetime, "/login"});
}

Reply without_pass(const Visit& visit, Reply reply) {
  return with_pass(visit, std::move(reply), Secret(), Seconds(0));
}

bool is_temporary_sign_in(const Visit& visit) {
  return visit.request.cookie(kNameCookie).starts_with(kTemporary);
}

std::optional<Seconds> sign_in_lifetime(const Visit& visit) {
  return lifetime_of(visit, visit.request.cookie(kNameCookie));
}

Reply with_sign_in_name(const Visit& visit, Reply reply) {
  if (!visit.request.cookie(kNameCookie).empty()) return reply;
  return with_name(visit, std::move(reply), new_name(false));
}

}  // namespace breakroom::web
