#include "fcgi/staff/question.h"

#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

bool wants_question(const Visit& visit) {
  return visit.form.flag("ask");
}

Reply ask_first(Visit& visit, const Staff& staff, const Question& question) {
  visit.keeps_answer = false;
  const StaffPage page(visit, staff, "question.html", "title.question");
  page.set("QUESTION", question.text)
      .set("BUTTON", visit.say(question.button))
      .set("ACTION", visit.request.path())
      .set("BACK", question.back)
      .set("HERE", question.back);
  for (const auto& [name, value] : visit.form.fields()) {
    if (name != "ask" && name != "once") page.add("FIELDS").set("NAME", name).set("VALUE", value);
  }
  page.add("FIELDS").set("NAME", "agreed").set("VALUE", question.id);
  return page.reply();
}

actions::Consent consent_in(const Form& form) {
  const std::vector<std::string> agreed = form.all("agreed");
  return form.flag("ask") || !agreed.empty() ? actions::Consent(agreed) : std::nullopt;
}

Reply ask_for_consent(Visit& visit, const Staff& staff, const actions::NeedsConsent& loss) {
  return ask_first(visit, staff,
                   {visit.phrases().say(loss), "mod.go_ahead",
                    local_path(visit.form.text("back"), "/mod"), loss.id});
}

}  // namespace breakroom::web
