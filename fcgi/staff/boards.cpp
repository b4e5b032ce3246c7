// Moderators slow a board or stop its posting. Admins make boards, change them and close the site.
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/boards/settings.h"
#include "lib/media/upkeep.h"
#include "lib/moderation/log.h"
#include "lib/site/fields.h"
#include "lib/site/rate_limit.h"

namespace breakroom::web {
namespace {

using boards::Access;

const boards::Board* board_in_form(Visit& visit) {
  const std::string name = visit.form.text("board");
  if (name.empty()) return nullptr;
  const auto found = visit.directory().boards.find(name);
  if (found == visit.directory().boards.end()) throw not_found();
  return &found->second;
}

boards::Settings settings_of(const Form& form) {
  boards::Settings settings{.access = boards::parse_access(form.text("access"))};
  settings.title = form.text("title");
  settings.rules = form.text("rules");
  settings.domains = checked_words(form.text("domains"), "domains");
  settings.max_threads = form.number("max_threads", 1, boards::kMostThreads);
  settings.bump_limit = form.number("bump_limit", 1, boards::kMostPosts);
  settings.post_limit = form.number("post_limit", 1, boards::kMostPosts);
  settings.poster_ids = form.flag("poster_ids");
  return settings;
}

}  // namespace

Reply show_staff_boards(Visit& visit) {
  StaffPage page(visit, "boards");
  const moderation::Staff& staff = visit.staff();
  for (const auto& [name, board] : visit.directory().boards) {
    if (!staff.moderates(board) && !staff.is_admin) continue;
    const View view = page.add("BOARDS");
    fill_board(view, board);
    view.show("MODERATES", staff.moderates(board)).set("SLOW_SECONDS", board.settings.slow_seconds);
    view.show("EDITABLE", staff.is_admin)
        .show("UNATTENDED", board.settings.access == Access::kDomains && board.moderators.empty());
  }
  page.show(visit.directory().closed ? "SITE_CLOSED" : "SITE_OPEN");
  return page.reply();
}

Reply restrain_board(Visit& visit) {
  const boards::Board board = moderated_board(visit, visit.form.text("board"));
  const bool read_only = visit.form.flag("read_only");
  const int seconds = visit.form.optional_number("slow_seconds", 0, kDay).value_or(0);
  visit.write([&](db::Tx& tx) {
    boards::restrain_board(tx, board.id, read_only, seconds);
    moderation::record(tx, visit.staff(),
                       read_only     ? "stop_board"
                       : seconds > 0 ? "slow_board"
                                     : "free_board",
                       {board.id});
  });
  return redirect_done("/mod/boards", "saved");
}

Reply show_board_form(Visit& visit) {
  const boards::Board* board = board_in_form(visit);
  StaffPage page(visit, "board");
  page.show("IS_NEW", board == nullptr);
  if (visit.refusal) return page.reply();
  const boards::Settings settings = board == nullptr ? boards::Settings() : board->settings;
  std::string domains;
  for (const std::string& domain : settings.domains) domains += domain + "\n";
  page.fill("title", settings.title)
      .fill("rules", settings.rules)
      .fill("access", name_of(settings.access))
      .fill("domains", domains);
  page.fill("max_threads", std::to_string(settings.max_threads))
      .fill("bump_limit", std::to_string(settings.bump_limit));
  page.fill("post_limit", std::to_string(settings.post_limit))
      .fill("poster_ids", settings.poster_ids ? "1" : "");
  return page.reply();
}

Reply save_board(Visit& visit) {
  if (const boards::Board* board = board_in_form(visit)) {
    visit.write([&](db::Tx& tx) {
      boards::change_board(tx, media::Store(visit.config.paths.media), *board,
                           settings_of(visit.form));
      moderation::record(tx, visit.staff(), "change_board", {board->id});
    });
    media::settle_after_commit(visit.site());
  } else {
    visit.write([&](db::Tx& tx) {
      const int id =
          boards::add_board(tx, BoardName::parse(visit.form.text("name")), settings_of(visit.form));
      moderation::record(tx, visit.staff(), "add_board", {id});
    });
  }
  return redirect_done("/mod/boards", "saved");
}

Reply switch_site(Visit& visit) {
  const bool closed = visit.form.flag("closed");
  visit.write([&](db::Tx& tx) {
    boards::set_site_closed(tx, media::Store(visit.config.paths.media), closed);
    moderation::record(tx, visit.staff(), closed ? "close_site" : "open_site");
  });
  return redirect_done("/mod/boards", "saved");
}

}  // namespace breakroom::web
