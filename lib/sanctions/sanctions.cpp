#include "lib/sanctions/sanctions.h"

#include "lib/crypto/digest.h"
#include "lib/crypto/random.h"

namespace breakroom::sanctions {
namespace {

const std::string kIsOpenAppeal = "(appeal IS NOT NULL AND NOT appeal_denied)";
// $1 is the time, and $2 and $3 a BanScope.
const std::string kIsBanInScope =
    "kind = 'ban' AND ends_at > $1 AND (board_id = ANY ($2) OR site_wide AND $3)";

Sanction to_sanction(const db::Row& row) {
  return {.id = row.get<SanctionId>("id"),
          .kind = row.get<Kind>("kind"),
          .site_wide = row.boolean("site_wide"),
          .offence = {row.get<BoardId>("board_id"), to_optional_key(row), row.text("post_source")},
          .board = row.text("board"),
          .reason = row.text("reason"),
          .created = row.minute("created_at"),
          .ends = row.is_null("ends") ? std::nullopt : std::optional(row.minute("ends")),
          .appeal = row.maybe<std::string>("appeal"),
          .appeal_denied = row.boolean("appeal_denied")};
}

std::vector<Sanction> list(db::Tx& tx, const std::string& condition, db::Params params) {
  return db::map(
      tx.exec(R"(SELECT id, kind, site_wide, board_id, thread_id, post_id, post_source, reason,
                        created_at, nullif(ends_at, 'infinity') AS ends, appeal, appeal_denied,
                        (SELECT name FROM boards WHERE id = board_id) AS board
                 FROM sanctions WHERE )" +
                  condition,
              params),
      to_sanction);
}

}  // namespace

void add(db::Tx& tx, AccountId account, const Offence& offence, const Terms& terms, Time now) {
  const auto& post = offence.post;
  tx.exec(
      R"(INSERT INTO sanctions (id, kind, account_id, mailbox_id, site_wide, board_id, thread_id,
                                    post_id, post_source, reason, created_at, ends_at)
             SELECT $2, $3, id, CASE WHEN $3 = 'ban' THEN mailbox_id END, $4, $5, $6, $7, $8, $9, $10,
                    coalesce($11::timestamptz, 'infinity')
             FROM accounts WHERE id = $1)",
      {account, crypto::random_id(), terms.kind, terms.site_wide, offence.board,
       post ? std::optional(post->thread) : std::nullopt,
       post ? std::optional(post->post) : std::nullopt, offence.source, terms.reason, now,
       terms.ends});
}

std::vector<Sanction> sanctions_of(db::Tx& tx, AccountId account, Time now) {
  return list(tx, "account_id = $1 AND ends_at > $2 ORDER BY created_at DESC LIMIT 500",
              {account, now});
}

void mark_seen(db::Tx& tx, AccountId account) {
  tx.exec("UPDATE sanctions SET seen = true WHERE account_id = $1 AND NOT seen", {account});
}

Status status_of(db::Tx& tx, const accounts::Account& account, std::optional<BoardId> board,
                 Time now) {
  const db::Row row = tx.one(
      R"(SELECT bool_or(bans AND account_id = $1) IS TRUE AS banned,
                bool_or(bans AND account_id IS DISTINCT FROM $1) IS TRUE AS mailbox_banned,
                bool_or(kind = 'warning' AND NOT seen AND account_id = $1) IS TRUE AS warned
         FROM (SELECT *, kind = 'ban' AND (site_wide OR board_id = $3) AS bans FROM sanctions
               WHERE (account_id = $1 OR mailbox_id = $2) AND ends_at > $4) s)",
      {account.id, account.mailbox, board, now});
  return {row.boolean("banned"), row.boolean("mailbox_banned"), row.boolean("warned")};
}

bool has_any_ban(db::Tx& tx, AccountId account, Time now) {
  return tx.any("SELECT FROM sanctions WHERE account_id = $1 AND kind = 'ban' AND ends_at > $2",
                {account, now});
}

std::vector<Sanction> list_bans(db::Tx& tx, const BanScope& scope, Time now) {
  return list(tx,
              kIsBanInScope + " ORDER BY " + kIsOpenAppeal + " DESC, created_at DESC LIMIT 1000",
              {now, scope.boards, scope.all_site_bans});
}

std::int64_t count_open_appeals(db::Tx& tx, const BanScope& scope, Time now) {
  const db::Row row =
      tx.one("SELECT count(*) FROM sanctions WHERE " + kIsBanInScope + " AND " + kIsOpenAppeal,
             {now, scope.boards, scope.all_site_bans});
  return row.bigint("count");
}

std::optional<Sanction> lock_ban(db::Tx& tx, SanctionId id) {
  auto bans = list(tx, "id = $1 AND kind = 'ban' FOR UPDATE", {id});
  return bans.empty() ? std::nullopt : std::optional(std::move(bans.front()));
}

std::vector<SanctionId> bans_for(db::Tx& tx, const PostKey& post) {
  const db::Rows rows = tx.exec(
      "SELECT id FROM sanctions WHERE kind = 'ban' AND (board_id, thread_id, post_id) = ($1, $2, "
      "$3)",
      {post.board, post.thread, post.post});
  return db::column<SanctionId>(rows, "id");
}

bool is_against(db::Tx& tx, SanctionId id, AccountId account) {
  return tx.any("SELECT FROM sanctions WHERE id = $1 AND account_id = $2", {id, account});
}

bool add_appeal(db::Tx& tx, SanctionId id, const std::string& text, Time now) {
  return tx.any(R"(UPDATE sanctions SET appeal = $2
                   WHERE id = $1 AND kind = 'ban' AND appeal IS NULL AND ends_at > $3 RETURNING 1)",
                {id, text, now});
}

void deny_appeal(db::Tx& tx, SanctionId id) {
  tx.exec("UPDATE sanctions SET appeal_denied = true WHERE id = $1", {id});
}

void remove(db::Tx& tx, SanctionId id) {
  tx.exec("DELETE FROM sanctions WHERE id = $1", {id});
}

void replace_copies(db::Tx& tx, const PostKey& post, const std::string& source) {
  tx.exec(
      "UPDATE sanctions SET post_source = $4 WHERE (board_id, thread_id, post_id) = ($1, $2, $3)",
      {post.board, post.thread, post.post, source});
}

void erase_copies(db::Tx& tx, const PostKey& post) {
  tx.exec(R"(UPDATE sanctions SET post_source = ''
             WHERE board_id = $1 AND thread_id = $2 AND $3 IN (1, post_id))",
          {post.board, post.thread, post.post});
}

bool names_mailbox(db::Tx& tx, MailboxId mailbox) {
  return tx.any("SELECT FROM sanctions WHERE mailbox_id = $1", {mailbox});
}

void expire(db::Tx& tx, Time now) {
  tx.exec("DELETE FROM sanctions WHERE ends_at < $1", {now - Days(30)});
}

Secret appeal_pass(const Context& context, SanctionId id) {
  return Secret(id.str() + "." + context.keys.hash("appeal", id.str()));
}

std::optional<SanctionId> read_appeal_pass(const Context& context, const Secret& pass) {
  const SanctionId id(std::strtoll(pass.reveal().c_str(), nullptr, 10));
  if (!crypto::same_digest(pass.reveal(), appeal_pass(context, id).reveal())) return std::nullopt;
  return id;
}

}  // namespace breakroom::sanctions
