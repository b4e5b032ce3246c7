#include "lib/accounts/companies.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/accounts/domain_list.h"
#include "lib/moderation/log.h"
#include "lib/site/fields.h"

namespace breakroom::web {
namespace {

constexpr int kShown = 200;

// Returns what the log says of it.
std::string change(Visit& visit, db::Tx& tx, const std::string& act) {
  const Form& form = visit.form;
  if (act == "change_company") {
    const int id = form.number("id", 1, std::numeric_limits<int>::max());
    accounts::rename_company(tx, id, form.text("name"));
    accounts::set_networks(tx, id, form.text("networks"));
    return checked_line(form.text("name"), "company", accounts::kMaxCompanyName, Need::kRequired);
  }
  const Domain domain = Domain::parse(form.text("domain"));
  if (act == "add_domain") {
    accounts::add_domain(tx, domain, form.text("company"));
  } else if (act == "remove_domain") {
    accounts::remove_domain(visit.site(), tx, domain);
  } else if (act == "dismiss_domain") {
    accounts::dismiss_domain_request(tx, domain);
  } else {
    throw Refusal(Refusal::Kind::kMalformed, "bad_request");
  }
  return domain.ascii();
}

}  // namespace

Reply show_companies(Visit& visit) {
  StaffPage page(visit, "companies");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto companies = accounts::list_companies(tx, visit.form.text("search"), kShown);
  for (const accounts::Company& company : companies) {
    const bool is_returned = visit.refusal && visit.form.id("id") == company.id;
    const View view = page.add("COMPANIES");
    view.set("ID", company.id)
        .set("NAME", is_returned ? visit.form.text("name") : company.name)
        .show("RETURNED", is_returned);
    view.set("NETWORKS", is_returned ? visit.form.text("networks") : company.networks);
    for (const accounts::ListedDomain& domain : company.domains) {
      view.add("DOMAINS")
          .set("DOMAIN", domain.name)
          .set("SENT", domain.codes_sent)
          .set("CONFIRMED", domain.codes_confirmed);
    }
  }
  const auto requests = accounts::list_domain_requests(tx);
  for (const accounts::DomainRequest& request : requests)
    page.add("REQUESTS").set("DOMAIN", request.name).set("COUNT", request.requests);
  page.show("HAS_REQUESTS", !requests.empty()).show("HAS_MORE", companies.size() == kShown);
  return page.reply();
}

Reply change_companies(Visit& visit) {
  const std::string act = visit.form.text("act");
  visit.write(
      [&](db::Tx& tx) { moderation::record(tx, visit.staff(), act, {}, change(visit, tx, act)); });
  return redirect_done("/admin/companies", "saved");
}

Reply import_domains(Visit& visit) {
  const auto lines = accounts::parse_domain_list(visit.attachment);
  int added = 0;
  visit.write([&](db::Tx& tx) {
    added = accounts::import_domains(tx, lines, visit.form.text("company"));
    moderation::record(tx, visit.staff(), "import_domains", {}, std::to_string(added));
  });
  Page page(visit, "message.html", visit.say("title.companies"));
  page.offer("NOTICE", visit.say("companies.imported",
                                 {{"added", added}, {"known", std::ssize(lines) - added}}));
  page.offer("RETURN", "/admin/companies");
  return page.reply();
}

}  // namespace breakroom::web
