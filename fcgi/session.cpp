#include "fcgi/session.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kCookie = "session";

}  // namespace

std::optional<accounts::Token> presented_token(const Visit& visit) {
  const std::string_view bearer = visit.request.bearer_token();
  const std::string_view jwt = bearer.empty() ? visit.request.cookie(kCookie) : bearer;
  if (jwt.empty()) return std::nullopt;
  return visit.worker.tokens.verify(visit.context(), Secret(std::string(jwt)));
}

Reply with_cookie(const Visit& visit, Reply reply, std::string_view name, std::string_view value,
                  Days days) {
  const bool is_secure =
      visit.request.param("HTTPS") == "on" || visit.config.site.url.starts_with("https:");
  return reply.with("Set-Cookie", std::string(name).append("=").append(value) +
                                      "; Path=/; Max-Age=" + std::to_string(Seconds(days).count()) +
                                      "; HttpOnly; SameSite=Lax" + (is_secure ? "; Secure" : ""));
}

Reply signed_in(const Visit& visit, Reply reply, const Secret& token) {
  return with_cookie(visit, std::move(reply), kCookie, token.reveal(),
                     Days(visit.config.accounts.token_days));
}

Reply signed_out(const Visit& visit, Reply reply) {
  return with_cookie(visit, std::move(reply), kCookie, "", Days(0))
      .with("Clear-Site-Data", R"("storage")");
}

}  // namespace breakroom::web
