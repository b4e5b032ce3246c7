// Asking before a loss that shows only while an action runs, such as a thread that it would prune.
// The question is a refusal, so the action is rolled back. Its argument `question` names the loss,
// and the form is sent again with that name. If the loss is another by then, it is asked anew.
#pragma once

#include <optional>

#include "lib/refusal/refusal.h"

namespace breakroom::actions {

// The questions that were answered with yes. A command or a program has none, and is not asked.
using Consent = std::optional<std::vector<std::string>>;

void require_consent(const Consent& consent, Code question, PhraseArgs args);

}  // namespace breakroom::actions
