#include "fcgi/question.h"

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/acts.h"
#include "fcgi/step.h"
#include "fcgi/view/page.h"

namespace breakroom::web {
namespace {

// Among a question's fields, those that its button sends start with this.
constexpr std::string_view kResent = "resent.";

}  // namespace

Reply ask(Call& call, const Question& question) {
  if (call.request.is_api()) return api::question_reply(call.phrases(), question);
  std::vector<Form::Entry> fields{
      {"text", question.losses.say(call.phrases())},
      {"button", std::string(question.button.str())},
      {"action", std::string(call.request.path())},
      {"back", question.back.empty() ? page_after_form(call) : question.back},
      {"quote", question.quote}};
  const auto resend = [&](const std::string& name, const std::string& value) {
    fields.emplace_back(std::string(kResent) + name, value);
  };
  for (const auto& [name, value] : call.form.fields()) {
    if (name != "ask" && name != "once" && name != "agreed") resend(name, value);
  }
  resend("agreed", question.id());
  return show_step(call, "/_question", std::move(fields));
}

Reply show_question(Call& call) {
  require_step(call);
  const Form& form = call.form;
  const Page page(call, "question.html", call.say("title.question"));
  page.set("QUESTION", form.text("text"))
      .set("BUTTON", call.phrases().look_up(form.text("button")))
      .set("ACTION", form.text("action"))
      .set("BACK", form.text("back"))
      .set("HERE", form.text("back"))
      .set_if_any("QUOTE", form.text("quote"));
  for (const auto& [name, value] : form.fields()) {
    if (name.starts_with(kResent))
      page.add("FIELDS").set("NAME", name.substr(kResent.size())).set("VALUE", value);
  }
  return page.reply();
}

}  // namespace breakroom::web
