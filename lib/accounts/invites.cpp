#include "lib/accounts/invites.h"

#include "lib/crypto/random.h"
#include "lib/links/links.h"

namespace breakroom::accounts {
namespace {

// $1 is today.
std::string is_live() {
  return "(NOT revoked AND used < uses AND coalesce(expires_on >= $1, true))";
}

std::string invite_hash(const Context& context, const Secret& code) {
  return context.keys.hash("invite", crypto::canonical_code(code));
}

Invite to_invite(const db::Row& row) {
  return {row.get<InviteId>("id"), row.text("batch"),      row.integer("uses"),
          row.integer("used"),     row.date("created_on"), row.maybe<Date>("expires_on"),
          row.boolean("is_live")};
}

std::vector<Invite> list_invites(db::Tx& tx, const std::string& condition, db::Params params) {
  return db::map(tx.exec("SELECT id, batch, uses, used, created_on, expires_on, " + is_live() +
                             " AS is_live FROM invites WHERE " + condition +
                             " ORDER BY created_on DESC, batch, id LIMIT 1000",
                         params),
                 to_invite);
}

std::vector<std::string> invite_ids(const Context& context, db::Tx& tx, AccountId inviter) {
  return links::subjects_of(links::read(context, tx, {{links::Kind::kInvite, inviter}}));
}

}  // namespace

Secret add_invite(const Context& context, db::Tx& tx, const NewInvite& invite) {
  Secret code = crypto::random_code(4);
  const InviteId id(crypto::random_id());
  tx.exec(R"(INSERT INTO invites (id, code_hash, batch, by_member, uses, created_on, expires_on)
             VALUES ($1, $2, $3, $4, $5, $6::date, $6::date + $7::int))",
          {id, invite_hash(context, code), invite.batch, invite.inviter.has_value(), invite.uses,
           context.clock.today(), invite.days});
  if (invite.inviter)
    links::add(context, tx, {links::Kind::kInvite, *invite.inviter}, {{id.str()}});
  return code;
}

std::vector<Invite> list_admin_invites(db::Tx& tx, Date today) {
  return list_invites(tx, "NOT by_member", {today});
}

std::vector<Invite> list_invites_of(const Context& context, db::Tx& tx, AccountId inviter) {
  return list_invites(tx, "id = ANY ($2)",
                      {context.clock.today(), invite_ids(context, tx, inviter)});
}

std::int64_t count_invites_after(const Context& context, db::Tx& tx, AccountId inviter, Date day) {
  return tx
      .one("SELECT count(*) FROM invites WHERE id = ANY ($1) AND created_on > $2",
           {invite_ids(context, tx, inviter), day})
      .bigint("count");
}

bool revoke_admin_invite(db::Tx& tx, InviteId id) {
  return tx.any(R"(UPDATE invites SET revoked = true
                   WHERE id = $1 AND NOT by_member AND NOT revoked RETURNING 1)",
                {id});
}

bool revoke_batch(db::Tx& tx, const std::string& batch) {
  return tx.any(R"(UPDATE invites SET revoked = true
                   WHERE batch = $1 AND NOT by_member AND NOT revoked RETURNING 1)",
                {batch});
}

void revoke_invites_of(const Context& context, db::Tx& tx, AccountId inviter) {
  tx.exec("UPDATE invites SET revoked = true WHERE id = ANY ($2) AND " + is_live(),
          {context.clock.today(), invite_ids(context, tx, inviter)});
}

bool is_live_invite(const Context& context, db::Tx& tx, const Secret& code) {
  return tx.any("SELECT FROM invites WHERE code_hash = $2 AND " + is_live(),
                {context.clock.today(), invite_hash(context, code)});
}

bool use_invite(const Context& context, db::Tx& tx, const Secret& code) {
  return tx.any(
      "UPDATE invites SET used = used + 1 WHERE code_hash = $2 AND " + is_live() + " RETURNING 1",
      {context.clock.today(), invite_hash(context, code)});
}

}  // namespace breakroom::accounts
