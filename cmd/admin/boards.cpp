#include "lib/app/admin/boards.h"

#include <iostream>

#include "cmd/admin/demo/seed.h"
#include "cmd/admin/demo/stories.h"
#include "cmd/admin/handlers.h"
#include "lib/people/companies/companies.h"
#include "lib/prose/fields.h"
#include "lib/site/freshness/refresh.h"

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
  const auto take = [&](int& setting, const char* option, int most) {
    setting = call.number(option, 1, most).value_or(setting);
  };
  take(settings.max_threads, "--max-threads", boards::kMostThreads);
  take(settings.bump_limit, "--bump-limit", boards::kMostPosts);
  take(settings.post_limit, "--post-limit", boards::kMostPosts);
  settings.archive_days =
      call.number("--archive-days", 0, kMostDays).value_or(settings.archive_days);
  return settings;
}

void warn_of_unlisted(Call& call, const boards::Settings& settings) {
  db::Tx tx(call.db());
  for (const std::string& domain : settings.domains) {
    if (!companies::is_listed(tx, Domain::parse(domain)))
      std::cerr << "Nobody can sign up at " << domain << " until you run `breakroom domain add`.\n";
  }
}

}  // namespace

void add_board(Call& call) {
  const boards::Settings settings = with_options(call, {});
  actions::add_board(call.context(), host_operator(), BoardName::parse(call.text("NAME")),
                     settings);
  warn_of_unlisted(call, settings);
}

void change_board(Call& call) {
  const boards::Settings settings = with_options(call, call.board("NAME").settings);
  actions::change_board(call.context(), host_operator(), BoardName::parse(call.text("NAME")),
                        settings);
  warn_of_unlisted(call, settings);
}

void rename_board(Call& call) {
  const BoardName name = BoardName::parse(call.board("NAME").name);
  actions::rename_board(call.context(), host_operator(), name,
                        BoardName::parse(call.text("NEW_NAME")));
}

void remove_board(Call& call) {
  const BoardName name = BoardName::parse(call.board("NAME").name);
  actions::remove_board(call.context(), host_operator(), name);
}

void list_boards(Call& call) {
  db::Tx tx(call.db());
  for (const Board& board : access::list_boards(tx)) {
    std::cout << board.name << '\t' << name_of(board.settings.access);
    for (const std::string& domain : board.settings.domains) std::cout << ' ' << domain;
    std::cout << '\t' << board.settings.title << '\n';
  }
}

void seed(Call& call) {
  demo::seed(call.context(), call.board("BOARD"),
             call.number("--threads", 1, boards::kMostThreads).value(),
             call.number("--posts", 1, boards::kMostPosts).value(),
             [](int done, int total) { show_progress("threads", done, total); });
  freshness::refresh_changed_boards(call.db());
}

void add_demo(Call& call) {
  demo::publish_stories(call.context(), call.text("FILE"));
  freshness::refresh_changed_boards(call.db());
}

void close_site(Call& call) {
  actions::set_site_closed(call.context(), host_operator(), true);
}

void open_site(Call& call) {
  actions::set_site_closed(call.context(), host_operator(), false);
}

}  // namespace breakroom::admin
