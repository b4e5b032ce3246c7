#include "fcgi/account/shown_once.h"

#include "fcgi/account/destination.h"
#include "fcgi/account/offers.h"
#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/session.h"
#include "fcgi/step.h"
#include "fcgi/view/qr_code.h"
#include "fcgi/view/refusals.h"

namespace breakroom::web {
namespace {

Reply credentials_page(const Call& call, PhraseKey title,
                       std::initializer_list<const char*> sections) {
  const Page page(call, "account/welcome.html", call.say(title));
  page.set_if_any("LOGIN", call.form.text("login")).set("RECOVERY_CODE", call.form.text("code"));
  page.show("KEEPS_LOGIN", call.form.text("login").empty())
      .set_if_any("OFFER", call.form.text("offer"));
  fill_destination(page, destination(call));
  for (const char* section : sections) page.show(section);
  return page.reply();
}

Reply code_page(const Call& call, PhraseKey title, std::string_view section, const char* back) {
  const Page page(call, "account/code.html", call.say(title));
  page.show(section)
      .set("CODE", call.form.text("code"))
      .set("RETURN", local_path(call.form.text("back"), back));
  return page.reply();
}

Reply invites_page(const Call& call, const char* back) {
  // The step has replaced the form, so this choice is read from the address itself.
  const bool is_sheet = call.request.param("QUERY_STRING").ends_with("&qr=1");
  if (is_sheet) require_pool(call, Pool::kSlow);
  const Page page(
      call, is_sheet ? TemplateName("account/qr_sheet.html") : TemplateName("account/codes.html"),
      call.say("title.invites"));
  const std::vector<std::string> codes = call.form.all("code");
  std::string links;
  for (const std::string& code : codes) {
    const std::string link = call.config.site.url + "/invite?code=" + code;
    const View row = page.add("CODES").set("CODE", code).set("LINK", link);
    if (is_sheet) fill_qr_code(row, link);
    links += link + "\n";
  }
  page.show("FOR_COMPANY", call.form.flag("opens_company"))
      .show(codes.size() > 1 ? "IS_BATCH" : "IS_SINGLE")
      .set("RETURN", local_path(call.form.text("back"), back))
      .set("LINKS", links);
  if (call.request.method() == "GET") {
    const std::string_view address = call.request.param("REQUEST_URI");
    page.set_if_any("STEP", address.substr(0, address.find('&')));
  }
  return page.reply();
}

// A recovery signs nobody in, and the form that makes an account is sent before its sign-in.
bool has_sign_in_ended(const Call& call, Shown kind) {
  if (kind == Shown::kRecovery || kind == Shown::kRecoveryWithoutCompany) return false;
  if (call.request.method() != "GET") return false;
  const auto reader = find_viewer(call).reader;
  return !reader || reader->account.str() != call.form.text("owner");
}

}  // namespace

Reply show_once(Call& call, AccountId owner, const Secrets& secrets) {
  std::vector<Form::Entry> fields{{"kind", name_of(secrets.kind)},
                                  {"owner", owner.str()},
                                  {"login", secrets.login.value_or(Secret()).reveal()},
                                  {"offer", secrets.password.value_or(Secret()).reveal()},
                                  {"opens_company", secrets.opens_company ? "1" : ""},
                                  {"next", destination(call)},
                                  {"back", local_path(call.form.text("back"), "")}};
  for (const Secret& code : secrets.codes) fields.emplace_back("code", code.reveal());
  call.reply_owner = reply_owner_for(call, owner);
  return redirect_to_step(call, "/_shown", std::move(fields));
}

Reply show_new_account(Call& call, const actions::NewAccount& account) {
  const accounts::Credentials& made = account.credentials;
  const Secrets secrets{.kind = Shown::kNewAccount,
                        .codes = {made.recovery_code},
                        .login = made.login,
                        .password = accepted_password(call)};
  bind_reply_to(call, account.token);
  return signed_in(call, show_once(call, made.account, secrets), account.token);
}

Reply show_secrets(Call& call) {
  // After a late change of view, this leaves the browser on the page that still has them.
  if (!call.is_step && call.follows_form() &&
      referring_page(call) == call.request.param("REQUEST_URI")) {
    return {.status = 204};
  }
  require_step(call);
  const Shown kind = enum_named<Shown>(call.form.text("kind")).value();
  if (has_sign_in_ended(call, kind)) throw Refusal(Code::kStepGone);
  switch (kind) {
    case Shown::kNewAccount:
      return credentials_page(call, "title.welcome", {"SIGNED_IN"});
    case Shown::kRecovery:
      return credentials_page(call, "title.recovery_code", {"RECOVERED"});
    case Shown::kRecoveryWithoutCompany:
      return credentials_page(call, "title.recovery_code", {"RECOVERED", "LOST_COMPANY"});
    case Shown::kRecoveryCode:
      return credentials_page(call, "title.recovery_code", {"SIGNED_IN"});
    case Shown::kOwnInvite:
      return invites_page(call, "/account");
    case Shown::kInvites:
      return invites_page(call, "/admin/invites");
    case Shown::kWorkFeed:
      return code_page(call, "title.work_feed", "WORK_FEED", "/mod/feed");
    case Shown::kSeat:
      break;
  }
  return code_page(call, "title.seats", "SEAT", "/admin/seats");
}

}  // namespace breakroom::web
