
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

// `field` is "name" for a new board, and else "board".
acts::Outcome save_board(Call& call, const char* field, const boards::Settings& before) {
  const boards::Settings settings = boards::checked(with_options(call, before));
  auto fields = acts::fields_of(settings);
  fields.emplace_back(field, call.text("NAME"));
  acts::Outcome outcome = call.perform(acts::kSaveBoard, std::move(fields));
  for (const std::string& domain :
       look_up(call.context(), companies::those_not_listed, settings.domains))
    std::cerr << "Nobody can sign up at " << domain << " until you run `breakroom domain add`.\n";
  return outcome;
}

}  // namespace

void add_board(Call& call) {
  call.print(save_board(call, "name", {}));
  if (call.board("NAME").audience.is_unattended()) {
    std::cout << "Nobody reads its reports until it has a moderator. Appoint one at "
              << call.config().site.url << "/mod/boards\n";
  }
}

void change_board(Call& call) {
  save_board(call, "board", call.board("NAME").settings);
}

void rename_board(Call& call) {
  call.perform(acts::kRenameBoard,
               {{"board", call.board("NAME").name}, {"name", call.text("NEW_NAME")}});
}

void remove_board(Call& call) {
  call.perform(acts::kRemoveBoard, {{"board", call.board("NAME").name}});
}

void list_boards(Call& call) {
  for (const Board& board : look_up(call.context_without_keys(), access::list_boards)) {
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
  freshness::refresh_changed_boards(call.context());
}

void add_demo(Call& call) {
  demo::publish_stories(call.context(), call.text("FILE"));
  freshness::refresh_changed_boards(call.context());
}

void close_site(Call& call) {
  call.perform(acts::kSwitchSite, {{"closed", "1"}});
}

void open_site(Call& call) {
  call.perform(acts::kSwitchSite, {{"closed", "0"}});
}

}  // namespace breakroom::admin
