#include "lib/app/admin/companies.h"

#include "fcgi/handlers.h"
#include "fcgi/question.h"
#include "fcgi/staff/receipt.h"
#include "fcgi/staff/staff_page.h"
#include "lib/people/companies/requests.h"

namespace breakroom::web {
namespace {

constexpr int kShown = 200;
constexpr const char* kCompaniesPath = "/admin/companies";

BREAKROOM_NAMED_ENUM(CompanyAct, kAddDomain, kMoveDomain, kRemoveDomain, kDismissDomain,
                     kChangeCompany)

Receipt add_typed_domain(const Call& call, const Staff& admin) {
  const Domain domain = Domain::parse(call.form.text("domain"));
  const PhraseArgs values{{"domain", domain.display()}};
  if (!actions::add_domain(call.context(), admin, domain, call.form.text("company")))
    return {call.say("companies.listed_before", values)};
  return {call.say("companies.added", values),
          Undo{kCompaniesPath,
               {{"act", "remove_domain"}, {"domain", domain.ascii()}, {"ask", "1"}},
               "companies.remove"}};
}

Receipt change_typed_company(const Call& call, const Staff& admin) {
  const Form& form = call.form;
  const auto id = form.id<CompanyId>();
  Receipt receipt{call.say("companies.changed", {{"company", form.text("name")}})};
  {
    db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
    for (const auto& before : companies::list(tx, companies::stored_name(tx, id), std::nullopt)) {
      if (before.id != id) continue;
      receipt.undo = Undo{kCompaniesPath,
                          {{"act", "change_company"},
                           {"id", id.str()},
                           {"name", before.name},
                           {"networks", before.networks}}};
    }
  }
  actions::change_company(call.context(), admin, id, form.text("name"), form.text("networks"));
  return receipt;
}

Receipt move_typed_domain(const Call& call, const Staff& admin) {
  const Domain domain = Domain::parse(call.form.text("moved"));
  const std::string to = call.form.text("to");
  const auto before = actions::move_domain(call.context(), admin, domain, to);
  Receipt receipt{call.say("companies.moved", {{"domain", domain.display()}, {"company", to}})};
  if (before)
    receipt.undo =
        Undo{kCompaniesPath, {{"act", "move_domain"}, {"moved", domain.ascii()}, {"to", *before}}};
  return receipt;
}

}  // namespace

Reply show_companies(Call& call, const Staff& admin) {
  const Form& form = call.form;
  StaffPage page(call, admin, "companies.html", "title.companies");
  db::Tx tx(call.worker.db, db::Tx::Mode::kSnapshot);
  const auto listed = companies::list(tx, form.text("search"), kShown);
  for (const companies::Company& company : listed) {
    const bool is_returned = call.refusal && form.text("id") == company.id.str();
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
  if (call.request.path() == "/admin/import") {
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

Reply change_companies(Call& call, const Staff& admin) {
  const Form& form = call.form;
  const Context context = call.context();
  const auto domain = [&] { return Domain::parse(form.text("domain")); };
  const auto of_domain = [&](PhraseKey key) {
    return call.say(key, {{"domain", domain().display()}});
  };
  Receipt receipt;
  switch (form.act<CompanyAct>()) {
    case CompanyAct::kAddDomain:
      receipt = add_typed_domain(call, admin);
      break;
    case CompanyAct::kMoveDomain:
      receipt = move_typed_domain(call, admin);
      break;
    case CompanyAct::kRemoveDomain:
      if (wants_question(call))
        return ask_first(call,
                         {of_domain("companies.ask_remove"), "companies.remove", kCompaniesPath});
      actions::remove_domain(context, admin, domain());
      receipt.text = of_domain("companies.removed");
      break;
    case CompanyAct::kDismissDomain:
      if (wants_question(call))
        return ask_first(call,
                         {of_domain("companies.ask_dismiss"), "companies.dismiss", kCompaniesPath});
      actions::dismiss_domain_request(context, admin, domain());
      receipt.text = of_domain("companies.dismissed");
      break;
    case CompanyAct::kChangeCompany:
      receipt = change_typed_company(call, admin);
  }
  return redirect_with_receipt(call, admin, kCompaniesPath, receipt);
}

}  // namespace breakroom::web
