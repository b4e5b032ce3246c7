#include "lib/forum/boards/boards.h"

#include "lib/forum/media/sync.h"
#include "lib/people/mail/address.h"
#include "lib/prose/fields.h"

namespace breakroom::boards {
namespace {

void require_unused(ReadTx& tx, const BoardName& name) {
  if (tx.any("SELECT FROM former_board_names WHERE name = $1", {name.str()}))
    throw Refusal(Code::kBoardNameTaken, {{"board", name.str()}});
}

// Returns the name.
std::string remember_name(WriteTx& tx, const LockedBoard& board) {
  return tx
      .one(
          "INSERT INTO former_board_names SELECT name, id FROM boards WHERE id = $1 RETURNING name",
          {board.id})
      .text("name");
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

std::optional<BoardId> id_named(ReadTx& tx, const BoardName& name) {
  return tx.one("SELECT board_named($1) AS id", {name.str()}).maybe<BoardId>("id");
}

LockedBoard::LockedBoard(WriteTx& tx, BoardId board) : id(board) {
  db::lock(tx, db::Lock::kBoard, id);
  lock_thread_list(tx, id);
}

void lock_thread_list(WriteTx& tx, BoardId id) {
  db::lock(tx, db::Lock::kThreadList, id);
}

BoardId add(WriteTx& tx, const BoardName& name, const Settings& settings) {
  const auto row = tx.find(
      R"(INSERT INTO boards (name, title, rules, access, domains, max_threads, bump_limit, post_limit,
                             poster_ids, archive_days)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING RETURNING id)",
      {name.str(), settings.title, settings.rules, settings.access, settings.domains,
       settings.max_threads, settings.bump_limit, settings.post_limit, settings.poster_ids,
       settings.archive_days});
  if (!row) throw Refusal(Code::kBoardExists, {{"board", name.str()}});
  require_unused(tx, name);
  media::Store(tx.config.paths.media).free_name(name.str());
  return row->get<BoardId>("id");
}

void rename(WriteTx& tx, const LockedBoard& board, const BoardName& name) {
  const std::string old_name = remember_name(tx, board);
  if (!tx.any(R"(UPDATE boards SET name = $2
                 WHERE id = $1 AND NOT EXISTS (SELECT FROM boards WHERE name = $2) RETURNING 1)",
              {board.id, name.str()})) {
    throw Refusal(Code::kBoardExists, {{"board", name.str()}});
  }
  tx.exec("DELETE FROM former_board_names WHERE name = $2 AND board_id = $1",
          {board.id, name.str()});
  require_unused(tx, name);
  media::Store(tx.config.paths.media).add_name(old_name, name.str());
  media::link_public_after_commit(tx);
}

void remove(WriteTx& tx, const LockedBoard& board) {
  if (tx.any(R"(SELECT FROM threads WHERE board_id = $1
                UNION ALL SELECT FROM pending_posts WHERE board_id = $1 AND failure IS NULL LIMIT 1)",
             {board.id})) {
    throw Refusal(Code::kBoardNotEmpty);
  }
  remember_name(tx, board);
  tx.exec(R"(DELETE FROM former_board_names WHERE board_id = $1 AND NOT EXISTS (
               SELECT FROM moved_threads m JOIN moved_threads later USING (thread_id)
               WHERE m.board_id = $1 AND later.step > m.step))",
          {board.id});
  tx.exec("DELETE FROM boards WHERE id = $1", {board.id});
  media::link_public_after_commit(tx);
}

void set_settings(WriteTx& tx, const LockedBoard& board, const Settings& settings) {
  tx.exec(
      R"(UPDATE boards SET title = $2, rules = $3, access = $4, domains = $5, max_threads = $6,
           bump_limit = $7, post_limit = $8, poster_ids = $9, archive_days = $10
         WHERE id = $1)",
      {board.id, settings.title, settings.rules, settings.access, settings.domains,
       settings.max_threads, settings.bump_limit, settings.post_limit, settings.poster_ids,
       settings.archive_days});
  media::link_public_after_commit(tx);
}

void set_restrictions(WriteTx& tx, const LockedBoard& board, const Restrictions& restrictions) {
  tx.exec("UPDATE boards SET read_only = $2, slow_seconds = $3 WHERE id = $1",
          {board.id, restrictions.read_only, restrictions.slow_seconds});
}

ThreadNumber take_thread_number(WriteTx& tx, BoardId id) {
  const db::Row row = tx.one(
      "UPDATE boards SET last_thread = last_thread + 1 WHERE id = $1 RETURNING last_thread", {id});
  return row.get<ThreadNumber>("last_thread");
}

void skip_thread_numbers(WriteTx& tx, BoardId id, int last) {
  tx.exec("UPDATE boards SET last_thread = $2 WHERE id = $1 AND last_thread < $2", {id, last});
}

}  // namespace breakroom::boards
