#include "lib/moderation/sanctions.h"

#include <map>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"
#include "lib/store/links.h"

namespace breakroom::sanctions {
namespace {

using LinkKind = links::Kind;

// The note of an account's link, until its owner has read the sanction.
constexpr const char* kUnseen = "unseen";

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
  tx.exec(R"(UPDATE sanctions SET appeal_granted = $2, appeal_denied = NOT $2, answer = $3,
               ends_at = CASE WHEN $2 THEN least(ends_at, $4) ELSE ends_at END
             WHERE id = $1)",
          {id, grants, answer, tx.clock.minute()});
  if (auto link = links::find(tx, LinkKind::kSanction, id.str())) {
    link->note = kUnseen;
    links::update(tx, *link);
  }
}

std::vector<links::Link> links_of(ReadTx& tx, AccountId account) {
  return links::read(tx, {{LinkKind::kSanction, account}});
}

// Adds what the linked sanctions mean on `board`.
void apply(ReadTx& tx, const std::vector<links::Link>& all, std::optional<BoardId> board,
           Status& status) {
  std::map<std::string, const links::Link*> own;
  for (const links::Link& link : all) {
    if (link.list.kind == LinkKind::kSanction) own.emplace(link.subject, &link);
  }
  for (const db::Row& row :
       tx.exec(R"(SELECT id, kind FROM sanctions WHERE id = ANY ($1) AND ends_at > $2
                                         AND (kind = 'warning' OR site_wide OR board_id = $3))",
               {links::subjects_of(all), tx.clock.now(), board})) {
    const auto link = own.find(row.text("id"));
    if (row.get<Kind>("kind") == Kind::kBan) {
      (link != own.end() ? status.banned : status.mailbox_banned) = true;
    } else if (link != own.end() && link->second->note == kUnseen) {
      status.warned = true;
    }
  }
}

}  // namespace

void add(WriteTx& tx, AccountId account, const Offence& offence, const Terms& terms) {
  const auto& post = offence.post;
  const SanctionId id(crypto::random_id());
  tx.exec(
      R"(INSERT INTO sanctions (id, kind, site_wide, board_id, thread_number, thread_id, post_number,
                                    pending_id, reason, created_at, ends_at)
             VALUES ($1, $2, $3, $4, nullif($5, 0), $6, $7, $8, $9, $10, coalesce($11::timestamptz, 'infinity')))",
      {id, terms.kind, terms.site_wide, offence.address.board_id, offence.address.thread,
       post ? std::optional(post->thread) : std::nullopt,
       post ? std::optional(post->number) : std::nullopt, offence.pending, terms.reason,
       tx.clock.now(), end_of(tx, terms)});
  links::add(tx, {LinkKind::kSanction, account}, {{id.str(), kUnseen}});
  const auto mailbox = accounts::load(tx, account).mailbox;
  if (terms.kind == Kind::kBan && mailbox)
    links::add(tx, {LinkKind::kMailboxBan, *mailbox}, {{id.str()}});
}

std::vector<Sanction> sanctions_of(ReadTx& tx, AccountId account) {
  return list(
      tx, "id = ANY ($1) AND (ends_at > $2 OR appeal_granted) ORDER BY created_at DESC LIMIT 500",
      {links::subjects_of(links_of(tx, account)), tx.clock.now()});
}

bool has_unread_answer(ReadTx& tx, AccountId account) {
  std::vector<links::Link> unseen = links_of(tx, account);
  std::erase_if(unseen, [](const links::Link& link) { return link.note != kUnseen; });
  return !unseen.empty() && tx.any(R"(SELECT FROM sanctions
                   WHERE id = ANY ($1) AND (appeal_granted OR appeal_denied AND ends_at > $2))",
                                   {links::subjects_of(unseen), tx.clock.now()});
}

void mark_seen(WriteTx& tx, AccountId account) {
  for (links::Link& link : links_of(tx, account)) {
    if (!std::exchange(link.note, {}).empty()) links::update(tx, link);
  }
}

void hold_posts_until(WriteTx& tx, AccountId account, Date last_day) {
  links::add(tx, {LinkKind::kHold, account}, {{account.str(), to_string(last_day)}});
}

void mute_reports_until(WriteTx& tx, AccountId account, Date last_day) {
  links::add(tx, {LinkKind::kMute, account}, {{account.str(), "", last_day + Days(1)}});
}

Status status_of(ReadTx& tx, const accounts::Account& account, std::optional<BoardId> board) {
  std::vector<links::List> lists{{LinkKind::kSanction, account.id},
                                 {LinkKind::kHold, account.id},
                                 {LinkKind::kMute, account.id}};
  if (account.mailbox) lists.emplace_back(LinkKind::kMailboxBan, *account.mailbox);
  Status status;
  std::vector<links::Link> sanctions;
  for (links::Link& link : links::read(tx, lists)) {
    if (link.list.kind == LinkKind::kHold) {
      status.posts_held = account.was_recovered || link.note >= to_string(tx.clock.today());
    } else if (link.list.kind == LinkKind::kMute) {
      status.reports_muted = link.until > tx.clock.now();
    } else {
      sanctions.push_back(std::move(link));
    }
  }
  if (!sanctions.empty()) apply(tx, sanctions, board, status);
  return status;
}

bool has_any_ban(ReadTx& tx, AccountId account) {
  return std::ranges::any_of(sanctions_of(tx, account), [](const Sanction& sanction) {
    return sanction.kind == Kind::kBan && !sanction.appeal_granted;
  });
}

std::vector<Sanction> list_bans(ReadTx& tx, const BanScope& scope) {
  return list(tx,
              kIsBanInScope + " ORDER BY " + kIsOpenAppeal + " DESC, created_at DESC LIMIT 1000",
              {tx.clock.now(), scope.boards, scope.all_site_bans});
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
               appeal = CASE WHEN NOT appeal_denied THEN appeal END, appeal_denied = false, answer = ''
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

bool is_against(ReadTx& tx, SanctionId id, AccountId account) {
  const auto link = links::find(tx, LinkKind::kSanction, id.str());
  return link && link->list.owner == account.value();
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

bool names_mailbox(ReadTx& tx, MailboxId mailbox) {
  const auto bans = links::read(tx, {{LinkKind::kMailboxBan, mailbox}});
  return tx.any("SELECT FROM sanctions WHERE id = ANY ($1)", {links::subjects_of(bans)});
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
