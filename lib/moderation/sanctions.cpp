#include "lib/moderation/sanctions.h"

#include <map>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"
#include "lib/store/tags.h"

namespace breakroom::sanctions {
namespace {

const std::string kIsOpenAppeal = "(appeal IS NOT NULL AND NOT appeal_denied)";
// $1 is the time, and $2 and $3 a BanScope.
const std::string kIsBanInScope =
    "kind = 'ban' AND ends_at > $1 AND (board_id = ANY ($2) OR site_wide AND $3)";
// $1 is the time, and $2 and $3 are a post.
const std::string kIsGivenFor = "ends_at > $1 AND (thread_id, post_number) = ($2, $3)";

Sanction to_sanction(const db::Row& row) {
  return {
      {row.get<Kind>("kind"), row.boolean("site_wide"), row.text("reason"), row.maybe<int>("days")},
      row.get<SanctionId>("id"),
      row.get<BoardId>("board_id"),
      row.text("board"),
      row.maybe<ThreadNumber>("thread_number"),
      to_optional_post_id(row),
      row.text("source"),
      row.minute("created_at"),
      row.is_null("ends") ? std::nullopt : std::optional(row.minute("ends")),
      row.maybe<std::string>("appeal"),
      row.boolean("appeal_denied"),
      row.boolean("appeal_granted"),
      tags::to_tag(row),
      row.text("answer")};
}

std::vector<Sanction> list(ReadTx& tx, const std::string& condition, db::Params params) {
  return db::map(tx.exec(R"(SELECT *, nullif(ends_at, 'infinity') AS ends,
      round(extract(epoch FROM nullif(ends_at, 'infinity') - created_at) / 86400) AS days,
      coalesce((SELECT name FROM boards WHERE id = s.board_id), '…') AS board,
      coalesce((SELECT source FROM pending_posts WHERE id = pending_id),
               (SELECT source FROM posts
                WHERE (thread_id, number) = (s.thread_id, post_number) AND pending_id IS NULL), '') AS source
    FROM sanctions s WHERE )" +
                             condition,
                         params),
                 to_sanction);
}

std::optional<Time> end_of(const Context& context, const Terms& terms) {
  return terms.days ? std::optional(context.clock.now() + Days(*terms.days)) : std::nullopt;
}

void answer_appeal(WriteTx& tx, SanctionId id, bool grants, const std::string& answer) {
  tx.exec(
      R"(UPDATE sanctions SET appeal_granted = $2, appeal_denied = NOT $2, answer = $3, unread = true,
               ends_at = CASE WHEN $2 THEN least(ends_at, $4) ELSE ends_at END
             WHERE id = $1)",
      {id, grants, answer, tx.clock.minute()});
}

// The member's sanctions that are in force, or were lifted on appeal.
db::Rows rows_of(ReadTx& tx, const Member& member) {
  return tags::made_by(
      member.key,
      tx.exec(
          R"(SELECT id, nonce, tag, kind, site_wide, board_id, unread, appeal_granted FROM (
           SELECT * FROM sanctions WHERE nonce = ANY ($1) AND version <= $2
           UNION ALL SELECT * FROM sanctions WHERE version > $2) s
         WHERE ends_at > $3 OR appeal_granted)",
          {member.matches.nonces, member.matches.version, tx.clock.now()}));
}

// $1 is the time, and $2 the board.
const std::string kIsBanOnBoard = "kind = 'ban' AND ends_at > $1 AND (site_wide OR board_id = $2)";

}  // namespace

void add(WriteTx& tx, const crypto::Tag& tag, const Offence& offence, const Terms& terms) {
  const auto& post = offence.post;
  tx.exec(
      R"(INSERT INTO sanctions (id, kind, site_wide, board_id, thread_number, thread_id, post_number,
                                pending_id, reason, created_at, ends_at, nonce, tag, unread)
         VALUES ($1, $2, $3, $4, nullif($5, 0), $6, $7, $8, $9, $10, coalesce($11::timestamptz, 'infinity'), $12, $13, $14))",
      {crypto::random_id(), terms.kind, terms.site_wide, offence.address.board_id,
       offence.address.thread, post ? std::optional(post->thread) : std::nullopt,
       post ? std::optional(post->number) : std::nullopt, offence.pending, terms.reason,
       tx.clock.now(), end_of(tx, terms), tag.nonce, tag.value, terms.kind == Kind::kWarning});
}

std::vector<Sanction> sanctions_of(ReadTx& tx, const Member& member) {
  const auto ids = db::column<SanctionId>(rows_of(tx, member), "id");
  if (ids.empty()) return {};
  return list(tx, "id = ANY ($1) AND kind <> 'mute' ORDER BY created_at DESC", {ids});
}

void mark_read(WriteTx& tx, const Member& member) {
  for (const db::Row& row : rows_of(tx, member)) {
    if (row.boolean("unread"))
      tx.exec("UPDATE sanctions SET unread = false WHERE id = $1", {row.bigint("id")});
  }
}

Status status_of(ReadTx& tx, const Member& member, std::optional<BoardId> board) {
  Status status;
  for (const db::Row& row : rows_of(tx, member)) {
    switch (row.get<Kind>("kind")) {
      case Kind::kWarning:
        status.warned |= row.boolean("unread");
        break;
      case Kind::kMute:
        status.reports_muted = true;
        break;
      case Kind::kBan:
        status.has_unread_answer |= row.boolean("unread");
        if (row.boolean("appeal_granted")) break;
        status.has_any_ban = true;
        status.banned |= row.boolean("site_wide") || row.get<BoardId>("board_id") == board;
    }
  }
  return status;
}

bool is_ban_in_force(ReadTx& tx, BoardId board) {
  return tx.any("SELECT FROM sanctions WHERE " + kIsBanOnBoard + " LIMIT 1",
                {tx.clock.now(), board});
}

bool is_ban_in_force(ReadTx& tx, BoardId board, const std::vector<std::int64_t>& nonces) {
  return !nonces.empty() &&
         tx.any("SELECT FROM sanctions WHERE nonce = ANY ($3) AND " + kIsBanOnBoard,
                {tx.clock.now(), board, nonces});
}

std::int64_t read_version(ReadTx& tx) {
  return tx.one("SELECT sanctions_version FROM site").bigint("sanctions_version");
}

std::vector<Listed> list_tags(ReadTx& tx) {
  const db::Rows rows = tx.exec(R"(SELECT nonce, tag, CASE WHEN kind = 'ban' AND site_wide
      THEN ceil(extract(epoch FROM least(ends_at, '9999-01-01'))) ELSE 0 END AS site_ban_end
    FROM sanctions ORDER BY nonce)");
  return db::map(rows, [](const db::Row& row) {
    return Listed{tags::to_tag(row), row.bigint("site_ban_end")};
  });
}

Paged<Sanction> list_bans(ReadTx& tx, const BanScope& scope, const PageRequest& wanted) {
  const std::string order = " ORDER BY " + kIsOpenAppeal + " DESC, created_at DESC, id";
  const db::Rows all = tx.exec("SELECT id FROM sanctions WHERE " + kIsBanInScope + order,
                               {tx.clock.now(), scope.boards, scope.all_site_bans});
  const auto page = cut_page(all, wanted, [](const db::Row& row) { return row.text("id"); });
  return {page.paging,
          list(tx, "id = ANY ($1)" + order, {db::column<SanctionId>(page.rows, "id")})};
}

std::int64_t count_open_appeals(ReadTx& tx, const BanScope& scope) {
  const db::Row row =
      tx.one("SELECT count(*) FROM sanctions WHERE " + kIsBanInScope + " AND " + kIsOpenAppeal,
             {tx.clock.now(), scope.boards, scope.all_site_bans});
  return row.bigint("count");
}

std::vector<Sanction> given_for(ReadTx& tx, const std::vector<PostId>& posts) {
  const PostArrays ids(posts);
  return list(tx, R"(ends_at > $1
      AND (thread_id, post_number) IN (SELECT * FROM unnest($2::bigint[], $3::int[]))
      AND (kind = 'warning' OR site_wide OR coalesce(board_id = board_of(thread_id), true))
    ORDER BY created_at DESC)",
              {tx.clock.now(), ids.threads, ids.numbers});
}

std::vector<Sanction> given_anywhere_for(ReadTx& tx, const PostId& post) {
  return list(tx, kIsGivenFor, {tx.clock.now(), post.thread, post.number});
}

void change_terms(WriteTx& tx, SanctionId id, const Terms& terms) {
  tx.exec(R"(UPDATE sanctions SET site_wide = $2, reason = $3, created_at = $4,
               ends_at = coalesce($5::timestamptz, 'infinity'),
               appeal = CASE WHEN NOT appeal_denied THEN appeal END, appeal_denied = false, answer = '',
               unread = false
             WHERE id = $1)",
          {id, terms.site_wide, terms.reason, tx.clock.now(), end_of(tx, terms)});
}

std::map<std::string, std::string> saved_terms(ReadTx& tx, const PostId& post) {
  std::map<std::string, std::string> saved;
  for (const db::Row& row : tx.exec(R"(SELECT id, to_json(s) AS terms FROM (
         SELECT id, site_wide, reason, created_at, ends_at, appeal_denied, answer,
           CASE WHEN appeal_denied THEN appeal END AS appeal FROM sanctions WHERE )" +
                                        kIsGivenFor + ") s",
                                    {tx.clock.now(), post.thread, post.number}))
    saved.emplace(row.text("id"), row.text("terms"));
  return saved;
}

void restore_terms(WriteTx& tx, const std::string& saved) {
  tx.exec(
      R"(UPDATE sanctions s SET (site_wide, reason, created_at, ends_at) = (t.site_wide, t.reason, t.created_at, t.ends_at)
             FROM json_populate_record(NULL::sanctions, $1) t WHERE s.id = t.id)",
      {saved});
  // An appeal that was sent since still waits for its decision.
  tx.exec(
      R"(UPDATE sanctions s SET (appeal, appeal_denied, answer) = (t.appeal, t.appeal_denied, t.answer)
             FROM json_populate_record(NULL::sanctions, $1) t WHERE s.id = t.id AND s.appeal IS NULL)",
      {saved});
}

std::optional<Sanction> find_ban(ReadTx& tx, SanctionId id) {
  const auto found = list(tx, "id = $1 AND kind = 'ban' AND NOT appeal_granted", {id});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Sanction> lock_ban(WriteTx& tx, SanctionId id) {
  tx.exec("SELECT FROM sanctions WHERE id = $1 FOR UPDATE", {id});
  return find_ban(tx, id);
}

bool add_appeal(WriteTx& tx, SanctionId id, const std::string& text) {
  return tx.any(R"(UPDATE sanctions SET appeal = $2
                   WHERE id = $1 AND kind = 'ban' AND appeal IS NULL AND ends_at > $3 RETURNING 1)",
                {id, text, tx.clock.now()});
}

void deny_appeal(WriteTx& tx, const Sanction& ban, const std::string& answer) {
  answer_appeal(tx, ban.id, false, answer);
}

void lift(WriteTx& tx, const Sanction& sanction, const std::string& answer) {
  if (!tx.any("DELETE FROM sanctions WHERE id = $1 AND NOT " + kIsOpenAppeal + " RETURNING 1",
              {sanction.id}))
    answer_appeal(tx, sanction.id, true, answer);
}

void remove_board_bans(WriteTx& tx, BoardId board) {
  tx.exec("DELETE FROM sanctions WHERE board_id = $1 AND kind = 'ban' AND NOT site_wide", {board});
}

void expire(WriteTx& tx) {
  tx.exec("DELETE FROM sanctions WHERE ends_at < $1", {tx.clock.now() - Days(30)});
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
