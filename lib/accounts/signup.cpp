#include "lib/accounts/signup.h"

#include "lib/accounts/erasure.h"
#include "lib/crypto/digest.h"
#include "lib/crypto/random.h"
#include "lib/refusal/refusal.h"

namespace breakroom::accounts {
namespace {

constexpr std::int64_t kCodeMinutes = 30;
constexpr std::int64_t kCodeTries = 5;
constexpr std::int64_t kAccountsPerDay = 3;

RateLimit mailbox_limit(const Config& config) {
  return {"too_many_mails", config.limits.mails_per_mailbox, kHour};
}

std::string lookup_of(const Site& site, const Email& email) {
  return login_hash(site, Secret(email.reveal()));
}

std::string hash_of_code(const Site& site, const std::string& lookup, const Secret& code) {
  return site.keys.hash("code", lookup + crypto::canonical_code(code));
}

// A slow gateway can deliver a code after the next was asked for, so each live one works, and a
// wrong try counts against them all. On a wrong one this commits, so that the try stays counted.
void use_code(const Site& site, db::Tx& tx, const std::string& lookup, const Secret& code) {
  const std::string typed = hash_of_code(site, lookup, code);
  bool matches = false;
  for (const db::Row& live : tx.exec(R"(UPDATE codes SET tries = tries + 1
                                        WHERE lookup = $1 AND tries < $2 AND expires_at > now()
                                        RETURNING code_hash)",
                                     {lookup, kCodeTries})) {
    matches |= crypto::same_digest(live.text(0), typed);
  }
  if (!matches) {
    tx.commit();
    throw Refusal(Refusal::Kind::kInvalid, "wrong_code",
                  {{"minutes", kCodeMinutes}, {"tries", kCodeTries}});
  }
  tx.exec("DELETE FROM codes WHERE lookup = $1", {lookup});
}

// Returns the mailbox's id, with its row locked. The same statements run whether or not it was
// known, and its limits end as a fresh one's would.
std::int64_t take_mailbox(const Site& site, db::Tx& tx, const Email& email,
                          const std::string& lookup) {
  const auto sealed = site.keys.seal("address", email.reveal());
  const std::int64_t id =
      tx.one(
            R"(INSERT INTO mailboxes (id, lookup, domain, key_id, sealed)
               VALUES ($1, $2, $3, $4, $5)
               ON CONFLICT (lookup) DO UPDATE SET domain = $3, key_id = $4, sealed = $5
               RETURNING id)",
            {crypto::random_id(), lookup, email.domain().ascii(), sealed.key_id, sealed.hex})
          .bigint(0);
  const auto older = tx.find(R"(UPDATE accounts SET login_hash = NULL, closed_on = current_date
                                WHERE login_hash = $1 RETURNING id)",
                             {lookup});
  revoke_all_tokens(site, tx, older ? older->bigint(0) : 0);
  forgive(site, tx, mailbox_limit(site.config), lookup);
  forgive(site, tx, password_limit(site.config), lookup);
  tx.exec("UPDATE domains SET codes_confirmed = codes_confirmed + 1 WHERE name = $1",
          {email.domain().ascii()});
  return id;
}

// Each new account starts with fresh limits, so a script could sign up again and again to flood a
// board. A refusal would tell of the older accounts; holding the posts for review does not.
// The hold lasts a day or two, and for as long as such an account lives on as a recovered one.
void hold_posts_if_churning(const Site& site, db::Tx& tx, const std::string& lookup,
                            std::int64_t account_id) {
  try {
    spend(site, tx, {"accounts", kAccountsPerDay, kDay}, lookup);
  } catch (const Refusal&) {
    tx.exec("UPDATE accounts SET posts_held_until = current_date + 1 WHERE id = $1", {account_id});
  }
}

}  // namespace

void send_code(const Site& site, db::Tx& tx, const Email& email, const Phrases& phrases) {
  const std::string& domain = email.domain().ascii();
  if (!tx.find("UPDATE domains SET codes_sent = codes_sent + 1 WHERE name = $1 RETURNING 1",
               {domain})) {
    throw Refusal(Refusal::Kind::kForbidden, "unlisted_domain",
                  {{"domain", email.domain().display()}});
  }
  const std::string lookup = lookup_of(site, email);
  spend(site, tx, mailbox_limit(site.config), lookup);
  spend(site, tx, {"too_many_domain_mails", site.config.limits.mails_per_domain, kHour}, domain);

  constexpr std::int64_t kNineDigits = 100'000'000;
  const Secret code(std::to_string(kNineDigits + crypto::random_below(kNineDigits)).substr(1));
  tx.exec(R"(INSERT INTO codes (lookup, code_hash, expires_at)
             VALUES ($1, $2, now() + make_interval(mins => $3)))",
          {lookup, hash_of_code(site, lookup, code), kCodeMinutes});
  mail::enqueue(site, tx, email,
                {phrases.say("mail.subject"),
                 phrases.say("mail.body", {{"code", code.reveal()}, {"minutes", kCodeMinutes}})},
                kCodeMinutes * kMinute);
}

Welcome sign_up(const Site& site, const Email& email, const Secret& code, const Secret& password) {
  check_new_password(password);  // First, so that a short password costs no try.
  const std::string lookup = lookup_of(site, email);
  db::Tx tx(site.db);
  use_code(site, tx, lookup, code);
  // Hashed before the rows that other sign-ups need are locked.
  const PasswordHash hash(password);
  Welcome welcome = create_account(site, tx, {take_mailbox(site, tx, email, lookup), lookup}, hash);
  hold_posts_if_churning(site, tx, lookup, welcome.account_id);
  tx.commit();
  return welcome;
}

Account prove_again(const Site& site, const Account& account, const Email& email,
                    const Secret& code) {
  const std::string lookup = lookup_of(site, email);
  db::Tx tx(site.db);
  use_code(site, tx, lookup, code);
  require_unrevoked(tx, account);
  const std::int64_t mailbox_id = take_mailbox(site, tx, email, lookup);
  tx.exec(R"(UPDATE accounts SET mailbox_id = $2, login_hash = $3, closed_on = NULL,
               proven_on = current_date
             WHERE id = $1)",
          {account.id, mailbox_id, lookup});
  revoke_all_tokens(site, tx, account.id);
  if (account.mailbox_id) release_mailbox(site, tx, *account.mailbox_id);
  Account proven = load_account(site, tx, account.id);
  tx.commit();
  return proven;
}

}  // namespace breakroom::accounts
