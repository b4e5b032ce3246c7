#include "lib/people/accounts/invites.h"

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/codes.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

// $1 is today.
std::string is_live() {
  return "(NOT revoked AND used < uses AND coalesce(expires_on >= $1, true))";
}

std::string invite_hash(const Context& context, const Secret& code) {
  constexpr std::string_view kInLink = "code=";
  std::string typed = code.reveal();
  if (const auto at = typed.find(kInLink); at != std::string::npos)
    typed = typed.substr(0, typed.find_first_of("&# \t\r\n", at)).substr(at + kInLink.size());
  return context.keys.hash("invite", crypto::canonical_code(Secret(typed)));
}

Invite to_invite(const db::Row& row) {
  return {row.get<InviteId>("id"), row.text("batch"),
          row.integer("uses"),     row.integer("used"),
          row.date("created_on"),  row.maybe<Date>("expires_on"),
          row.boolean("is_live"),  row.maybe<std::string>("domain")};
}

const std::string kNewestInvitesFirst = " ORDER BY created_on DESC, batch, id";

std::vector<Invite> list_invites(ReadTx& tx, const std::string& condition, db::Params params) {
  return db::map(tx.exec("SELECT id, batch, uses, used, created_on, expires_on, domain, " +
                             is_live() + " AS is_live FROM invites WHERE " + condition,
                         params),
                 to_invite);
}

}  // namespace

Secret add_invite(WriteTx& tx, const NewInvite& invite) {
  Secret code = crypto::random_code(text::kInviteCodeGroups);
  const InviteId id(crypto::random_id());
  tx.exec(R"(INSERT INTO invites (id, code_hash, batch, by_member, uses, created_on, expires_on,
                                  domain, inviter_id)
             VALUES ($1, $2, $3, $4, $5, $6::date, $6::date + $7::int, $8, $9))",
          {id, invite_hash(tx, code), invite.batch, invite.inviter.has_value(), invite.uses,
           tx.clock.today(), invite.days, invite.domain, invite.inviter});
  return code;
}

Paged<Invite> list_admin_invites(ReadTx& tx, int page) {
  const Paging paging(tx.one("SELECT count(*) FROM invites WHERE NOT by_member").bigint("count"),
                      page);
  return {paging, list_invites(tx, "NOT by_member" + kNewestInvitesFirst + " LIMIT $2 OFFSET $3",
                               {tx.clock.today(), kRowsPerPage, paging.offset()})};
}

std::vector<Invite> list_invites_of(ReadTx& tx, AccountId inviter) {
  return list_invites(tx, "inviter_id = $2" + kNewestInvitesFirst, {tx.clock.today(), inviter});
}

std::vector<InviteDay> list_invite_days(ReadTx& tx, const std::vector<std::string>& domains) {
  const Days lasts(std::max<std::int64_t>(tx.config.accounts.proof_days, 365));
  const db::Rows rows = tx.exec(R"(SELECT created_on, by_member, sum(uses) AS people FROM invites
                                   WHERE domain = ANY ($1) AND expires_on >= $2
                                   GROUP BY 1, 2 ORDER BY 1 DESC, 2)",
                                {domains, tx.clock.today() - lasts});
  return db::map(rows, [](const db::Row& row) {
    return InviteDay{row.date("created_on"), row.boolean("by_member"), row.bigint("people")};
  });
}

std::int64_t count_invites_after(ReadTx& tx, AccountId inviter, Date day) {
  return tx
      .one("SELECT count(*) FROM invites WHERE inviter_id = $1 AND created_on > $2", {inviter, day})
      .bigint("count");
}

bool revoke_admin_invite(WriteTx& tx, InviteId id) {
  return tx.any(R"(UPDATE invites SET revoked = true
                   WHERE id = $1 AND NOT by_member AND NOT revoked RETURNING 1)",
                {id});
}

std::int64_t revoke_batch(WriteTx& tx, const std::string& batch) {
  return std::ssize(tx.exec(R"(UPDATE invites SET revoked = true
                   WHERE batch = $1 AND NOT by_member AND NOT revoked RETURNING 1)",
                            {batch}));
}

void revoke_invites_of(WriteTx& tx, AccountId inviter) {
  tx.exec("UPDATE invites SET revoked = true WHERE inviter_id = $2 AND " + is_live(),
          {tx.clock.today(), inviter});
}

void revoke_invites_to(WriteTx& tx, const std::string& domain) {
  tx.exec("UPDATE invites SET revoked = true WHERE domain = $1 AND NOT revoked", {domain});
}

std::optional<Invite> revoke_by_code(WriteTx& tx, const Secret& code) {
  const std::string hash = invite_hash(tx, code);
  tx.exec("SELECT FROM invites WHERE code_hash = $1 FOR NO KEY UPDATE", {hash});
  const auto found = list_invites(tx, "code_hash = $2", {tx.clock.today(), hash});
  if (found.empty()) return std::nullopt;
  if (found[0].is_live) tx.exec("UPDATE invites SET revoked = true WHERE id = $1", {found[0].id});
  return found[0];
}

bool is_live_invite(ReadTx& tx, const Secret& code) {
  return tx.any("SELECT FROM invites WHERE code_hash = $2 AND " + is_live(),
                {tx.clock.today(), invite_hash(tx, code)});
}

UsedInvite use_invite(WriteTx& tx, const Secret& code) {
  const auto row = tx.find("UPDATE invites SET used = used + 1 WHERE code_hash = $2 AND " +
                               is_live() + " RETURNING domain, by_member",
                           {tx.clock.today(), invite_hash(tx, code)});
  if (!row) throw Refusal(Code::kWrongInvite);
  return {row->maybe<std::string>("domain"), row->boolean("by_member")};
}

}  // namespace breakroom::accounts
