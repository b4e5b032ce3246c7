#include "lib/forum/boards/boards.h"

#include "lib/people/mail/address.h"
#include "lib/prose/fields.h"

namespace breakroom::boards {
namespace {

void require_unused(db::Tx& tx, const BoardName& name) {
  if (tx.any("SELECT FROM former_board_names WHERE name = $1", {name.str()}))
    throw Refusal(Code::kBoardNameTaken, {{"board", name.str()}});
}

void remember_name(db::Tx& tx, BoardId id) {
  tx.exec("INSERT INTO former_board_names SELECT name, id FROM boards WHERE id = $1 FOR UPDATE",
          {id});
}

}  // namespace

Settings checked(Settings typed) {
  typed.title = checked_line(typed.title, Field::kTitle, 120, Need::kRequired);
  typed.rules = checked_text(typed.rules, Field::kRules, 4000, Need::kOptional);
  require_range(typed.max_threads, Field::kMaxThreads, 1, kMostThreads);
  require_range(typed.bump_limit, Field::kBumpLimit, 1, kMostPosts);
  require_range(typed.post_limit, Field::kPostLimit, 1, kMostPosts);
  require_range(typed.archive_days, Field::kArchiveDays, 0, kMostDays);
  if ((typed.access == Access::kDomains) == typed.domains.empty())
    throw Refusal(Code::kBoardDomains);
  for (std::string& domain : typed.domains) domain = Domain::parse(domain).ascii();
  return typed;
}

bool admits_more(const Settings& next, const Settings& now) {
  if (next.access != now.access) return next.access < now.access;
  return std::ranges::any_of(next.domains, [&](const std::string& domain) {
    return std::ranges::count(now.domains, domain) == 0;
  });
}

std::optional<BoardId> id_named(db::Tx& tx, const BoardName& name) {
  return tx.one("SELECT board_named($1) AS id", {name.str()}).maybe<BoardId>("id");
}

BoardId add(db::Tx& tx, const BoardName& name, const Settings& settings) {
  const auto row = tx.find(
      R"(INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit)
         VALUES ($1, '', 'domains', 0, 0, 0) ON CONFLICT DO NOTHING RETURNING id)",
      {name.str()});
  if (!row) throw Refusal(Code::kBoardExists, {{"board", name.str()}});
  require_unused(tx, name);
  const auto id = row->get<BoardId>("id");
  set_settings(tx, id, settings);
  return id;
}

void rename(db::Tx& tx, BoardId id, const BoardName& name) {
  remember_name(tx, id);
  if (!tx.any(R"(UPDATE boards SET name = $2
                 WHERE id = $1 AND NOT EXISTS (SELECT FROM boards WHERE name = $2) RETURNING 1)",
              {id, name.str()})) {
    throw Refusal(Code::kBoardExists, {{"board", name.str()}});
  }
  tx.exec("DELETE FROM former_board_names WHERE name = $2 AND board_id = $1", {id, name.str()});
  require_unused(tx, name);
}

void remove(db::Tx& tx, BoardId id) {
  remember_name(tx, id);  // Its lock waits for each post that is on its way.
  if (tx.any(R"(SELECT FROM threads WHERE board_id = $1
                UNION ALL SELECT FROM pending_posts WHERE board_id = $1 AND NOT failed LIMIT 1)",
             {id})) {
    throw Refusal(Code::kBoardNotEmpty);
  }
  tx.exec(R"(DELETE FROM former_board_names
             WHERE board_id = $1 AND NOT EXISTS (SELECT FROM moved_threads WHERE board_id = $1))",
          {id});
  tx.exec("DELETE FROM boards WHERE id = $1", {id});
}

void set_settings(db::Tx& tx, BoardId id, const Settings& settings) {
  tx.exec(
      R"(UPDATE boards SET title = $2, rules = $3, access = $4, domains = $5, max_threads = $6,
               bump_limit = $7, post_limit = $8, poster_ids = $9, archive_days = $10
             WHERE id = $1)",
      {id, settings.title, settings.rules, settings.access, settings.domains, settings.max_threads,
       settings.bump_limit, settings.post_limit, settings.poster_ids, settings.archive_days});
}

bool set_restrictions(db::Tx& tx, BoardId id, const Restrictions& restrictions) {
  return tx.any(R"(UPDATE boards SET read_only = $2, slow_seconds = $3
                   WHERE id = $1 AND (read_only <> $2 OR slow_seconds <> $3) RETURNING 1)",
                {id, restrictions.read_only, restrictions.slow_seconds});
}

ThreadNumber take_thread_id(db::Tx& tx, BoardId id) {
  const db::Row row = tx.one(
      "UPDATE boards SET last_thread = last_thread + 1 WHERE id = $1 RETURNING last_thread", {id});
  return row.get<ThreadNumber>("last_thread");
}

bool has_given_out(db::Tx& tx, BoardId id, ThreadNumber thread) {
  return tx.any("SELECT FROM boards WHERE id = $1 AND last_thread >= $2", {id, thread});
}

}  // namespace breakroom::boards
