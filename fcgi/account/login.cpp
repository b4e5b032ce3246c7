#include "fcgi/account/login.h"

#include "fcgi/account/banned.h"
#include "fcgi/account/destination.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/header.h"

namespace breakroom::web {

actions::SignInRequest sign_in_request(const Call& call) {
  const Form& form = call.form;
  return {form.secret("login"), form.secret("password"), form.secret("totp"), presented_pass(call)};
}

bool needs_totp(const Call& call) {
  return call.was_refused(Code::kTotpNeeded) || call.was_refused(Code::kWrongTotp);
}

void sign_out(const Call& call) {
  if (const auto token = presented_token(call)) actions::sign_out(call.context(), *token);
}

Reply show_login_form(Call& call) {
  Page page(call, "account/login.html", call.say("title.login"));
  page.show("NEEDS_TOTP", needs_totp(call));
  // Whoever follows "report" without an account lands here.
  constexpr std::string_view kReport = "/report?post=";
  if (const std::string next = call.form.text("next"); next.starts_with(kReport))
    page.set_if_any("TAKEDOWN", next.substr(kReport.size()));
  return show_entrance(call, page);
}

Reply log_in(Call& call) {
  const auto [account, token] = actions::sign_in(call.context(), sign_in_request(call));
  if (!token) return show_ban(call, account);
  note_seats(call, account.id);
  if (has_unread_answer(call, account.id)) return signed_in(call, redirect("/account"), *token);
  return signed_in(call, redirect(local_path(call.form.text("next"), "/boards")), *token);
}

// What a cached page cannot say of its reader, for static/js/header.js.
Reply show_reach(Call& call) {
  const Viewer viewer = find_viewer(call);
  return {nlohmann::ordered_json{{"boards", board_names(viewer.reader, *viewer.directory)},
                                 {"has_company", viewer.reader && viewer.reader->domain}}
              .dump(),
          kJson};
}

Reply log_out(Call& call) {
  sign_out(call);
  return signed_out(call, redirect_done("/login", "done.signed_out"));
}

Reply log_out_everywhere(Call& call, const Member& member) {
  actions::sign_out_everywhere(call.context(), member);
  return without_pass(call, signed_out(call, redirect_done("/login", "done.signed_out")));
}

Reply api::log_in(Call& call) {
  const auto [account, token] = actions::sign_in(call.context(), sign_in_request(call));
  if (!token) throw Refusal(Code::kBanned);
  call.reply_owner = account.id;
  return api::json_reply({{"token", token->reveal()}});
}

Reply api::log_out(Call& call) {
  sign_out(call);
  call.reply_owner.reset();
  return {.status = 204};
}

}  // namespace breakroom::web
