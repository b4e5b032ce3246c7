#include <qrencode.h>

#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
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

// Draws the code as an SVG path with a square for each dark module, inside a margin of four.
void fill_qr_code(const View& view, const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  if (!code) throw std::bad_alloc();
  std::string path;
  for (int index = 0; index < code->width * code->width; ++index) {
    if ((code->data[index] & 1) == 0) continue;
    path.append("M").append(std::to_string(4 + index % code->width)).append(" ");
    path.append(std::to_string(4 + index / code->width)).append("h1v1h-1z");
  }
  view.set("QR_SIDE", code->width + 8).set("QR_PATH", path);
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
