#include "lib/actions/companies.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/companies/requests.h"

namespace breakroom::web {
namespace {

constexpr int kShown = 200;

BREAKROOM_NAMED_ENUM(CompanyAct, kAddDomain, kMoveDomain, kRemoveDomain, kDismissDomain, kChangeCompany)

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
  if (form.text("act") == "move_domain") page.put_refusal_at(page, "MOVE_REFUSED");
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
    case CompanyAct::kMoveDomain:
      actions::move_domain(context, admin, Domain::parse(form.text("moved")), form.text("to"));
      return redirect_done("/admin/companies", "done.domain_moved");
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

}  // namespace breakroom::web
