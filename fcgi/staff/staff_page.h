// What the staff's pages share.
#pragma once

#include "fcgi/staff/acts.h"
#include "fcgi/view/list_page.h"
#include "fcgi/view/template_name.h"
#include "lib/app/reading/moderation.h"

namespace breakroom::web {

// A page under templates/staff, with the staff's links and any receipt.
class StaffPage : public Page {
 public:
  StaffPage(const Call& call, const Staff& staff, TemplateName file, PhraseKey title);
};

// Fills parts/board_choice.html with all boards.
void fill_board_choice(const Call& call, const Page& page);

// Fills parts/unattended.html for an admin, with the boards that `shows` picks. Returns true if
// there is one.
bool fill_unattended(
    const Call& call, const Staff& staff, const Page& page, const std::string& back,
    const std::function<bool(const reading::UnattendedBoard&)>& shows =
        [](const reading::UnattendedBoard& one) { return one.waiting > 0; });

// Fills parts/report_marks.html and parts/report_notes.html.
void fill_reports(const Call& call, const View& view, const reading::Case& item);

}  // namespace breakroom::web
