#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/qr_code.h"
#include "lib/app/account/security.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

// The app shows the issuer to whoever holds the phone, so office mode gives its neutral name.
std::string address_for_app(const Call& call, const Secret& key) {
  std::string name =
      call.preferences.is_office ? call.say("nav.office_title") : call.config.site.name;
  std::ranges::replace(name, ':', ' ');
  const std::string issuer = url_encoded(text::truncate(name, 60), "/");
  return issuer + ":account?secret=" + key.reveal() + "&issuer=" + issuer;
}

}  // namespace

Reply show_totp_form(Call& call, const Member& member) {
  Page page(call, "account/totp.html", call.say("title.totp"));
  if (const auto key = actions::begin_totp(call.context(), member)) {
    const std::string address = address_for_app(call, *key);
    page.set_if_any("KEY", key->reveal()).set("APP_ADDRESS", address);
    fill_qr_code(page, "otpauth://totp/" + address);
  } else {
    page.show("IS_ON");
  }
  return page.reply();
}

Reply switch_totp(Call& call, const Member& member) {
  const Secret password = call.form.secret("password");
  const Secret code = call.form.secret("totp");
  if (call.form.flag("off")) {
    return with_new_token(call, redirect_done("/account", "done.totp_off"),
                          actions::turn_totp_off(call.context(), member, password, code));
  }
  return with_new_token(call, redirect_done("/account", "done.totp_on"),
                        actions::turn_totp_on(call.context(), member, password, code));
}

}  // namespace breakroom::web
