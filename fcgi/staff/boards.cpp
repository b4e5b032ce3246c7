// Moderators slow a board or stop its posting. Admins make boards, change them and close the site.
#include "lib/app/admin/boards.h"

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/view/posts.h"
#include "lib/people/companies/companies.h"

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

// The other way round.
std::vector<Form::Entry> fields_of(const boards::Settings& settings) {
  std::string domains;
  for (const std::string& domain : settings.domains) domains += domain + "\n";
  return {{"title", settings.title},
          {"rules", settings.rules},
          {"access", name_of(settings.access)},
          {"domains", domains},
          {"max_threads", std::to_string(settings.max_threads)},
          {"archive_days", std::to_string(settings.archive_days)},
          {"bump_limit", std::to_string(settings.bump_limit)},
          {"post_limit", std::to_string(settings.post_limit)},
          {"poster_ids", settings.poster_ids ? "1" : ""}};
}

Board load_board(const Call& call, const BoardName& name) {
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  return access::require_board(tx, name);
}

Reply change_board(Call& call, const Staff& admin, const BoardName& name) {
  const Board board = load_board(call, name);
  const boards::Settings typed = settings_in(call.form, board.settings);
  actions::change_board(call.context(), admin, name, typed, consent_in(call.form));
  Undo undo{"/admin/board", fields_of(board.settings), "mod.old_settings"};
  undo.fields.insert(undo.fields.end(), {{"board", board.name}, {"ask", "1"}});
  return redirect_with_receipt(call, admin, "/mod/boards",
                               {call.say("receipt.board_saved", {{"board", board.name}}), undo});
}

void fill_unlisted(const View& view, db::Tx& tx, const std::vector<std::string>& domains) {
  if (domains.empty()) return;
  for (const std::string& domain : companies::those_not_listed(tx, domains))
    view.add("UNLISTED").set("DOMAIN", domain);
}

}  // namespace

Reply show_admin_start(Call& /*call*/, const Staff& staff) {
  return redirect(staff.is_admin ? "/mod/boards" : "/mod");
}

Reply show_staff_boards(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "boards.html", "title.boards");
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  const auto directory = freshness::Directory::load(tx);
  for (const Board& board : directory.boards) {
    const bool moderates = access::moderates(staff, board);
    if (!moderates && !staff.is_admin) continue;
    const View view = page.add("BOARDS");
    fill_board(view, board);
    const bool is_returned = call.refusal && call.form.text("board") == board.name;
    if (is_returned) page.put_refusal_at(view, "REFUSED");
    const boards::Restrictions& stored = board.restrictions;
    view.show("MODERATES", moderates)
        .set("SLOW_SECONDS",
             is_returned ? call.form.text("slow_seconds") : std::to_string(stored.slow_seconds))
        .show("STOPS_POSTING", is_returned ? call.form.flag("read_only") : stored.read_only)
        .show("EDITABLE", staff.is_admin)
        .show("UNATTENDED", board.audience.is_unattended());
    if (staff.is_admin) fill_unlisted(view, tx, board.settings.domains);
  }
  page.show(directory.closed ? "SITE_CLOSED" : "SITE_OPEN");
  return page.reply();
}

Reply restrict_board(Call& call, const Staff& staff) {
  const Form& form = call.form;
  const auto seconds = form.optional_number(Field::kSlowSeconds, 0, actions::kMostSlowSeconds);
  const BoardName name = BoardName::parse(form.text("board"));
  const boards::Restrictions before = load_board(call, name).restrictions;
  const boards::Restrictions after{form.flag("read_only"), seconds.value_or(0)};
  actions::restrict_board(call.context(), staff, name, after);
  return redirect_with_receipt(
      call, staff, "/mod/boards",
      {call.say(
           after.read_only ? PhraseKey("receipt.board_stopped") : PhraseKey("receipt.board_slowed"),
           {{"board", name.str()}, {"seconds", std::int64_t{after.slow_seconds}}}),
       Undo{"/mod/boards",
            {{"board", name.str()},
             {"read_only", before.read_only ? "1" : ""},
             {"slow_seconds", std::to_string(before.slow_seconds)}}}});
}

Reply show_board_form(Call& call, const Staff& admin) {
  const auto name = chosen_board(call.form);
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  const auto settings = name ? access::require_board(tx, *name).settings : boards::Settings();
  StaffPage page(call, admin, "board.html", "title.board");
  page.show("IS_NEW", !name);
  if (call.refusal) return page.reply();
  fill_unlisted(page, tx, settings.domains);
  for (const auto& [field, value] : fields_of(settings))
    page.fill(field, name || field != "access" ? value : "");
  return page.reply();
}

Reply save_board(Call& call, const Staff& admin) {
  const Form& form = call.form;
  if (const auto name = chosen_board(form)) return change_board(call, admin, *name);
  const BoardName new_name = BoardName::parse(form.text("name"));
  actions::add_board(call.context(), admin, new_name, settings_in(form));
  return redirect_with_receipt(call, admin, "/mod/boards",
                               {call.say("receipt.board_added", {{"board", new_name.str()}})});
}

Reply switch_site(Call& call, const Staff& admin) {
  const bool closes = call.form.flag("closed");
  if (!closes && wants_question(call))
    return ask_first(call, {call.say("ask.open_site"), "boards.open_site", "/mod/boards"});
  actions::set_site_closed(call.context(), admin, closes);
  return redirect_with_receipt(
      call, admin, "/mod/boards",
      {call.say(closes ? PhraseKey("receipt.site_closed") : PhraseKey("receipt.site_opened")),
       Undo{"/admin/site", {{"closed", closes ? "0" : "1"}}}});
}

}  // namespace breakroom::web
