#include "fcgi/staff/staff_page.h"

#include "fcgi/account/sanctions.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {

StaffPage::StaffPage(const Call& call, const Staff& staff, TemplateName file, PhraseKey title)
    : Page(call, file, call.say(title)) {
  show("IS_ADMIN", staff.is_admin).show("IS_SITE_WIDE", staff.is_site_wide);
  show("AT_" + std::filesystem::path(file.str()).stem().string());
  fill_receipt(call, staff, *this);
}

void fill_board_choice(const Call& call, const Page& page) {
  for (const Board& board : call.look_up(access::list_boards))
    page.add("BOARDS")
        .set("NAME", board.name)
        .set("TITLE", board.settings.title + " (" + board.name + ")")  // Titles can repeat.
        .show("CHOSEN", board.name == call.form.text("board"));
}

bool fill_unattended(const Call& call, const Staff& staff, const Page& page,
                     const std::string& back,
                     const std::function<bool(const reading::UnattendedBoard&)>& shows) {
  bool has_any = false;
  for (const reading::UnattendedBoard& one : call.query(reading::read_unattended, staff)) {
    if (!shows(one)) continue;
    const auto& [board, waiting] = one;
    has_any = true;
    const View view = page.add("UNATTENDED");
    fill_board(view, board);
    view.set("BACK", back)
        .set("TEXT",
             call.say("seats.unattended", {{"board", board.settings.title}, {"count", waiting}}));
  }
  return has_any;
}

void fill_reports(const Call& call, const View& view, const reading::Case& item) {
  for (const sanctions::Sanction& sanction : item.sanctions)
    fill_sanction(call, view.add("SANCTIONS"), sanction);
  for (const reports::Report& report : item.reports) {
    if (!report.note.empty()) view.add("NOTES").set("NOTE", report.note);
  }
  if (item.tally.notes > reports::kNotesShown) {
    view.add("ALL_NOTES")
        .set("CASE", item.post.ref().str())
        .set("TEXT", call.say("queue.all_notes", {{"count", item.tally.notes}}));
  }
  for (const auto& [reason, count] : item.tally.reasons) {
    view.add("REASONS")
        .set("REASON", call.phrases().look_up("reason." + name_of(reason)))
        .set_if_any("TIMES", count > 1 ? std::to_string(count) : "");
  }
}

}  // namespace breakroom::web
