#include "lib/accounts/invites.h"

#include "lib/crypto/random.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::accounts {
namespace {

constexpr int kMemberInviteDays = 14;
constexpr int kQuotaDays = 30;

std::string is_live() {
  return "(NOT revoked AND used < uses AND coalesce(expires_on >= current_date, true))";
}

std::string code_hash(const Site& site, const Secret& code) {
  return site.keys.hash("invite", crypto::canonical_code(code));
}

Secret insert(const Site& site, db::Tx& tx, const InviteBatch& batch,
              std::optional<std::int64_t> inviter) {
  Secret code = crypto::random_code(4);
  tx.exec(R"(INSERT INTO invites (id, code_hash, batch, by_member, inviter_id, uses, expires_on)
             VALUES ($1, $2, $3, $4, $5, $6, current_date + $7::int))",
          {crypto::random_id(), code_hash(site, code), batch.name, inviter.has_value(), inviter,
           batch.uses, batch.days});
  return code;
}

std::vector<Invite> list(db::Tx& tx, const std::string& condition, db::Params params) {
  std::vector<Invite> invites;
  for (const db::Row& row : tx.exec("SELECT id, batch, uses, used, created_on, expires_on, " +
                                        is_live() + " FROM invites WHERE " + condition +
                                        " ORDER BY created_on DESC, batch, id LIMIT 1000",
                                    params)) {
    invites.push_back({row.bigint(0), row.text(1), row.integer(2), row.integer(3), row.text(4),
                       row.text(5), row.boolean(6)});
  }
  return invites;
}

}  // namespace

std::vector<Secret> make_invites(const Site& site, db::Tx& tx, const InviteBatch& batch) {
  InviteBatch checked = batch;
  checked.name = checked_line(batch.name, "batch", 60, Need::kOptional);
  std::vector<Secret> codes(batch.count);
  for (Secret& code : codes) code = insert(site, tx, checked, std::nullopt);
  return codes;
}

std::vector<Invite> list_admin_invites(db::Tx& tx) {
  return list(tx, "NOT by_member", {});
}

void revoke_admin_invite(db::Tx& tx, std::int64_t id) {
  tx.exec("UPDATE invites SET revoked = true WHERE id = $1 AND NOT by_member", {id});
}

void revoke_batch(db::Tx& tx, const std::string& name) {
  tx.exec("UPDATE invites SET revoked = true WHERE batch = $1 AND NOT by_member", {name});
}

Secret make_member_invite(const Site& site, db::Tx& tx, const Account& account) {
  const Config::Accounts& rules = site.config.accounts;
  require_counted(account);
  if (!has_waited(site.config, account, rules.invite_age_days)) {
    throw Refusal(Refusal::Kind::kForbidden, "too_new_to_invite",
                  {{"days", rules.invite_age_days}});
  }
  if (tx.find("SELECT FROM sanctions WHERE account_id = $1 AND kind = 'ban' AND ends_at > now()",
              {account.id})) {
    throw Refusal(Refusal::Kind::kForbidden, "banned_from_inviting");
  }
  db::lock(tx, db::Lock::kAccount, account.id);
  const db::Row made = tx.one(
      "SELECT count(*) FROM invites WHERE inviter_id = $1 AND created_on + $2::int > current_date",
      {account.id, kQuotaDays});
  if (made.bigint(0) >= rules.invite_quota) {
    throw Refusal(Refusal::Kind::kTooOften, "invite_quota",
                  {{"limit", rules.invite_quota}, {"days", kQuotaDays}});
  }
  return insert(site, tx, {.days = kMemberInviteDays}, account.id);
}

std::vector<Invite> list_invites_of(db::Tx& tx, std::int64_t account_id) {
  return list(tx, "inviter_id = $1", {account_id});
}

void revoke_invites_of(db::Tx& tx, std::int64_t account_id) {
  tx.exec("UPDATE invites SET revoked = true WHERE inviter_id = $1", {account_id});
}

Welcome redeem_invite(const Site& site, db::Tx& tx, const Secret& code, const Secret& password) {
  const std::string condition = " WHERE code_hash = $1 AND " + is_live();
  // A wrong code must not cost a hash, and the hash must not be made with the row locked.
  if (tx.find("SELECT FROM invites" + condition, {code_hash(site, code)})) {
    const PasswordHash hash(password);
    if (tx.find("UPDATE invites SET used = used + 1" + condition + " RETURNING id",
                {code_hash(site, code)})) {
      return create_account(site, tx, {}, hash);
    }
  }
  throw Refusal(Refusal::Kind::kInvalid, "wrong_invite");
}

}  // namespace breakroom::accounts
