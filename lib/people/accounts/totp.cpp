#include "lib/people/accounts/totp.h"

#include <liboath/oath.h>

#include <cstdlib>

#include "lib/base/refusal/refusal.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

// Takes the step before and the step after too, for clocks that differ.
void accept(WriteTx& tx, AccountId id, const crypto::Sealed& factor, const Secret& code) {
  const std::string key = tx.keys.open(kSealedTotpKeys.purpose, factor);
  const std::string digits = crypto::canonical_code(code);
  std::uint64_t step = 0;
  if (digits.size() != 6 ||
      oath_totp_validate3(key.data(), key.size(), unix_seconds(tx.clock.now()), 30, 0, 1, nullptr,
                          &step, digits.c_str()) < 0 ||
      !tx.any(R"(UPDATE second_factors SET last_step = $2
                 WHERE id = $1 AND coalesce(last_step < $2, true) RETURNING id)",
              {id, step})) {
    throw Refusal(digits.empty() ? Code::kTotpNeeded : Code::kWrongTotp);
  }
}

std::optional<crypto::Sealed> find_factor(ReadTx& tx, AccountId id, bool enabled) {
  const auto row = tx.find(
      "SELECT key_id, sealed FROM second_factors WHERE id = $1 AND (last_step IS NOT NULL) = $2",
      {id, enabled});
  return db::map(row, sealed::to_sealed);
}

crypto::Sealed pending_factor(ReadTx& tx, AccountId id) {
  auto factor = find_factor(tx, id, false);
  if (!factor) throw not_found();
  return *factor;
}

}  // namespace

bool has_totp(ReadTx& tx, AccountId id) {
  return find_factor(tx, id, true).has_value();
}

Secret pending_totp_key(WriteTx& tx, AccountId id) {
  const auto fresh = tx.keys.seal(kSealedTotpKeys.purpose, crypto::random_bytes(20));
  tx.exec("INSERT INTO second_factors VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {id, fresh.key_id, fresh.hex});
  const std::string key = tx.keys.open(kSealedTotpKeys.purpose, pending_factor(tx, id));
  char* encoded = nullptr;
  if (oath_base32_encode(key.data(), key.size(), &encoded, nullptr) != OATH_OK)
    throw std::bad_alloc();
  const std::unique_ptr<char, void (*)(void*)> owner(encoded, std::free);
  return Secret(encoded);
}

void enable_totp(WriteTx& tx, AccountId id, const Secret& code) {
  accept(tx, id, pending_factor(tx, id), code);
}

void check_totp(WriteTx& tx, AccountId id, const Secret& code) {
  if (const auto factor = find_factor(tx, id, true)) accept(tx, id, *factor, code);
}

void remove_totp(WriteTx& tx, AccountId id) {
  tx.exec("DELETE FROM second_factors WHERE id = $1", {id});
}

}  // namespace breakroom::accounts
