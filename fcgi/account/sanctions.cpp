#include "fcgi/account/sanctions.h"

#include "fcgi/handlers.h"

namespace breakroom::web {

void fill_sanction(const View& view, const accounts::Sanction& sanction) {
  view.show(!sanction.is_ban ? "WARNING" : sanction.site_wide ? "SITE_BAN" : "BOARD_BAN");
  view.set("ON_BOARD", sanction.board)
      .set("REASON", sanction.reason)
      .offer("SOURCE", sanction.post_source);
  view.set_time("TIME", sanction.created)
      .offer("APPEAL", sanction.appeal)
      .show("DENIED", sanction.appeal_denied);
  if (sanction.post > 0)
    view.offer("QUOTE", std::to_string(sanction.thread) + "#" + std::to_string(sanction.post));
  if (!sanction.is_ban) return;
  if (sanction.ends.empty()) {
    view.show("FOR_GOOD");
  } else {
    view.set_time("ENDS", sanction.ends).show("ENDS");
  }
}

void fill_own_sanctions(Visit& visit, const Page& page, db::Tx& tx, std::int64_t account_id) {
  for (const accounts::Sanction& sanction : accounts::sanctions_of(tx, account_id)) {
    const View view = page.add("SANCTIONS");
    fill_sanction(view, sanction);
    if (sanction.is_ban && sanction.appeal.empty())
      view.offer("PASS", accounts::appeal_pass(visit.site(), sanction.id).reveal());
  }
  accounts::mark_sanctions_seen(tx, account_id);
}

Reply show_appeal_form(Visit& visit) {
  Page page(visit, "account/banned.html", visit.say("title.appeal"));
  page.add("RETURNED").set("PASS", visit.form.text("pass"));
  return page.reply();
}

Reply appeal(Visit& visit) {
  visit.write([&](db::Tx& tx) {
    accounts::appeal(visit.site(), tx, visit.form.secret("pass"), visit.form.text("appeal"));
  });
  Page page(visit, "message.html", visit.say("title.appeal"));
  page.offer("NOTICE", visit.say("done.appealed"));
  return page.reply();
}

}  // namespace breakroom::web
