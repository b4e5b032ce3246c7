#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/accounts/companies.h"
#include "lib/boards/refresh.h"
#include "lib/boards/seed.h"
#include "lib/boards/settings.h"
#include "lib/moderation/log.h"

namespace breakroom::admin {
namespace {

using boards::Access;

boards::Settings with_options(const Call& call, boards::Settings settings) {
  const int choices = call.has("--public") + call.has("--members") + call.has("--domain");
  if (choices > 1) throw std::runtime_error("give only one of --public, --members and --domain");
  if (choices == 1) {
    settings.access = call.has("--public")    ? Access::kPublic
                      : call.has("--members") ? Access::kMembers
                                              : Access::kDomains;
    settings.domains = call.texts("--domain");
  }
  if (call.has("--title")) settings.title = call.text("--title");
  settings.max_threads =
      call.number("--max-threads", 1, boards::kMostThreads, settings.max_threads);
  settings.bump_limit = call.number("--bump-limit", 1, boards::kMostPosts, settings.bump_limit);
  settings.post_limit = call.number("--post-limit", 1, boards::kMostPosts, settings.post_limit);
  return settings;
}

void warn_of_unlisted(db::Tx& tx, const boards::Settings& settings) {
  for (const std::string& domain : settings.domains) {
    if (!accounts::is_listed(tx, Domain::parse(domain))) {
      std::cerr << "Nobody can sign up at " << domain << " until you run `breakroom domain add`.\n";
    }
  }
}

void set_closed(Call& call, bool closed) {
  db::Tx tx(call.db());
  boards::set_site_closed(tx, call.store(), closed);
  moderation::record(tx, host_operator(), closed ? "close_site" : "open_site");
  tx.commit();
}

}  // namespace

void add_board(Call& call) {
  const boards::Settings settings = with_options(call, {});
  db::Tx tx(call.db());
  const int id = boards::add_board(tx, BoardName::parse(call.text("NAME")), settings);
  moderation::record(tx, host_operator(), "add_board", {id});
  warn_of_unlisted(tx, settings);
  tx.commit();
}

void change_board(Call& call) {
  db::Tx tx(call.db());
  const boards::Board board = call.board(tx, "NAME");
  const boards::Settings settings = with_options(call, board.settings);
  boards::change_board(tx, call.store(), board, settings);
  moderation::record(tx, host_operator(), "change_board", {board.id});
  warn_of_unlisted(tx, settings);
  tx.commit();
}

void list_boards(Call& call) {
  db::Tx tx(call.db());
  for (const auto& [name, board] : boards::Directory::load(tx).boards) {
    std::cout << name << '\t' << name_of(board.settings.access);
    for (const std::string& domain : board.settings.domains) std::cout << ' ' << domain;
    std::cout << '\t' << board.settings.title << '\n';
  }
}

void seed(Call& call) {
  const boards::Board board = [&] {
    db::Tx tx(call.db());
    return call.board(tx, "BOARD");
  }();
  boards::seed(call.config(), call.db(), board, call.number("--threads", 1, boards::kMostThreads),
               call.number("--posts", 1, boards::kMostPosts),
               [](int done, int total) { show_progress("threads", done, total); });
  boards::refresh_changed_boards(call.db());
}

void close_site(Call& call) {
  set_closed(call, true);
}

void open_site(Call& call) {
  set_closed(call, false);
}

}  // namespace breakroom::admin
