#include "fcgi/account/shown_once.h"

#include <nlohmann/json.hpp>

#include "fcgi/account/destination.h"
#include "fcgi/session.h"
#include "fcgi/view/header.h"
#include "lib/actions/once.h"

namespace breakroom::web {
namespace {

using Json = nlohmann::ordered_json;

// `secrets` is as it is kept.
Reply render(const Visit& visit, const Preferences& preferences, const Json& secrets,
             const Secret& handle) {
  const auto page_of = [&](const char* file, PhraseKey title) {
    return Page(visit.config, visit.worker.templates, preferences, file,
                preferences.language.phrases.say(title));
  };
  const auto credentials = [&](PhraseKey title, std::initializer_list<const char*> sections) {
    const Page page = page_of("account/welcome.html", title);
    page.set_if_any("SHOWN", handle.reveal())
        .set_if_any("LOGIN", secrets.at("login").get<std::string>())
        .set("RECOVERY_CODE", secrets.at("codes").at(0).get<std::string>());
    fill_destination(page, secrets.value("next", ""));
    for (const char* section : sections) page.show(section);
    return page.reply();
  };
  const auto codes = [&](PhraseKey title, const char* section, const char* back) {
    const Page page = page_of("account/codes.html", title);
    page.set_if_any("SHOWN", handle.reveal()).show(section).set("RETURN", back);
    page.show("FOR_COMPANY", secrets.value("opens_company", false));
    fill_role(page, visit.role);
    for (const std::string& code : secrets.at("codes").get<std::vector<std::string>>()) {
      const View row = page.add("CODES");
      row.set("CODE", code);
      if (section == std::string_view("INVITES"))
        row.set_if_any("LINK", visit.config.site.url + "/invite?code=" + code);
    }
    return page.reply();
  };
  switch (enum_named<Shown>(secrets.at("kind").get<std::string>()).value()) {
    case Shown::kNewAccount:
      return credentials("title.welcome", {"SIGNED_IN", "MEMBER"});
    case Shown::kRecovery:
      return credentials("title.recovery_code", {"RECOVERED"});
    case Shown::kRecoveryWithoutCompany:
      return credentials("title.recovery_code", {"RECOVERED", "LOST_COMPANY"});
    case Shown::kRecoveryCode:
      return credentials("title.recovery_code", {"SIGNED_IN", "MEMBER"});
    case Shown::kOwnInvite:
      return codes("title.invites", "INVITES", "/account");
    case Shown::kInvites:
      return codes("title.invites", "INVITES", "/admin/invites");
    case Shown::kWorkFeed:
      return codes("title.work_feed", "WORK_FEED", "/mod/feed");
    case Shown::kSeat:
      break;
  }
  return codes("title.seats", "SEAT", "/admin/seats");
}

}  // namespace

Reply show_once(Visit& visit, AccountId owner, const Secrets& secrets) {
  Json kept{{"kind", name_of(secrets.kind)}, {"login", secrets.login.value_or(Secret()).reveal()}};
  kept["opens_company"] = secrets.opens_company;
  kept["next"] = destination(visit);
  for (const Secret& code : secrets.codes) kept["codes"].push_back(code.reveal());
  visit.answer_owner = owner;
  return render(visit, visit.preferences, kept,
                actions::keep_shown(visit.context(), {kept.dump(), owner}));
}

Reply show_new_account(Visit& visit, const actions::NewAccount& account) {
  const accounts::Credentials& made = account.credentials;
  return signed_in(
      visit, show_once(visit, made.account, {Shown::kNewAccount, {made.recovery_code}, made.login}),
      account.token);
}

Reply show_again(const Visit& visit, const Preferences& preferences) {
  const Secret handle = visit.form.secret("shown");
  try {
    if (const auto kept = actions::recall_shown(visit.context(), handle))
      return render(visit, preferences, Json::parse(*kept), handle);
  } catch (const db::Unavailable&) {  // An error page would take the secret's place.
  }
  return {.status = 204};
}

}  // namespace breakroom::web
