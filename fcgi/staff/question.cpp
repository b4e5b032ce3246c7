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
  return page.reply();
}

}  // namespace breakroom::web
