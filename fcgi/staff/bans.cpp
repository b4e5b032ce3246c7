#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/reading/moderation.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(BanAct, kLift, kDeny)

}  // namespace

Reply show_bans(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "bans.html", "title.bans");
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const auto bans = reading::read_bans(tx, staff, call.worker.clock.now());
  for (const sanctions::Sanction& ban : bans) {
    const View view = page.add("BANS");
    fill_sanction(view, ban);
    view.set("ID", ban.id).show("OPEN_APPEAL", ban.appeal && !ban.appeal_denied);
    if (call.form.text("id") == ban.id.str()) page.put_refusal_at(view, "REFUSED");
  }
  page.show("EMPTY", bans.empty());
  return page.reply();
}

Reply review_ban(Call& call, const Staff& staff) {
  const bool lifts = call.form.act<BanAct>() == BanAct::kLift;
  const auto id = call.form.id<SanctionId>();
  if (wants_question(call)) {
    return ask_first(call, lifts ? Question{call.say("ask.lift"), "mod.lift", "/mod/bans"}
                                 : Question{call.say("ask.deny"), "mod.deny", "/mod/bans"});
  }
  const std::string answer = call.form.text("answer");
  PhraseKey done = "receipt.lifted";
  if (lifts) {
    actions::lift_ban(call.context(), staff, id, answer);
  } else {
    const bool is_first = actions::deny_appeal(call.context(), staff, id, answer);
    done = is_first ? PhraseKey("receipt.denied") : PhraseKey("receipt.denied_before");
  }
  return redirect_with_receipt(call, staff, "/mod/bans", {call.say(done)}, PhraseKey("done.acted"));
}

}  // namespace breakroom::web
