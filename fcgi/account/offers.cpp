#include "fcgi/account/offers.h"

#include "lib/people/accounts/new_password.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

std::optional<Secret> sent_password_offer(const Call& call) {
  const Secret offer = call.form.secret("offer");
  if (call.request.method() != "POST" || accounts::is_weak_password(offer)) return std::nullopt;
  return offer;
}

bool is_typed_into(std::string_view offer, std::string_view sent) {
  if (sent.size() <= offer.size()) return false;
  const auto kept = std::ranges::mismatch(offer, sent).in1 - offer.begin();
  return sent.ends_with(offer.substr(kept));
}

}  // namespace

void offer_password(const Call& call, const View& view, std::string_view field) {
  const auto earlier = sent_password_offer(call);
  const bool is_filled = !call.refusal || accepted_password(call, field);
  view.set("PASSWORD_FIELD", field)
      .set_if_any("OFFER", (earlier ? *earlier : accounts::generate_password()).reveal())
      .show(is_filled ? "OFFER_IS_FILLED" : "OFFER_IS_ASIDE");
}

Secret sent_new_password(const Call& call, std::string_view field) {
  const auto offer = sent_password_offer(call);
  if (offer && is_typed_into(offer->reveal(), text::trim(call.form.text(field))))
    throw Refusal(Code::kPasswordMixed);
  return call.form.secret(field);
}

std::optional<Secret> accepted_password(const Call& call, std::string_view field) {
  auto offer = sent_password_offer(call);
  return offer && offer->reveal() == call.form.text(field) ? offer : std::nullopt;
}

void offer_login(const Call& call, const View& view) {
  accounts::LoginOffer offer = sent_login_offer(call);
  if (call.request.method() != "POST" || !accounts::is_genuine(call.context(), offer))
    offer = accounts::offer_login(call.context());
  view.set("LOGIN", offer.login.reveal()).set("LOGIN_PROOF", offer.proof);
}

accounts::LoginOffer sent_login_offer(const Call& call) {
  return {call.form.secret("login"), call.form.text("login_proof")};
}

}  // namespace breakroom::web
