#include "fcgi/staff/staff_page.h"

#include "fcgi/staff/receipt.h"

namespace breakroom::web {

StaffPage::StaffPage(const Call& call, const Staff& staff, const std::string& file, PhraseKey title)
    : Page(call, "staff/" + file, call.say(title)) {
  show("IS_ADMIN", staff.is_admin).show("IS_SITE_WIDE", staff.is_site_wide);
  show("AT_" + file.substr(0, file.find('.')));
  fill_receipt(call, *this);
}

void fill_board_choice(const Call& call, const Page& page, db::Tx& tx) {
  for (const Board& board : access::list_boards(tx))
    page.add("BOARDS")
        .set("NAME", board.name)
        .show("CHOSEN", board.name == call.form.text("board"));
}

std::optional<BoardName> chosen_board(const Form& form) {
  const std::string name = form.text("board");
  return name.empty() ? std::nullopt : std::optional(BoardName::parse(name));
}

actions::BanRequest ban_request(const Form& form) {
  return {.reason = form.text("reason"),
          .days = form.optional_number(Field::kDays, 1, kMostDays),
          .site_wide = form.flag("everywhere")};
}

std::string ban_in_words(const Call& call, const actions::BanRequest& ban,
                         const std::string& posts) {
  return call.say("receipt.banned", {{"posts", posts},
                                     {"reach", ban.site_wide ? "site" : "board"},
                                     {"days", std::int64_t{ban.days.value_or(0)}}});
}

}  // namespace breakroom::web
