// Importing a list of domains. Our form first shows what that would do.

#include <set>

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "fcgi/step.h"
#include "lib/app/admin/import.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

// The preview's form carries the file, in fields that are each within a field's limit.
std::vector<Form::Entry> fields_of_file(const std::string& bytes) {
  const std::string encoded = crypto::to_base64(bytes);
  constexpr std::size_t kPart = kMaxFormBytes / 2;
  std::vector<Form::Entry> fields;
  for (std::size_t at = 0; at < encoded.size(); at += kPart)
    fields.emplace_back("list" + std::to_string(at / kPart), encoded.substr(at, kPart));
  return fields;
}

std::string carried_file(const Form& form) {
  std::string encoded;
  for (int number = 0; !form.text("list" + std::to_string(number)).empty(); ++number)
    encoded += form.text("list" + std::to_string(number));
  std::string bytes = crypto::from_base64(encoded);
  if (bytes.empty() && !encoded.empty()) throw Refusal(Code::kBadRequest);
  return bytes;
}

// What is in doubt is left unchosen.
void fill_columns(const Page& page, const companies::DomainList& list) {
  std::optional<std::size_t> domain;
  std::optional<std::size_t> company;
  try {
    domain = list.domain_column();
    company = list.company_column();
    page.show("NO_COMPANY_COLUMN", !company);
  } catch (const Refusal&) {  // The plan is refused in the same words.
  }
  for (std::size_t column = 0; column < list.width(); ++column) {
    page.add("COLUMNS")
        .set("NUMBER", std::to_string(column + 1))
        .set("COLUMN", list.describe(column))
        .show("HAS_DOMAINS", column == domain)
        .show("HAS_COMPANIES", column == company);
  }
}

void fill_plan(const Call& call, Page& page, const companies::ImportPlan& plan) {
  std::set<std::string> names;
  std::vector<const companies::ImportStep*> steps;
  for (const auto* kind : {&plan.moved, &plan.added}) {
    for (const companies::ImportStep& step : *kind) {
      names.insert(text::fold(step.company));
      steps.push_back(&step);
    }
  }
  const auto listed = cut_page(steps, wanted_page(call));
  for (const companies::ImportStep* step : listed.rows) {
    page.add("STEPS")
        .set("DOMAIN", step->domain.display())
        .set("COMPANY", step->company)
        .set_if_any("MOVES_FROM", step->moves_from);
  }
  // A preview that is the reply to a POST has no address for its other pages.
  const std::string handle = list_argument(call, "step");
  if (!handle.empty())
    fill_paging(page, "/admin/import?step=" + url_encoded(handle), listed.paging);
  page.set_if_any("SUMMARY", call.say("import.summary", {{"added", std::ssize(plan.added)},
                                                         {"moved", std::ssize(plan.moved)},
                                                         {"known", plan.unchanged},
                                                         {"companies", std::ssize(names)}}))
      .set_if_any("DIGEST", steps.empty() ? "" : plan.digest())
      .show("HAS_MOVES", !plan.moved.empty())
      .show("HAS_MORE", handle.empty() && listed.paging.pages > 1);
}

Reply show_import(Call& call, const Staff& admin, const std::string& bytes,
                  const companies::DomainList& list) {
  std::optional<companies::ImportPlan> plan;
  try {
    plan = call.look_up(companies::plan_import, list.lines(), call.form.text("company"));
  } catch (const Refusal& refusal) {
    call.refusal = refusal;
  }
  StaffPage page(call, admin, "staff/import.html", "title.import");
  for (const auto& [name, value] : fields_of_file(bytes))
    page.add("FIELDS").set("NAME", name).set("VALUE", value);
  fill_columns(page, list);
  if (list.header_line() > 0)
    page.set_if_any("HEADER", call.say("import.header", {{"line", list.header_line()}}));
  if (plan) fill_plan(call, page, *plan);
  return page.reply(call.refusal ? 400 : 200);
}

companies::DomainList list_in(const std::string& bytes, const Form& form) {
  return {bytes,
          {form.text("domain_column"), form.text("company_column"),
           !text::is_blank(form.text("company"))}};
}

}  // namespace

Reply preview_import(Call& call, const Staff& admin) {
  require_step(call);
  const std::string bytes = carried_file(call.form);
  return show_import(call, admin, bytes, list_in(bytes, call.form));
}

Reply import_domains(Call& call, const Staff& admin) {
  const Form& form = call.form;
  const std::string bytes = form.had_files() ? call.attachment : carried_file(form);
  const bool is_previewed = form.flag("preview");
  if (is_previewed && form.text("act") != "import") {
    auto fields = form.fields({"company", "domain_column", "company_column"});
    std::ranges::move(fields_of_file(bytes), std::back_inserter(fields));
    return show_step(call, "/admin/import", std::move(fields));
  }
  const std::string company = form.text("company");
  const companies::DomainList list = list_in(bytes, form);
  companies::ImportPlan done;
  try {
    done =
        actions::import_domains(call.context(), admin,
                                {list.lines(), company, is_previewed,
                                 is_previewed ? std::optional(form.text("plan")) : std::nullopt});
  } catch (const Refusal& refusal) {
    if (!is_previewed) throw;
    call.refusal = refusal;
    return show_import(call, admin, bytes, list);
  }
  acts::Outcome outcome;
  outcome.said.add("companies.imported", {{"added", std::ssize(done.added)},
                                          {"moved", std::ssize(done.moved)},
                                          {"known", done.unchanged}});
  if (is_previewed && wants_receipt(call)) return redirect_with_receipt(call, admin, outcome);
  Page page(call, "message.html", call.say("title.companies"));
  page.set_if_any("NOTICE", outcome.said.say(call.phrases()))
      .set_if_any("RETURN", "/admin/companies");
  return page.reply();
}

}  // namespace breakroom::web
