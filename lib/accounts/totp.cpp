#include "lib/accounts/totp.h"

#include <liboath/oath.h>

#include <cstdlib>
#include <ctime>

#include "lib/accounts/account.h"
#include "lib/crypto/random.h"
#include "lib/refusal/refusal.h"

namespace breakroom::accounts {
namespace {

// Takes the step before and the step after too, for clocks that differ.
void accept(const Site& site, db::Tx& tx, std::int64_t account_id, const db::Row& factor,
            const Secret& code) {
  const std::string key = site.keys.open("totp", {factor.integer(0), factor.text(1)});
  const std::string digits = crypto::canonical_code(code);
  std::uint64_t step = 0;
  if (digits.size() != 6 ||
      oath_totp_validate3(key.data(), key.size(), std::time(nullptr), 30, 0, 1, nullptr, &step,
                          digits.c_str()) < 0 ||
      !tx.find(R"(UPDATE second_factors SET last_step = $2
                  WHERE id = $1 AND coalesce(last_step < $2, true) RETURNING id)",
               {account_id, step})) {
    throw Refusal(Refusal::Kind::kSignedOut, digits.empty() ? "totp_needed" : "wrong_totp");
  }
}

std::optional<db::Row> find_factor(db::Tx& tx, std::int64_t account_id, bool enabled) {
  return tx.find(
      "SELECT key_id, sealed FROM second_factors WHERE id = $1 AND (last_step IS NOT NULL) = $2",
      {account_id, enabled});
}

db::Row offered_factor(db::Tx& tx, std::int64_t account_id) {
  auto factor = find_factor(tx, account_id, false);
  if (!factor) throw not_found();
  return *factor;
}

}  // namespace

bool has_totp(db::Tx& tx, std::int64_t account_id) {
  return find_factor(tx, account_id, true).has_value();
}

Secret offer_totp(const Site& site, db::Tx& tx, std::int64_t account_id) {
  const auto sealed = site.keys.seal("totp", crypto::random_bytes(20));
  tx.exec("INSERT INTO second_factors VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {account_id, sealed.key_id, sealed.hex});
  const db::Row factor = offered_factor(tx, account_id);
  const std::string key = site.keys.open("totp", {factor.integer(0), factor.text(1)});
  char* encoded = nullptr;
  if (oath_base32_encode(key.data(), key.size(), &encoded, nullptr) != OATH_OK)
    throw std::bad_alloc();
  const std::unique_ptr<char, void (*)(void*)> owner(encoded, std::free);
  return Secret(encoded);
}

void enable_totp(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& code) {
  accept(site, tx, account_id, offered_factor(tx, account_id), code);
  revoke_all_tokens(site, tx, account_id);
}

void check_totp(const Site& site, db::Tx& tx, std::int64_t account_id, const Secret& code) {
  if (const auto factor = find_factor(tx, account_id, true))
    accept(site, tx, account_id, *factor, code);
}

void reset_totp(db::Tx& tx, std::int64_t account_id) {
  tx.exec("DELETE FROM second_factors WHERE id = $1", {account_id});
}

}  // namespace breakroom::accounts
