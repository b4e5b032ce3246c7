#include "lib/boards/settings.h"

#include "lib/boards/removal.h"
#include "lib/mail/address.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::boards {
namespace {

Settings checked(Settings settings) {
  settings.title = checked_line(settings.title, "title", 120, Need::kRequired);
  settings.rules = checked_text(settings.rules, "rules", 4000, Need::kOptional);
  checked_number(std::to_string(settings.max_threads), "max_threads", 1, kMostThreads);
  checked_number(std::to_string(settings.bump_limit), "bump_limit", 1, kMostPosts);
  checked_number(std::to_string(settings.post_limit), "post_limit", 1, kMostPosts);
  if ((settings.access == Access::kDomains) == settings.domains.empty()) {
    throw Refusal(Refusal::Kind::kInvalid, "board_domains");
  }
  for (std::string& domain : settings.domains) domain = Domain::parse(domain).ascii();
  return settings;
}

void store_settings(db::Tx& tx, int id, const Settings& s) {
  tx.exec(R"(UPDATE boards SET title = $2, rules = $3, access = $4, domains = $5, max_threads = $6,
               bump_limit = $7, post_limit = $8, poster_ids = $9
             WHERE id = $1)",
          {id, s.title, s.rules, name_of(s.access), s.domains, s.max_threads, s.bump_limit,
           s.post_limit, s.poster_ids});
}

}  // namespace

int add_board(db::Tx& tx, const BoardName& name, const Settings& settings) {
  const auto row = tx.find(
      R"(INSERT INTO boards (name, title, access, max_threads, bump_limit, post_limit)
         VALUES ($1, '', 'domains', 0, 0, 0) ON CONFLICT DO NOTHING RETURNING id)",
      {name.str()});
  if (!row) throw Refusal(Refusal::Kind::kConflict, "board_exists", {{"board", name.str()}});
  const int id = row->integer(0);
  store_settings(tx, id, checked(settings));
  tx.exec("CALL create_board_view($1)", {id});
  tx.exec("INSERT INTO board_stamps (board_id, modified) VALUES ($1, next_stamp(0))", {id});
  return id;
}

void change_board(db::Tx& tx, const media::Store& store, const Board& board,
                  const Settings& settings) {
  db::lock(tx, db::Lock::kNewThread, board.id);
  store_settings(tx, board.id, checked(settings));
  prune(tx, board.id, 0);
  // All pages, since the board's access decides where its backlinks show.
  outdate_all_pages(tx);
  // Here too, so that closing does not depend on a live refresher.
  link_public_media(Directory::load(tx), store);
}

void restrain_board(db::Tx& tx, int board_id, bool read_only, int slow_seconds) {
  tx.exec("UPDATE boards SET read_only = $2, slow_seconds = $3 WHERE id = $1",
          {board_id, read_only, slow_seconds});
  outdate_all_pages(tx);
}

void set_site_closed(db::Tx& tx, const media::Store& store, bool closed) {
  tx.exec("UPDATE site SET closed = $1", {closed});
  outdate_all_pages(tx);
  link_public_media(Directory::load(tx), store);
}

void outdate_all_pages(db::Tx& tx) {
  tx.exec("CALL outdate_all_pages()");
}

void announce_release(db::Tx& tx, const std::string& fingerprint) {
  const std::string previous = tx.one("SELECT release FROM site FOR UPDATE").text(0);
  if (previous == fingerprint) return;
  tx.exec("UPDATE site SET release = $1", {fingerprint});
  if (!previous.empty()) outdate_all_pages(tx);
}

void link_public_media(const Directory& directory, const media::Store& store) {
  std::set<std::string> names;
  for (const auto& [name, board] : directory.boards) {
    if (board.is_public) names.insert(name);
  }
  store.link_public_boards(names);
}

}  // namespace breakroom::boards
