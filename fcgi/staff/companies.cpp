#include "lib/actions/companies.h"

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "lib/companies/requests.h"

namespace breakroom::web {
namespace {

constexpr int kShown = 200;
constexpr const char* kCompaniesPath = "/admin/companies";

BREAKROOM_NAMED_ENUM(CompanyAct, kAddDomain, kMoveDomain, kRemoveDomain, kDismissDomain,
                     kChangeCompany)

Receipt add_typed_domain(const Visit& visit, const Staff& admin) {
  const Domain domain = Domain::parse(visit.form.text("domain"));
  const PhraseArgs values{{"domain", domain.display()}};
  if (!actions::add_domain(visit.context(), admin, domain, visit.form.text("company")))
    return {visit.say("companies.listed_before", values)};
  return {visit.say("companies.added", values),
          Undo{kCompaniesPath,
               {{"act", "remove_domain"}, {"domain", domain.ascii()}, {"ask", "1"}},
               "companies.remove"}};
}

Receipt change_typed_company(const Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  const auto id = form.id<CompanyId>();
  Receipt receipt{visit.say("companies.changed", {{"company", form.text("name")}})};
  {
    db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
    for (const auto& before : companies::list(tx, companies::stored_name(tx, id), std::nullopt)) {
      if (before.id != id) continue;
      receipt.undo = Undo{kCompaniesPath,
                          {{"act", "change_company"},
                           {"id", id.str()},
                           {"name", before.name},
                           {"networks", before.networks}}};
    }
  }
  actions::change_company(visit.context(), admin, id, form.text("name"), form.text("networks"));
  return receipt;
}

Receipt move_typed_domain(const Visit& visit, const Staff& admin) {
  const Domain domain = Domain::parse(visit.form.text("moved"));
  const std::string to = visit.form.text("to");
  const auto before = actions::move_domain(visit.context(), admin, domain, to);
  Receipt receipt{visit.say("companies.moved", {{"domain", domain.display()}, {"company", to}})};
  if (before)
    receipt.undo =
        Undo{kCompaniesPath, {{"act", "move_domain"}, {"moved", domain.ascii()}, {"to", *before}}};
  return receipt;
}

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
          .set("BOUNCED", domain.codes_refused)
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
  const auto of_domain = [&](PhraseKey key) {
    return visit.say(key, {{"domain", domain().display()}});
  };
  Receipt receipt;
  switch (form.act<CompanyAct>()) {
    case CompanyAct::kAddDomain:
      receipt = add_typed_domain(visit, admin);
      break;
    case CompanyAct::kMoveDomain:
      receipt = move_typed_domain(visit, admin);
      break;
    case CompanyAct::kRemoveDomain:
      if (wants_question(visit))
        return ask_first(visit,
                         {of_domain("companies.ask_remove"), "companies.remove", kCompaniesPath});
      actions::remove_domain(context, admin, domain());
      receipt.text = of_domain("companies.removed");
      break;
    case CompanyAct::kDismissDomain:
      if (wants_question(visit))
        return ask_first(visit,
                         {of_domain("companies.ask_dismiss"), "companies.dismiss", kCompaniesPath});
      actions::dismiss_domain_request(context, admin, domain());
      receipt.text = of_domain("companies.dismissed");
      break;
    case CompanyAct::kChangeCompany:
      receipt = change_typed_company(visit, admin);
  }
  return redirect_with_receipt(visit, admin, kCompaniesPath, receipt);
}

}  // namespace breakroom::web
