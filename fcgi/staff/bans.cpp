#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "lib/reading/moderation.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(BanAct, kLift, kDeny)

}  // namespace

Reply show_bans(Visit& visit, const Staff& staff) {
  StaffPage page(visit, staff, "bans.html", "title.bans");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto bans = reading::read_bans(tx, staff, visit.worker.clock.now());
  for (const sanctions::Sanction& ban : bans) {
    const View view = page.add("BANS");
    fill_sanction(view, ban);
    view.set("ID", ban.id).show("OPEN_APPEAL", ban.appeal && !ban.appeal_denied);
    if (visit.form.text("id") == ban.id.str()) page.put_refusal_at(view, "REFUSED");
  }
  page.show("EMPTY", bans.empty());
  return page.reply();
}

Reply review_ban(Visit& visit, const Staff& staff) {
  const bool lifts = visit.form.act<BanAct>() == BanAct::kLift;
  const auto id = visit.form.id<SanctionId>();
  if (wants_question(visit)) {
    return ask_first(visit, lifts ? Question{visit.say("ask.lift"), "mod.lift", "/mod/bans"}
                                  : Question{visit.say("ask.deny"), "mod.deny", "/mod/bans"});
  }
  const std::string answer = visit.form.text("answer");
  PhraseKey done = "receipt.lifted";
  if (lifts) {
    actions::lift_ban(visit.context(), staff, id, answer);
  } else {
    const bool is_first = actions::deny_appeal(visit.context(), staff, id, answer);
    done = is_first ? PhraseKey("receipt.denied") : PhraseKey("receipt.denied_before");
  }
  return redirect_with_receipt(visit, staff, "/mod/bans", {visit.say(done)},
                               PhraseKey("done.acted"));
}

}  // namespace breakroom::web
