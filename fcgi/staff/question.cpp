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
    if (name != "ask" && name != "once" && name != "agreed")
      page.add("FIELDS").set("NAME", name).set("VALUE", value);
  }
  if (!question.id.empty()) page.add("FIELDS").set("NAME", "agreed").set("VALUE", question.id);
  return page.reply();
}

actions::Consent consent_in(const Form& form) {
  const std::string agreed = form.text("agreed");
  return form.flag("ask") || !agreed.empty() ? actions::Consent(agreed) : std::nullopt;
}

Reply ask_for_consent(Visit& visit, const Staff& staff, const actions::NeedsConsent& question) {
  std::string text;
  for (const auto& [phrase, args] : question.losses)
    text += (text.empty() ? "" : " ") + visit.phrases().look_up("ask." + phrase, args);
  return ask_first(
      visit, staff,
      {text, "mod.go_ahead", local_path(visit.form.text("back"), "/mod"), question.id});
}

}  // namespace breakroom::web
