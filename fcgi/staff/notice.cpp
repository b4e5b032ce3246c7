#include "lib/app/admin/notice.h"

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/staff_page.h"
#include "lib/site/site_state.h"

namespace breakroom::web {

Reply show_notice_form(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "notice.html", "title.notice");
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  const auto notice = site_state::find_notice(tx);
  if (notice) page.show("IS_UP").set("TEXT", notice->text).set_time("UNTIL", notice->until);
  if (!call.refusal) page.fill("text", notice ? notice->text : "").fill("hours", "24");
  return page.reply();
}

Reply change_notice(Call& call, const Staff& admin) {
  if (call.form.text("act") == "clear") {
    if (wants_question(call))
      return ask_first(call, {call.say("ask.clear_notice"), "site_notice.clear", "/admin/notice"});
    actions::clear_notice(call.context(), admin);
    return redirect_done("/admin/notice", "done.notice_cleared");
  }
  actions::set_notice(call.context(), admin, call.form.text("text"),
                      call.form.number(Field::kHours, 1, actions::kMostNoticeHours));
  return redirect_done("/admin/notice", "done.notice_set");
}

}  // namespace breakroom::web
