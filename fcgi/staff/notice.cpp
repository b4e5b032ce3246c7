#include "lib/actions/notice.h"

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/staff_page.h"
#include "lib/site_state/site_state.h"

namespace breakroom::web {

Reply show_notice_form(Visit& visit, const Staff& admin) {
  StaffPage page(visit, admin, "notice.html", "title.notice");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  const auto notice = site_state::find_notice(tx);
  if (notice) page.show("IS_UP").set("TEXT", notice->text).set_time("UNTIL", notice->until);
  if (!visit.refusal) page.fill("text", notice ? notice->text : "").fill("hours", "24");
  return page.reply();
}

Reply change_notice(Visit& visit, const Staff& admin) {
  if (visit.form.text("act") == "clear") {
    if (wants_question(visit))
      return ask_first(visit,
                       {visit.say("ask.clear_notice"), "site_notice.clear", "/admin/notice"});
    actions::clear_notice(visit.context(), admin);
    return redirect_done("/admin/notice", "done.notice_cleared");
  }
  actions::set_notice(visit.context(), admin, visit.form.text("text"),
                      visit.form.number(Field::kHours, 1, actions::kMostNoticeHours));
  return redirect_done("/admin/notice", "done.notice_set");
}

}  // namespace breakroom::web
