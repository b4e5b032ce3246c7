#include "lib/people/companies/mail_allowance.h"

#include <arpa/inet.h>

#include "lib/base/refusal/refusal.h"

namespace breakroom::companies {
namespace {

constexpr std::int64_t kWholeDomain = -1;
constexpr std::int64_t kMostShares = 100;
constexpr std::int64_t kGivenBack = 5;

// The reserves add up to one more allowance at most.
std::int64_t count_shares(const Config& config) {
  return std::min(kMostShares, config.limits.mails_per_domain);
}

// One customer can have a whole /48 of IPv6.
std::string network_of(const std::string& ip_address) {
  in6_addr parsed{};
  if (::inet_pton(AF_INET6, ip_address.c_str(), &parsed) != 1 || IN6_IS_ADDR_V4MAPPED(&parsed))
    return ip_address;
  return {reinterpret_cast<const char*>(&parsed), 6};
}

std::int64_t share_of(const Context& context, const Domain& domain, const std::string& ip_address) {
  return context.keys.number("mail share", domain.ascii() + " " + network_of(ip_address)) %
         count_shares(context.config);
}

struct Count {
  std::int64_t spent = 0;
  Seconds left{0};  // How much of its hour remains.
};

// The domain saves nothing up, so a flood that follows a crowd is no larger than any other.
Count change_count(WriteTx& tx, const Domain& domain, std::int64_t share, std::int64_t by) {
  const std::int64_t least = share == kWholeDomain ? 0 : -tx.config.limits.mails_per_domain;
  const auto row = tx.find(
      R"(INSERT INTO mail_allowances AS a
         SELECT name, $2, greatest($3::bigint, $4::bigint), $5::timestamptz + interval '1 hour'
         FROM domains WHERE name = $1
         ON CONFLICT (domain, share) DO UPDATE
         SET spent = CASE WHEN a.ends_at > $5 THEN greatest(a.spent + $3, $4) ELSE excluded.spent END,
             ends_at = CASE WHEN a.ends_at > $5 THEN a.ends_at ELSE excluded.ends_at END
         RETURNING spent, extract(epoch FROM ends_at - $5)::bigint AS left)",
      {domain.ascii(), share, by, least, tx.clock.minute()});
  return row ? Count{row->bigint("spent"), Seconds(row->bigint("left"))} : Count();
}

}  // namespace

void spend_mail(WriteTx& tx, const Domain& domain, const std::string& ip_address) {
  if (!tx.config.limits.enabled) return;
  const std::int64_t limit = tx.config.limits.mails_per_domain;
  const Count whole = change_count(tx, domain, kWholeDomain, 1);
  const Count own = change_count(tx, domain, share_of(tx, domain, ip_address), 1);
  if (own.spent <= limit / count_shares(tx.config)) return;
  // The share's own limit keeps it from using up what the others give back.
  if (whole.spent <= limit && own.spent <= limit) return;
  const Seconds wait = own.spent > limit ? own.left : std::min(own.left, whole.left);
  throw Refusal(Code::kTooManyDomainMails,
                {{"limit", limit},
                 {"period", Seconds(Hours(1)).count()},
                 {"wait", wait.count()},
                 {"wait_minutes", std::chrono::ceil<Minutes>(wait).count()}});
}

void give_back_mails(WriteTx& tx, const Domain& domain, const std::string& ip_address,
                     bool counts) {
  if (!tx.config.limits.enabled) return;
  for (const std::int64_t share : {kWholeDomain, share_of(tx, domain, ip_address)})
    change_count(tx, domain, share, counts ? -kGivenBack : 0);
}

std::vector<std::string> domains_at_mail_limit(const Config& config, ReadTx& tx, Time now) {
  if (!config.limits.enabled) return {};
  const db::Rows rows = tx.exec(
      "SELECT DISTINCT domain FROM mail_allowances WHERE spent >= $1 AND ends_at > $2 ORDER BY 1",
      {config.limits.mails_per_domain, now});
  return db::column<std::string>(rows, "domain");
}

void expire_mail_allowances(WriteTx& tx, Time now) {
  tx.exec(R"(DELETE FROM mail_allowances WHERE (domain, share) IN (
               SELECT domain, share FROM mail_allowances WHERE ends_at <= $1 FOR UPDATE SKIP LOCKED))",
          {now});
}

}  // namespace breakroom::companies
