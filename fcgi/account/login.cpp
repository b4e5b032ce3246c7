#include <nlohmann/json.hpp>

#include "fcgi/account/login.h"

#include "fcgi/account/banned.h"
#include "fcgi/account/entrance.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/header.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {

actions::SignInRequest sign_in_request(const Visit& visit) {
  const Form& form = visit.form;
  return {form.secret("login"), form.secret("password"), form.secret("totp"),
          presented_pass(visit)};
}

bool needs_totp(const Visit& visit) {
  return visit.was_refused(Code::kTotpNeeded) || visit.was_refused(Code::kWrongTotp);
}

void sign_out(const Visit& visit) {
  if (const auto token = presented_token(visit)) actions::sign_out(visit.context(), *token);
}

Reply show_login_form(Visit& visit) {
  Page page(visit, "account/login.html", visit.say("title.login"));
  page.show("NEEDS_TOTP", needs_totp(visit));
  // Whoever follows "report" without an account lands here.
  constexpr std::string_view kReport = "/report?post=";
  if (const std::string next = visit.form.text("next"); next.starts_with(kReport))
    page.set_if_any("TAKEDOWN", next.substr(kReport.size()));
  return show_entrance(visit, page);
}

Reply log_in(Visit& visit) {
  const auto [account, token] = actions::sign_in(visit.context(), sign_in_request(visit));
  if (!token) return show_ban(visit, account);
  note_seats(visit, account.id);
  if (has_unread_answer(visit, account.id)) return signed_in(visit, redirect("/account"), *token);
  return signed_in(visit, redirect(local_path(visit.form.text("next"), "/boards")), *token);
}

// What a cached page cannot say of its reader, for static/js/header.js.
Reply show_reach(Visit& visit) {
  const Viewer viewer = find_viewer(visit);
  return {nlohmann::ordered_json{{"boards", board_names(viewer.reader, *viewer.directory)},
                                 {"has_company", viewer.reader && viewer.reader->domain}}
              .dump(),
          kJson};
}

Reply log_out(Visit& visit) {
  sign_out(visit);
  return signed_out(visit, redirect_done("/login", "done.signed_out"));
}

Reply log_out_everywhere(Visit& visit, const Member& member) {
  actions::sign_out_everywhere(visit.context(), member);
  return without_pass(visit, signed_out(visit, redirect_done("/login", "done.signed_out")));
}

}  // namespace breakroom::web
