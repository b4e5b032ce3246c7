// The feed that tells a moderator that work waits.
#include "lib/app/moderation/work_feed.h"

#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/moderation/staff/seats.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(FeedAct, kRenew, kRevoke)

}  // namespace

Reply show_work_feed_form(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "staff/work_feed.html", "title.work_feed");
  page.show(call.look_up(staff::has_feed, staff.account.value()) ? "IS_ON" : "IS_OFF");
  return page.reply();
}

Reply change_work_feed(Call& call, const Staff& staff) {
  const bool renews = call.form.act<FeedAct>() == FeedAct::kRenew;
  const auto code = actions::end_work_feed(call.context(), staff, renews, Consent(call.form));
  if (!code) return redirect_done("/mod/feed", "done.feed_revoked");
  const Secret address(call.config.site.url + "/mod/feed/" + code->reveal());
  return show_once(call, staff.account.value(), {Shown::kWorkFeed, {address}});
}

Reply show_work_feed(Call& call) {
  const auto mark = call.query(actions::read_work_feed, Secret(call.path.name));
  Page page(call, "staff/work_feed.xml", "");
  page.set_if_any("MARK", mark.value_or("").substr(0, 16))
      .set("UPDATED", to_string(call.worker.clock.today()) + "T00:00:00Z");
  Reply reply = page.reply();
  reply.type = kAtom;
  return reply;
}

}  // namespace breakroom::web
