#include "fcgi/staff/staff_page.h"

#include "lib/site/fields.h"

namespace breakroom::web {

StaffPage::StaffPage(Visit& visit, const std::string& name)
    : Page(visit, "staff/" + name + ".html", visit.say("title." + name)) {
  show("IS_ADMIN", visit.staff().is_admin).show("IS_SITE_WIDE", visit.staff().is_site_wide);
}

void StaffPage::offer_boards(Visit& visit) const {
  for (const auto& [name, board] : visit.directory().boards) {
    add("BOARDS").set("NAME", name).show("CHOSEN", name == visit.form.text("board"));
  }
}

std::vector<int> moderated_ids(Visit& visit) {
  return visit.staff().board_ids(visit.directory());
}

boards::Board moderated_board(Visit& visit, std::string_view typed) {
  const auto& boards = visit.directory().boards;
  const auto found = boards.find(BoardName::parse(typed).str());
  if (found == boards.end() || !visit.staff().moderates(found->second)) throw not_found();
  return found->second;
}

PostKey moderated_post(Visit& visit, const std::string& typed) {
  const PostRef ref = PostRef::parse(typed);
  return {moderated_board(visit, ref.board.str()).id, ref.thread, ref.post};
}

std::optional<int> chosen_board(Visit& visit, db::Tx& tx) {
  const std::string name = visit.form.text("board");
  if (name.empty()) return std::nullopt;
  return boards::require_board(tx, BoardName::parse(name)).id;
}

moderation::Sentence sentence_of(const Form& form) {
  return {.reason = form.text("reason"),
          .days = form.optional_number("days", 1, kMostDays),
          .site_wide = form.flag("everywhere")};
}

}  // namespace breakroom::web
