#include "fcgi/account/destination.h"
#include "fcgi/session.h"
#include "lib/people/companies/companies.h"

namespace breakroom::web {
namespace {

constexpr std::pair<const char*, const char*> kWaysIn[] = {
    {"TO_LOGIN", "/login"},
    {"TO_SIGNUP", "/signup"},
    {"TO_CONFIRM", "/signup/confirm"},
    {"TO_INVITE", "/invite"},
    {"TO_RECOVER", "/recover"},
    {"TO_ACCOUNT", "/account"},
    {"TO_OWN_CONFIRM", "/account/prove/confirm"}};

}  // namespace

std::string leading_to(const std::string& way_in, const std::string& path) {
  return path.empty() || path == "/" ? way_in : way_in + "?next=" + url_encoded(path);
}

std::string destination(const Call& call) {
  return local_path(call.form.text("next"), "");
}

void fill_destination(const View& view, const std::string& path) {
  view.set("DESTINATION", path).set("ONWARD", path.empty() ? "/boards" : path);
  for (const auto& [name, way_in] : kWaysIn) view.set(name, leading_to(way_in, path));
}

Reply redirect_onward(const Call& call, PhraseKey notice) {
  const std::string path = destination(call);
  return path.empty() ? redirect_done("/account", notice)
                      : with_fresh_cookie(call, redirect(path), notice);
}

Reply welcome_visitor(const Call& call) {
  Page page(call, "arrival.html", call.say("title.arrival"));
  page.put_refusal_at(page, "UNSAID");
  page.set("HERE", "").show("UPGRADED", presents_keyless_token(call));
  page.fill_site_text("welcome");
  for (const auto& [name, way_in] : kWaysIn) page.set(name, std::string("?via=") + way_in);
  return page.reply();
}

std::optional<Reply> follow_relative_link(const Call& call) {
  const std::string_view address = call.request.param("REQUEST_URI");
  for (const auto& [name, way_in] : kWaysIn) {
    if (call.request.param("QUERY_STRING") == std::string("via=") + way_in)
      return redirect(leading_to(way_in, local_path(address.substr(0, address.find('?')), "")));
  }
  return std::nullopt;
}

Reply show_entrance(const Call& call, const Page& page) {
  fill_destination(page, destination(call));
  page.show("ON_COMPANY_NETWORK", call.look_up(companies::is_company_network, call.ip_address()));
  return page.reply();
}

}  // namespace breakroom::web
