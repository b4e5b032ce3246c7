// The one way to ask before something that cannot be undone. The question is thrown, so the action
// is rolled back, and runs again with the answer. If its losses are others by then, it asks anew.
#pragma once

#include "lib/app/sentences.h"
#include "lib/prose/form_fields.h"

namespace breakroom {

struct Question {
  Sentences losses;
  PhraseKey button = PhraseKey("mod.go_ahead");
  std::string quote;  // A text that would be erased.
  std::string back;   // Where "Cancel" leads, if not to the form's own page.

  std::string id() const;
};

struct NeedsConsent : std::exception {
  explicit NeedsConsent(Question asked) : question(std::move(asked)) {}

  Question question;
};

class Consent {
 public:
  // A command or a program is not asked.
  Consent() = default;
  // Our own forms have the field `ask`, and a question's button has `agreed` with the question's
  // id.
  explicit Consent(const Fields& form)
      : asks_(form.flag("ask") || form.flag("agreed")), agreed_(form.text("agreed")) {}

  // For a question that guards its sender's anonymity, which a program must put to them too.
  static Consent of_anyone(const Fields& form) {
    Consent consent(form);
    consent.asks_ = true;
    return consent;
  }

  // True if a page of ours sent the form, and not a command or a program.
  bool asks() const { return asks_; }

  // Throws NeedsConsent if there are losses that the sender has yet to accept.
  void require(const Question& question) const;

 private:
  bool asks_ = false;
  std::string agreed_;
};

}  // namespace breakroom
