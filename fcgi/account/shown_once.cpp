#include "fcgi/account/shown_once.h"

#include "fcgi/account/destination.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/step.h"
#include "fcgi/view/refusals.h"

namespace breakroom::web {
namespace {

Reply credentials_page(const Visit& visit, PhraseKey title,
                       std::initializer_list<const char*> sections) {
  const Page page(visit, "account/welcome.html", visit.say(title));
  page.set_if_any("LOGIN", visit.form.text("login")).set("RECOVERY_CODE", visit.form.text("code"));
  fill_destination(page, destination(visit));
  for (const char* section : sections) page.show(section);
  return page.reply();
}

Reply codes_page(const Visit& visit, PhraseKey title, std::string_view section, const char* back) {
  const Page page(visit, "account/codes.html", visit.say(title));
  page.show(section).set("RETURN", back).show("FOR_COMPANY", visit.form.flag("opens_company"));
  for (const std::string& code : visit.form.all("code")) {
    const View row = page.add("CODES").set("CODE", code);
    if (section == "INVITES")
      row.set_if_any("LINK", visit.config.site.url + "/invite?code=" + code);
  }
  return page.reply();
}

// A recovery signs nobody in, and the form that makes an account is sent before its sign-in.
bool has_sign_in_ended(const Visit& visit, Shown kind) {
  if (kind == Shown::kRecovery || kind == Shown::kRecoveryWithoutCompany) return false;
  if (visit.request.method() != "GET") return false;
  const auto reader = find_viewer(visit).reader;
  return !reader || reader->account.str() != visit.form.text("owner");
}

}  // namespace

Reply show_once(Visit& visit, AccountId owner, const Secrets& secrets) {
  std::vector<Form::Entry> fields{{"kind", name_of(secrets.kind)},
                                  {"owner", owner.str()},
                                  {"login", secrets.login.value_or(Secret()).reveal()},
                                  {"opens_company", secrets.opens_company ? "1" : ""},
                                  {"next", destination(visit)}};
  for (const Secret& code : secrets.codes) fields.emplace_back("code", code.reveal());
  visit.answer_owner = owner;
  return redirect_to_step(visit, "/_shown", std::move(fields));
}

Reply show_new_account(Visit& visit, const actions::NewAccount& account) {
  const accounts::Credentials& made = account.credentials;
  return signed_in(
      visit, show_once(visit, made.account, {Shown::kNewAccount, {made.recovery_code}, made.login}),
      account.token);
}

Reply show_secrets(Visit& visit) {
  // After a late change of view, this leaves the browser on the page that still has them.
  if (!visit.is_step && visit.follows_form() &&
      referring_page(visit) == visit.request.param("REQUEST_URI")) {
    return {.status = 204};
  }
  require_step(visit);
  const Shown kind = enum_named<Shown>(visit.form.text("kind")).value();
  if (has_sign_in_ended(visit, kind)) throw Refusal(Code::kStepGone);
  switch (kind) {
    case Shown::kNewAccount:
      return credentials_page(visit, "title.welcome", {"SIGNED_IN"});
    case Shown::kRecovery:
      return credentials_page(visit, "title.recovery_code", {"RECOVERED"});
    case Shown::kRecoveryWithoutCompany:
      return credentials_page(visit, "title.recovery_code", {"RECOVERED", "LOST_COMPANY"});
    case Shown::kRecoveryCode:
      return credentials_page(visit, "title.recovery_code", {"SIGNED_IN"});
    case Shown::kOwnInvite:
      return codes_page(visit, "title.invites", "INVITES", "/account");
    case Shown::kInvites:
      return codes_page(visit, "title.invites", "INVITES", "/admin/invites");
    case Shown::kWorkFeed:
      return codes_page(visit, "title.work_feed", "WORK_FEED", "/mod/feed");
    case Shown::kSeat:
      break;
  }
  return codes_page(visit, "title.seats", "SEAT", "/admin/seats");
}

}  // namespace breakroom::web
