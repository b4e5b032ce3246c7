
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/reading/settings.h"

namespace breakroom::web {

Reply show_notice_form(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/notice.html", "title.notice");
  const auto [notice, seen] = call.query(reading::read_notice_form);
  fill_seen(call, page, seen);
  if (notice) page.show("IS_UP").set("TEXT", notice->text).set_time("UNTIL", notice->until);
  if (!call.refusal) page.fill("text", notice ? notice->text : "").fill("hours", "24");
  return page.reply();
}

}  // namespace breakroom::web
