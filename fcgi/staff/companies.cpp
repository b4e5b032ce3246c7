
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/reading/settings.h"
#include "lib/people/companies/requests.h"

namespace breakroom::web {
namespace {

constexpr int kShown = 200;

}  // namespace

Reply show_companies(Call& call, const Staff& admin) {
  const Form& form = call.form;
  StaffPage page(call, admin, "staff/companies.html", "title.companies");
  const auto listed = call.query(reading::read_company_forms, form.text("search"), kShown);
  for (const reading::CompanyForm& company : listed) {
    const bool is_returned = call.refusal && form.text("id") == company.id.str();
    const View view = page.add("COMPANIES");
    view.set("ID", company.id)
        .set("NAME", is_returned ? form.text("name") : company.name)
        .set("NETWORKS", is_returned ? form.text("networks") : company.networks)
        .show("RETURNED", is_returned);
    fill_seen(call, view, company.seen, is_returned);
    if (is_returned) page.put_refusal_at(view, "REFUSED");
    for (const companies::ListedDomain& domain : company.domains) {
      view.add("DOMAINS")
          .set("DOMAIN", domain.name)
          .set("SENT", domain.codes_sent)
          .set("BOUNCED", domain.codes_refused)
          .set("CONFIRMED", domain.codes_confirmed);
    }
  }
  if (call.request.path() == "/admin/import") {
    page.put_refusal_at(page, "IMPORT_REFUSED");
    page.set("IMPORT_COMPANY", form.text("company")).set("typed_company", "");
  }
  if (form.text("act") == "move_domain") page.put_refusal_at(page, "MOVE_REFUSED");
  const auto requests = call.look_up(companies::list_requests);
  for (const companies::DomainRequest& request : requests)
    page.add("REQUESTS").set("DOMAIN", request.name).set("COUNT", request.requests);
  page.show("HAS_REQUESTS", !requests.empty()).show("HAS_MORE", listed.size() == kShown);
  return page.reply();
}

}  // namespace breakroom::web
