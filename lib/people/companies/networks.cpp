#include <arpa/inet.h>

#include <algorithm>

#include "lib/base/refusal/refusal.h"
#include "lib/people/companies/companies.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::companies {
namespace {

constexpr std::size_t kMaxNetworks = 1000;

// The address's length in bits, or 0 if it is none.
int bits_of(const std::string& address) {
  in6_addr parsed{};
  if (::inet_pton(AF_INET, address.c_str(), &parsed) == 1) return 32;
  return ::inet_pton(AF_INET6, address.c_str(), &parsed) == 1 ? 128 : 0;
}

bool is_range(const std::string& range) {
  const auto slash = range.find('/');
  const int bits = bits_of(range.substr(0, slash));
  return bits > 0 && (slash == std::string::npos ||
                      parse_id(range.substr(slash + 1)).value_or(bits + 1) <= bits);
}

}  // namespace

bool set_networks(WriteTx& tx, CompanyId id, std::string_view typed) {
  const std::vector<std::string> ranges = checked_words(typed, Field::kNetworks);
  for (const std::string& range : ranges) {
    if (!is_range(range) || ranges.size() > kMaxNetworks) {
      throw Refusal(Code::kBadNetwork,
                    {{"range", text::truncate(range, 60)}, {"limit", std::int64_t{kMaxNetworks}}});
    }
  }
  return tx.any(
      R"(UPDATE companies SET networks = typed
         FROM (SELECT ARRAY(SELECT DISTINCT network(r) FROM unnest($2::inet[]) r ORDER BY 1)) t(typed)
         WHERE id = $1 AND networks <> typed RETURNING 1)",
      {id, ranges});
}

bool is_company_network(ReadTx& tx, const std::string& ip_address) {
  // The ranges come to us, so that the address cannot end up in the database's log.
  const bool is_mapped = ip_address.starts_with("::ffff:") && bits_of(ip_address.substr(7)) == 32;
  const std::string address = is_mapped ? ip_address.substr(7) : ip_address;
  const int bits = bits_of(address);
  if (bits == 0) return false;
  const auto bytes_of = [&](const std::string& text) {
    in6_addr parsed{};
    ::inet_pton(bits == 32 ? AF_INET : AF_INET6, text.c_str(), &parsed);
    return std::string(reinterpret_cast<const char*>(&parsed), bits / 8);
  };
  const std::string own = bytes_of(address);
  const db::Rows ranges = tx.exec(
      R"(SELECT host(n) AS first, host(broadcast(n)) AS last FROM companies, unnest(networks) n
                 WHERE networks <> '{}' AND family(n) = $1)",
      {bits == 32 ? 4 : 6});
  return std::any_of(ranges.begin(), ranges.end(), [&](const db::Row& range) {
    return bytes_of(range.text("first")) <= own && own <= bytes_of(range.text("last"));
  });
}

}  // namespace breakroom::companies
