// Moderators slow a board or stop its posting. Admins make boards, change them and close the site.
#include "lib/actions/boards.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/question.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {
namespace {

// A form from before there was an archive leaves `archive_days` as it was.
boards::Settings settings_in(const Form& form, const boards::Settings& before = {}) {
  return {.title = form.text("title"),
          .rules = form.text("rules"),
          .access = form.choice<boards::Access>(Field::kAccess),
          .domains = checked_words(form.text("domains"), Field::kDomains),
          .max_threads = form.number(Field::kMaxThreads, 1, boards::kMostThreads),
          .bump_limit = form.number(Field::kBumpLimit, 1, boards::kMostPosts),
          .post_limit = form.number(Field::kPostLimit, 1, boards::kMostPosts),
          .poster_ids = form.flag("poster_ids"),
          .archive_days = form.all("archive_days").empty()
                              ? before.archive_days
                              : form.number(Field::kArchiveDays, 0, kMostDays)};
}

}  // namespace

Reply show_staff_boards(Visit& visit, const Staff& staff) {
  StaffPage page(visit, staff, "boards.html", "title.boards");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  const auto directory = freshness::Directory::load(tx);
  for (const Board& board : directory.boards) {
    const bool moderates = access::moderates(staff, board);
    if (!moderates && !staff.is_admin) continue;
    const View view = page.add("BOARDS");
    fill_board(view, board);
    const bool is_returned = visit.refusal && visit.form.text("board") == board.name;
    if (is_returned) page.put_refusal_at(view, "REFUSED");
    const boards::Restrictions& stored = board.restrictions;
    view.show("MODERATES", moderates)
        .set("SLOW_SECONDS",
             is_returned ? visit.form.text("slow_seconds") : std::to_string(stored.slow_seconds))
        .show("STOPS_POSTING", is_returned ? visit.form.flag("read_only") : stored.read_only)
        .show("EDITABLE", staff.is_admin)
        .show("UNATTENDED",
              !board.audience.admits_all_members && board.audience.moderators.empty());
  }
  page.show(directory.closed ? "SITE_CLOSED" : "SITE_OPEN");
  return page.reply();
}

Reply restrict_board(Visit& visit, const Staff& staff) {
  const Form& form = visit.form;
  const auto seconds = form.optional_number(Field::kSlowSeconds, 0, actions::kMostSlowSeconds);
  actions::restrict_board(visit.context(), staff, BoardName::parse(form.text("board")),
                          {form.flag("read_only"), seconds.value_or(0)});
  return redirect_done("/mod/boards", "done.saved");
}

Reply show_board_form(Visit& visit, const Staff& admin) {
  const auto name = chosen_board(visit.form);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  const auto settings = name ? access::require_board(tx, *name).settings : boards::Settings();
  StaffPage page(visit, admin, "board.html", "title.board");
  page.show("IS_NEW", !name);
  if (visit.refusal) return page.reply();
  std::string domains;
  for (const std::string& domain : settings.domains) domains += domain + "\n";
  page.fill("title", settings.title)
      .fill("rules", settings.rules)
      .fill("access", name_of(settings.access))
      .fill("domains", domains)
      .fill("max_threads", std::to_string(settings.max_threads))
      .fill("archive_days", std::to_string(settings.archive_days))
      .fill("bump_limit", std::to_string(settings.bump_limit))
      .fill("post_limit", std::to_string(settings.post_limit))
      .fill("poster_ids", settings.poster_ids ? "1" : "");
  return page.reply();
}

Reply save_board(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  if (const auto name = chosen_board(form)) {
    const Board board = [&] {
      db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
      return access::require_board(tx, *name);
    }();
    actions::change_board(visit.context(), admin, *name, settings_in(form, board.settings),
                          consent_in(form));
  } else {
    const BoardName new_name = BoardName::parse(form.text("name"));
    actions::add_board(visit.context(), admin, new_name, settings_in(form));
  }
  return redirect_done("/mod/boards", "done.saved");
}

Reply switch_site(Visit& visit, const Staff& admin) {
  actions::set_site_closed(visit.context(), admin, visit.form.flag("closed"));
  return redirect_done("/mod/boards", "done.saved");
}

}  // namespace breakroom::web
