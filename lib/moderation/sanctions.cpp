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
// $1 to $3 are the post. A sanction stays with its board when the thread moves.
const std::string kIsForPost =
    "(board_id, thread_id) IN (SELECT * FROM thread_keys($1, $2)) AND post_id = $3";
// So the post can earn a ban from its new board, which one from the old board does not reach.
const std::string kIsBanForPost =
    "kind = 'ban' AND NOT appeal_granted AND (site_wide OR board_id = $1) AND " + kIsForPost;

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
          .appeal_denied = row.boolean("appeal_denied"),
          .appeal_granted = row.boolean("appeal_granted"),
          .answer = row.text("answer"),
          .days = row.maybe<int>("days")};
}

std::vector<Sanction> list(db::Tx& tx, const std::string& condition, db::Params params) {
  return db::map(
      tx.exec(R"(SELECT id, kind, site_wide, board_id, thread_id, post_id, post_source, reason,
                        created_at, nullif(ends_at, 'infinity') AS ends, appeal, appeal_denied,
                        appeal_granted, answer,
                        round(extract(epoch FROM nullif(ends_at, 'infinity') - created_at) / 86400) AS days,
                        coalesce((SELECT name FROM boards WHERE id = board_id), '…') AS board
                 FROM sanctions WHERE )" +
                  condition,
              params),
      to_sanction);
}

std::optional<Sanction> first_of(const std::vector<Sanction>& found) {
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<links::Link> links_of(const Context& context, db::Tx& tx, AccountId account) {
  return links::read(context, tx, {{LinkKind::kSanction, account}});
}

// Adds what the linked sanctions mean on `board`.
void apply(const Context& context, db::Tx& tx, const std::vector<links::Link>& all,
           std::optional<BoardId> board, Status& status) {
  std::map<std::string, const links::Link*> own;
  for (const links::Link& link : all) {
    if (link.list.kind == LinkKind::kSanction) own.emplace(link.subject, &link);
  }
  for (const db::Row& row :
       tx.exec(R"(SELECT id, kind FROM sanctions WHERE id = ANY ($1) AND ends_at > $2
                                         AND (kind = 'warning' OR site_wide OR board_id = $3))",
               {links::subjects_of(all), context.clock.now(), board})) {
    const auto link = own.find(row.text("id"));
    if (row.get<Kind>("kind") == Kind::kBan) {
      (link != own.end() ? status.banned : status.mailbox_banned) = true;
    } else if (link != own.end() && link->second->note == kUnseen) {
      status.warned = true;
    }
  }
}

}  // namespace

void add(const Context& context, db::Tx& tx, AccountId account, const Offence& offence,
         const Terms& terms) {
  const auto& post = offence.post;
  const SanctionId id(crypto::random_id());
  tx.exec(R"(INSERT INTO sanctions (id, kind, site_wide, board_id, thread_id, post_id, post_source,
                                    reason, created_at, ends_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, coalesce($10::timestamptz, 'infinity')))",
          {id, terms.kind, terms.site_wide, offence.board,
           post ? std::optional(post->thread) : std::nullopt,
           post ? std::optional(post->post) : std::nullopt, offence.source, terms.reason,
           context.clock.now(), terms.ends});
  links::add(context, tx, {LinkKind::kSanction, account}, {{id.str(), kUnseen}});
  const auto mailbox = accounts::load(context, tx, account).mailbox;
  if (terms.kind == Kind::kBan && mailbox)
    links::add(context, tx, {LinkKind::kMailboxBan, *mailbox}, {{id.str()}});
}

std::vector<Sanction> sanctions_of(const Context& context, db::Tx& tx, AccountId account) {
  return list(
      tx, "id = ANY ($1) AND (ends_at > $2 OR appeal_granted) ORDER BY created_at DESC LIMIT 500",
      {links::subjects_of(links_of(context, tx, account)), context.clock.now()});
}

bool has_unread_answer(const Context& context, db::Tx& tx, AccountId account) {
  std::vector<links::Link> unseen = links_of(context, tx, account);
  std::erase_if(unseen, [](const links::Link& link) { return link.note != kUnseen; });
  return !unseen.empty() && tx.any(R"(SELECT FROM sanctions
                   WHERE id = ANY ($1) AND (appeal_granted OR appeal_denied AND ends_at > $2))",
                                   {links::subjects_of(unseen), context.clock.now()});
}

void mark_seen(const Context& context, db::Tx& tx, AccountId account) {
  for (links::Link& link : links_of(context, tx, account)) {
    if (!std::exchange(link.note, {}).empty()) links::update(context, tx, link);
  }
}

void hold_posts_until(const Context& context, db::Tx& tx, AccountId account, Date last_day) {
  links::add(context, tx, {LinkKind::kHold, account}, {{account.str(), to_string(last_day)}});
}

void mute_reports_until(const Context& context, db::Tx& tx, AccountId account, Date last_day) {
  links::add(context, tx, {LinkKind::kMute, account}, {{account.str(), "", last_day + Days(1)}});
}

Status status_of(const Context& context, db::Tx& tx, const accounts::Account& account,
                 std::optional<BoardId> board) {
  std::vector<links::List> lists{{LinkKind::kSanction, account.id},
                                 {LinkKind::kHold, account.id},
                                 {LinkKind::kMute, account.id}};
  if (account.mailbox) lists.emplace_back(LinkKind::kMailboxBan, *account.mailbox);
  Status status;
  std::vector<links::Link> sanctions;
  for (links::Link& link : links::read(context, tx, lists)) {
    if (link.list.kind == LinkKind::kHold) {
      status.posts_held = account.was_recovered || link.note >= to_string(context.clock.today());
    } else if (link.list.kind == LinkKind::kMute) {
      status.reports_muted = link.until > context.clock.now();
    } else {
      sanctions.push_back(std::move(link));
    }
  }
  if (!sanctions.empty()) apply(context, tx, sanctions, board, status);
  return status;
}

bool has_any_ban(const Context& context, db::Tx& tx, AccountId account) {
  return std::ranges::any_of(sanctions_of(context, tx, account), [](const Sanction& sanction) {
    return sanction.kind == Kind::kBan && !sanction.appeal_granted;
  });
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

std::vector<Sanction> given_for(db::Tx& tx, const std::vector<PostId>& posts, Time now) {
  const KeyArrays asked(posts);
  std::map<PostId, PostId> present;  // By each key that a post has had.
  std::vector<PostId> all;
  for (const db::Row& row : tx.exec(
           R"(SELECT * FROM unnest($1::int[], $2::int[], $3::int[])
                            WITH ORDINALITY k (board, thread, post_id, n), thread_keys(board, thread))",
           {asked.boards, asked.threads, asked.posts})) {
    present.emplace(all.emplace_back(to_key(row)), posts.at(row.integer("n") - 1));
  }
  const KeyArrays keys(all);
  std::vector<Sanction> given = list(
      tx,
      R"((board_id, thread_id, post_id) IN (SELECT * FROM unnest($1::int[], $2::int[], $3::int[]))
                 AND ends_at > $4 ORDER BY created_at DESC)",
      {keys.boards, keys.threads, keys.posts, now});
  for (Sanction& one : given) one.offence.post = present.at(one.offence.post.value());
  std::erase_if(given, [](const Sanction& one) {
    return one.kind == Kind::kBan && !one.site_wide &&
           one.offence.board != one.offence.post.value().board;
  });
  return given;
}

std::optional<Sanction> sternest_ban_for(db::Tx& tx, const PostId& post, Time now) {
  return first_of(list(tx,
                       kIsBanForPost + " AND ends_at > $4 ORDER BY site_wide DESC, ends_at DESC",
                       {post.board, post.thread, post.post, now}));
}

void change_terms(db::Tx& tx, SanctionId id, const Terms& terms, Time now) {
  tx.exec(R"(UPDATE sanctions SET site_wide = $2, reason = $3, created_at = $4,
                                  ends_at = coalesce($5::timestamptz, 'infinity'),
                                  appeal = CASE WHEN NOT appeal_denied THEN appeal END,
                                  appeal_denied = false, answer = ''
             WHERE id = $1)",
          {id, terms.site_wide, terms.reason, now, terms.ends});
}

std::optional<Sanction> lock_ban(db::Tx& tx, SanctionId id) {
  return first_of(list(tx, "id = $1 AND kind = 'ban' AND NOT appeal_granted FOR UPDATE", {id}));
}

std::vector<Sanction> lock_bans_for(db::Tx& tx, const PostId& post) {
  return list(tx, kIsBanForPost + " ORDER BY id FOR UPDATE", {post.board, post.thread, post.post});
}

bool is_against(const Context& context, db::Tx& tx, SanctionId id, AccountId account) {
  const auto link = links::find(context, tx, LinkKind::kSanction, id.str());
  return link && link->list.owner == account.value();
}

bool add_appeal(db::Tx& tx, SanctionId id, const std::string& text, Time now) {
  return tx.any(R"(UPDATE sanctions SET appeal = $2
                   WHERE id = $1 AND kind = 'ban' AND appeal IS NULL AND ends_at > $3 RETURNING 1)",
                {id, text, now});
}

void answer_appeal(const Context& context, db::Tx& tx, SanctionId id, Ruling ruling,
                   const std::string& answer) {
  tx.exec(R"(UPDATE sanctions SET appeal_granted = $2, appeal_denied = NOT $2, answer = $3,
                                  ends_at = CASE WHEN $2 THEN least(ends_at, $4) ELSE ends_at END
             WHERE id = $1)",
          {id, ruling == Ruling::kGranted, answer, context.clock.minute()});
  if (auto link = links::find(context, tx, LinkKind::kSanction, id.str())) {
    link->note = kUnseen;
    links::update(context, tx, *link);
  }
}

void remove(db::Tx& tx, SanctionId id) {
  tx.exec("DELETE FROM sanctions WHERE id = $1", {id});
}

void remove_board_bans(db::Tx& tx, BoardId board) {
  tx.exec("DELETE FROM sanctions WHERE board_id = $1 AND kind = 'ban' AND NOT site_wide", {board});
}

void replace_copies(db::Tx& tx, const PostId& post, const std::string& source) {
  tx.exec("UPDATE sanctions SET post_source = $4 WHERE " + kIsForPost,
          {post.board, post.thread, post.post, source});
}

void erase_copies(db::Tx& tx, const std::vector<PostId>& posts) {
  const KeyArrays keys(posts);
  tx.exec(R"(UPDATE sanctions SET post_source = ''
             FROM unnest($1::int[], $2::int[], $3::int[]) k (board, thread, post),
                  thread_keys(k.board, k.thread) t (board, thread)
             WHERE board_id = t.board AND thread_id = t.thread AND k.post IN (1, post_id))",
          {keys.boards, keys.threads, keys.posts});
}

bool names_mailbox(const Context& context, db::Tx& tx, MailboxId mailbox) {
  const auto bans = links::read(context, tx, {{LinkKind::kMailboxBan, mailbox}});
  return !those_that_exist(tx, links::subjects_of(bans)).empty();
}

std::vector<std::string> those_that_exist(db::Tx& tx, const std::vector<std::string>& ids) {
  return db::column<std::string>(tx.exec("SELECT id FROM sanctions WHERE id = ANY ($1)", {ids}),
                                 "id");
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
