// A member who is banned from the site has no token, and proves who they are for each thing.
#include "fcgi/account/banned.h"

#include "fcgi/account/export.h"
#include "fcgi/account/login.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/actions/erasure.h"

namespace breakroom::web {

Reply show_ban(const Visit& visit, const accounts::Account& account) {
  Page page(visit, "account/banned.html", visit.say("title.banned"));
  fill_own_sanctions(visit, page, account);
  // This page has no address, so a change of view leads to the sign-in that shows it again.
  page.set("HERE", "/login").show("OWN_DATA");
  return page.reply(403);
}

Reply show_banned_data_form(Visit& visit) {
  Page page(visit, "account/banned.html", visit.say("title.banned"));
  page.show("OWN_DATA").show("DATA_RETURNED").show("NEEDS_TOTP", needs_totp(visit));
  return page.reply();
}

Reply export_banned_account(Visit& visit) {
  const auto account = actions::sign_in(visit.context(), sign_in_request(visit)).account;
  visit.answer_owner = account.id;
  return export_of(visit, account);
}

Reply delete_banned_account(Visit& visit) {
  const actions::SignInRequest request = sign_in_request(visit);
  actions::delete_account(visit.context(), {actions::sign_in(visit.context(), request).account},
                          request.password, visit.form.flag("with_posts"));
  return without_pass(visit, redirect_done("/login", "done.deleted"));
}

}  // namespace breakroom::web
