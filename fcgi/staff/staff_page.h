// What the staff's pages share.
#pragma once

#include "fcgi/view/page.h"
#include "lib/moderation/bans.h"

namespace breakroom::web {

// templates/staff/NAME.html, under the title `title.NAME`.
class StaffPage : public Page {
 public:
  StaffPage(Visit& visit, const std::string& name);

  // Adds a section BOARDS for each board, to choose from.
  void offer_boards(Visit& visit) const;
};

std::vector<int> moderated_ids(Visit& visit);

// Each refuses with `not_found` unless the visitor moderates that board.
boards::Board moderated_board(Visit& visit, std::string_view typed);
PostKey moderated_post(Visit& visit, const std::string& typed);

// For admins: the form's `board`, or nothing for the whole site.
std::optional<int> chosen_board(Visit& visit, db::Tx& tx);

// From the form's `reason`, `days` and `everywhere`.
moderation::Sentence sentence_of(const Form& form);

}  // namespace breakroom::web
