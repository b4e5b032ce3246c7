// What the staff's pages share.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/moderation/bans.h"

namespace breakroom::web {

// A page under templates/staff, with the staff's links and any receipt.
class StaffPage : public Page {
 public:
  StaffPage(const Call& call, const Staff& staff, const std::string& file, PhraseKey title);
};

// Fills parts/board_choice.html with all boards.
void fill_board_choice(const Call& call, const Page& page, db::Tx& tx);

// The form's `board`, or nothing for the whole site.
std::optional<BoardName> chosen_board(const Form& form);

// From the form's `reason`, `days` and `everywhere`.
actions::BanRequest ban_request(const Form& form);

// Says that the author of `posts` was banned on these terms.
std::string ban_in_words(const Call& call, const actions::BanRequest& ban,
                         const std::string& posts);

}  // namespace breakroom::web
