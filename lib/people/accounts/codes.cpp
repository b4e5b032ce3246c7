#include "lib/people/accounts/codes.h"

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

// Not the mailbox's own hash, which would give its row the time of a mail.
std::string lookup_of(const Context& context, const Email& email) {
  return context.keys.hash("code lookup", email.reveal());
}

std::string hash_of_code(const Context& context, const std::string& lookup, const Secret& code) {
  return context.keys.hash("code", lookup + crypto::canonical_code(code));
}

}  // namespace

Secret new_code(WriteTx& tx, const Email& email) {
  constexpr std::int64_t kNineDigits = 100'000'000;
  Secret code(std::to_string(kNineDigits + crypto::random_below(kNineDigits)).substr(1));
  const std::string lookup = lookup_of(tx, email);
  tx.exec("INSERT INTO codes (lookup, code_hash, expires_at) VALUES ($1, $2, $3)",
          {lookup, hash_of_code(tx, lookup, code), tx.clock.now() + kCodeLifetime});
  return code;
}

bool try_code(WriteTx& tx, const Email& email, const Secret& code) {
  const std::string lookup = lookup_of(tx, email);
  const std::string typed = hash_of_code(tx, lookup, code);
  bool matches = false;
  for (const db::Row& live : tx.exec(R"(UPDATE codes SET tries = tries + 1
                                        WHERE lookup = $1 AND tries < $2 AND expires_at > $3
                                        RETURNING code_hash)",
                                     {lookup, kCodeTries, tx.clock.now()})) {
    matches |= crypto::same_digest(live.text("code_hash"), typed);
  }
  if (matches) tx.exec("DELETE FROM codes WHERE lookup = $1", {lookup});
  return matches;
}

void expire_codes(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM codes WHERE expires_at < $1", {now});
}

}  // namespace breakroom::accounts
