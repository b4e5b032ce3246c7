
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/reading/settings.h"
#include "lib/people/companies/requests.h"

namespace breakroom::web {
namespace {

// Returns the page's number.
int fill_companies(const Call& call, Page& page) {
  const Form& form = call.form;
  const std::string search = list_argument(call, "search");
  const auto listed = call.query(reading::read_company_forms, search, wanted_page(call, "id"));
  for (const reading::CompanyForm& company : listed.rows) {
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
  page.show("LISTS_COMPANIES").set("SEARCH", search);
  fill_paging(page, "/admin/companies" + (search.empty() ? "" : "?search=" + url_encoded(search)),
              listed.paging);
  return listed.paging.number;
}

Paging fill_requests(const Call& call, const Page& page, int number) {
  const auto requests = call.query(companies::list_requests, number);
  for (const companies::DomainRequest& request : requests.rows)
    page.add("REQUESTS").set("DOMAIN", request.name).set("COUNT", request.requests);
  page.show("HAS_REQUESTS", !requests.rows.empty());
  return requests.paging;
}

}  // namespace

Reply show_companies(Call& call, const Staff& admin) {
  const Form& form = call.form;
  StaffPage page(call, admin, "staff/companies.html", "title.companies");
  if (list_argument(call, "list") == "requests") {
    page.show("ONLY_REQUESTS");
    fill_paging(page, "/admin/companies?list=requests",
                fill_requests(call, page, wanted_page(call)));
  } else if (fill_companies(call, page) == 1) {
    if (const Paging requests = fill_requests(call, page, 1); requests.pages > 1)
      page.set_if_any("ALL_REQUESTS",
                      call.say("companies.all_requests", {{"count", requests.total}}));
  }
  if (call.request.path() == "/admin/import") {
    page.put_refusal_at(page, "IMPORT_REFUSED");
    page.set("IMPORT_COMPANY", form.text("company")).set("typed_company", "");
  }
  if (form.text("act") == "move_domain") page.put_refusal_at(page, "MOVE_REFUSED");
  return page.reply();
}

}  // namespace breakroom::web
