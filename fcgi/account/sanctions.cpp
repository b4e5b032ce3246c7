#include "fcgi/account/sanctions.h"

#include "fcgi/handlers.h"
#include "fcgi/step.h"
#include "fcgi/view/header.h"
#include "lib/app/account/appeals.h"

namespace breakroom::web {

void fill_sanction(const Call& call, const View& view, const sanctions::Sanction& sanction) {
  const bool is_ban = sanction.kind == sanctions::Kind::kBan;
  name_board(call, view, sanction.board);
  view.show(!is_ban              ? "WARNING"
            : sanction.site_wide ? "SITE_BAN"
                                 : "BOARD_BAN")
      .set("REASON", sanction.reason)
      .set_if_any("SOURCE", sanction.source)
      .set_time("TIME", sanction.created)
      .set_if_any("APPEAL", sanction.appeal.value_or(""))
      .show("DENIED", sanction.appeal_denied)
      .show("GRANTED", sanction.appeal_granted)
      .set_if_any("ANSWER", sanction.answer);
  if (const auto& post = sanction.post)
    view.set_if_any("QUOTE", sanction.thread.value().str() + "#" + post->number.str());
  if (!is_ban) return;
  sanction.ends ? view.set_time("ENDS", *sanction.ends).show("ENDS") : view.show("FOR_GOOD");
}

void fill_own_sanctions(const Call& call, const Page& page, const Member& member) {
  for (const auto& sanction : call.query(sanctions::sanctions_of, member)) {
    const View view = page.add("SANCTIONS");
    fill_sanction(call, view, sanction);
    if (sanction.kind == sanctions::Kind::kBan && !sanction.appeal)
      view.set_if_any("PASS", sanctions::appeal_pass(call.context(), sanction.id).reveal());
  }
}

void fill_probation(const Call& call, const Page& page, const Member& member) {
  if (const auto end = member.standing.probation_end(call.context()))
    page.set_if_any("PROBATION", call.say("account.probation",
                                          {{"days", (*end - call.worker.clock.today()).count()}}));
}

Reply show_appeal_form(Call& call) {
  Page page(call, "account/banned.html", call.say("title.appeal"));
  page.add("RETURNED").set("PASS", call.form.text("pass"));
  return page.reply();
}

Reply appeal(Call& call) {
  actions::appeal(call.context(), call.form.secret("pass"), call.form.text("appeal"));
  return redirect_to_done(call, "title.appeal", "done.appealed", "");
}

}  // namespace breakroom::web
