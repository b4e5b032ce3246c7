// Asking before a loss that shows only while an action runs, such as a thread that it would prune.
// The question is a refusal, so the action is rolled back, and can be called again with the answer.
// If the loss is another by then, it asks anew.
#pragma once

#include <optional>

#include "lib/refusal/refusal.h"

namespace breakroom::actions {

struct NeedsConsent : Refusal {
  NeedsConsent(Code question, PhraseArgs values, std::string loss)
      : Refusal(question, std::move(values)), id(std::move(loss)) {}

  std::string id;
};

// The ids of the questions that were answered with yes. A command or a program has none, and is not
// asked.
using Consent = std::optional<std::vector<std::string>>;

void require_consent(const Consent& consent, Code question, PhraseArgs args);

}  // namespace breakroom::actions
