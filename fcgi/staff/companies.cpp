#include "lib/actions/companies.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/companies/requests.h"

namespace breakroom::web {
namespace {

constexpr int kShown = 200;

BREAKROOM_NAMED_ENUM(CompanyAct, kAddDomain, kRemoveDomain, kDismissDomain, kChangeCompany)

}  // namespace

Reply show_companies(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  StaffPage page(visit, admin, "companies.html", "title.companies");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto listed = companies::list(tx, form.text("search"), kShown);
  for (const companies::Company& company : listed) {
    const bool is_returned = visit.refusal && form.text("id") == company.id.str();
    const View view = page.add("COMPANIES");
    view.set("ID", company.id)
        .set("NAME", is_returned ? form.text("name") : company.name)
        .set("NETWORKS", is_returned ? form.text("networks") : company.networks)
        .show("RETURNED", is_returned);
    if (is_returned) page.put_refusal_at(view, "REFUSED");
    for (const companies::ListedDomain& domain : company.domains) {
      view.add("DOMAINS")
          .set("DOMAIN", domain.name)
          .set("SENT", domain.codes_sent)
          .set("CONFIRMED", domain.codes_confirmed);
    }
  }
  if (visit.request.path() == "/admin/import") {
    page.put_refusal_at(page, "IMPORT_REFUSED");
    page.set("IMPORT_COMPANY", form.text("company")).set("typed_company", "");
  }
  const auto requests = companies::list_requests(tx);
  for (const companies::DomainRequest& request : requests)
    page.add("REQUESTS").set("DOMAIN", request.name).set("COUNT", request.requests);
  page.show("HAS_REQUESTS", !requests.empty()).show("HAS_MORE", listed.size() == kShown);
  return page.reply();
}

Reply change_companies(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  const Context context = visit.context();
  const auto domain = [&] { return Domain::parse(form.text("domain")); };
  switch (form.act<CompanyAct>()) {
    case CompanyAct::kAddDomain:
      actions::add_domain(context, admin, domain(), form.text("company"));
      break;
    case CompanyAct::kRemoveDomain:
      actions::remove_domain(context, admin, domain());
      break;
    case CompanyAct::kDismissDomain:
      actions::dismiss_domain_request(context, admin, domain());
      break;
    case CompanyAct::kChangeCompany:
      actions::change_company(context, admin, form.id<CompanyId>(), form.text("name"),
                              form.text("networks"));
  }
  return redirect_done("/admin/companies", "done.saved");
}

Reply import_domains(Visit& visit, const Staff& admin) {
  const auto lines = companies::parse_domain_list(visit.attachment);
  const int added =
      actions::import_domains(visit.context(), admin, lines, visit.form.text("company"));
  Page page(visit, "message.html", visit.say("title.companies"));
  page.set_if_any("NOTICE", visit.say("companies.imported",
                                      {{"added", added}, {"known", std::ssize(lines) - added}}))
      .set_if_any("RETURN", "/admin/companies");
  return page.reply();
}

}  // namespace breakroom::web
