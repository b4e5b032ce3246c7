#include "fcgi/question.h"

#include "fcgi/handlers.h"
#include "fcgi/step.h"
#include "fcgi/view/page.h"

namespace breakroom::web {
namespace {

// Among a question's fields, those that its button sends start with this.
constexpr std::string_view kResent = "resent.";

}  // namespace

bool wants_question(const Call& call) {
  return call.form.flag("ask");
}

Reply ask_first(Call& call, const Question& question) {
  std::vector<Form::Entry> fields{{"text", question.text},
                                  {"button", std::string(question.button.str())},
                                  {"action", std::string(call.request.path())},
                                  {"back", question.back},
                                  {"quote", question.quote}};
  const auto resend = [&](const std::string& name, const std::string& value) {
    fields.emplace_back(std::string(kResent) + name, value);
  };
  for (const auto& [name, value] : call.form.fields()) {
    if (name != "ask" && name != "once" && name != "agreed") resend(name, value);
  }
  if (!question.id.empty()) resend("agreed", question.id);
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

actions::Consent consent_in(const Form& form) {
  const std::string agreed = form.text("agreed");
  return form.flag("ask") || !agreed.empty() ? actions::Consent(agreed) : std::nullopt;
}

Reply ask_for_consent(Call& call, const actions::NeedsConsent& question) {
  std::string text;
  for (const auto& [phrase, args] : question.losses)
    text += (text.empty() ? "" : " ") + call.phrases().look_up("ask." + phrase, args);
  return ask_first(call,
                   {text, "mod.go_ahead", local_path(call.form.text("back"), "/mod"), question.id});
}

}  // namespace breakroom::web
