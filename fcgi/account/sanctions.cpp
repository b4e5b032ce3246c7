#include "fcgi/account/sanctions.h"

#include "fcgi/handlers.h"
#include "fcgi/pages/done.h"
#include "lib/app/moderation/bans.h"

namespace breakroom::web {

void fill_sanction(const View& view, const sanctions::Sanction& sanction) {
  const bool is_ban = sanction.kind == sanctions::Kind::kBan;
  view.show(!is_ban              ? "WARNING"
            : sanction.site_wide ? "SITE_BAN"
                                 : "BOARD_BAN")
      .set("ON_BOARD", sanction.board)
      .set("REASON", sanction.reason)
      .set_if_any("SOURCE", sanction.offence.source)
      .set_time("TIME", sanction.created)
      .set_if_any("APPEAL", sanction.appeal.value_or(""))
      .show("DENIED", sanction.appeal_denied)
      .show("GRANTED", sanction.appeal_granted)
      .set_if_any("ANSWER", sanction.answer);
  if (const auto& post = sanction.offence.post)
    view.set_if_any("QUOTE", post->thread.str() + "#" + post->post.str());
  if (!is_ban) return;
  sanction.ends ? view.set_time("ENDS", *sanction.ends).show("ENDS") : view.show("FOR_GOOD");
}

void fill_sanctions_for(const View& view, const PostId& post,
                        const std::vector<sanctions::Sanction>& given) {
  for (const sanctions::Sanction& sanction : given) {
    if (sanction.offence.post == post) fill_sanction(view.add("SANCTIONS"), sanction);
  }
}

void fill_own_sanctions(const Call& call, const Page& page, const accounts::Account& account) {
  for (const auto& sanction : actions::read_own_sanctions(call.context(), account)) {
    const View view = page.add("SANCTIONS");
    fill_sanction(view, sanction);
    if (sanction.kind == sanctions::Kind::kBan && !sanction.appeal)
      view.set_if_any("PASS", sanctions::appeal_pass(call.context(), sanction.id).reveal());
  }
}

bool has_unread_answer(const Call& call, AccountId account) {
  db::Tx tx(call.worker.db, db::Tx::Mode::kAutocommit);
  return sanctions::has_unread_answer(call.context(), tx, account);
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
