// Asks before an act that cannot be undone.
#pragma once

#include "fcgi/call.h"
#include "lib/app/consent.h"

namespace breakroom::web {

// True for a form that has [[>ask]]. A program's request has not, and is carried out at once.
bool wants_question(const Call& call);

struct Question {
  std::string text;   // What will happen, and to what.
  PhraseKey button;   // Names the act.
  std::string back;   // Where "Cancel" leads.
  std::string id;     // Of an action's own question.
  std::string quote;  // A text that the act would erase.
};

// Leads to a step whose button sends the same form again, without its mark.
Reply ask_first(Call& call, const Question& question);

// For a loss that only the action finds: see lib/app/consent.h. A handler passes the first to
// its action, and serve.cpp calls the second. An act asks in this way or in the one above, not
// both.
actions::Consent consent_in(const Form& form);
Reply ask_for_consent(Call& call, const actions::NeedsConsent& question);

}  // namespace breakroom::web
