// A member who is banned from the site has no token, and proves who they are for each thing.
#include "fcgi/account/banned.h"

#include "fcgi/account/export.h"
#include "fcgi/account/login.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/app/account/erasure.h"

namespace breakroom::web {

Reply show_ban(const Call& call, const accounts::Account& account) {
  Page page(call, "account/banned.html", call.say("title.banned"));
  fill_own_sanctions(call, page, account);
  // This page has no address, so a change of view leads to the sign-in that shows it again.
  page.set("HERE", "/login").show("OWN_DATA");
  return page.reply(403);
}

Reply show_banned_data_form(Call& call) {
  Page page(call, "account/banned.html", call.say("title.banned"));
  page.show("OWN_DATA").show("DATA_RETURNED").show("NEEDS_TOTP", needs_totp(call));
  return page.reply();
}

Reply export_banned_account(Call& call) {
  const auto account = actions::sign_in(call.context(), sign_in_request(call)).account;
  call.reply_owner = account.id;
  return export_of(call, account);
}

Reply delete_banned_account(Call& call) {
  const actions::SignInRequest request = sign_in_request(call);
  actions::delete_account(call.context(), {actions::sign_in(call.context(), request).account},
                          request.password, call.form.flag("with_posts"));
  return without_pass(call, redirect_done("/login", "done.deleted"));
}

}  // namespace breakroom::web
