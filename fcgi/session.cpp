#include "fcgi/session.h"

#include "lib/accounts/companies.h"
#include "lib/site/rate_limit.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kCookie = "session";

}  // namespace

Secret presented_token(const Request& request) {
  const std::string_view bearer = request.bearer_token();
  return Secret(std::string(bearer.empty() ? request.cookie(kCookie) : bearer));
}

Reply with_cookie(const Visit& visit, Reply reply, std::string_view name, std::string_view value,
                  std::int64_t days) {
  const bool is_secure =
      visit.request.param("HTTPS") == "on" || visit.config.site.url.starts_with("https:");
  return reply.with("Set-Cookie", std::string(name).append("=").append(value) +
                                      "; Path=/; Max-Age=" + std::to_string(days * kDay) +
                                      "; HttpOnly; SameSite=Lax" + (is_secure ? "; Secure" : ""));
}

Reply signed_in(Visit& visit, Reply reply, const accounts::Account& account) {
  return with_cookie(visit, std::move(reply), kCookie,
                     accounts::issue_token(visit.site(), account).reveal(),
                     visit.config.accounts.token_days);
}

Reply signed_in(Visit& visit, Reply reply, std::int64_t account_id) {
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  return signed_in(visit, std::move(reply), accounts::load_account(visit.site(), tx, account_id));
}

Reply renewed(Visit& visit, Reply reply, const std::function<void(db::Tx&)>& work) {
  accounts::Account account = visit.account();
  visit.write([&](db::Tx& tx) {
    accounts::require_unrevoked(tx, account);
    work(tx);
    account = accounts::load_account(visit.site(), tx, account.id);
  });
  return signed_in(visit, std::move(reply), account);
}

Reply signed_out(const Visit& visit, Reply reply) {
  return with_cookie(visit, std::move(reply), kCookie, "", 0)
      .with("Clear-Site-Data", R"("storage")");
}

bool is_watched(Visit& visit) {
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  return accounts::is_company_network(tx, std::string(visit.request.param("REMOTE_ADDR")));
}

}  // namespace breakroom::web
