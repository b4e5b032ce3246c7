// Asking before a loss that shows only while an action runs, such as a thread that it would prune.
// The question is thrown, so the action is rolled back, and can be called again with the answer.
// If the losses are others by then, it asks anew.
#pragma once

#include <optional>

#include "lib/base/refusal/refusal.h"

namespace breakroom::actions {

// Something that no later act takes back.
struct Loss {
  std::string phrase;  // Its key in the table [ask].
  PhraseArgs args;
};

struct NeedsConsent : std::exception {
  NeedsConsent(std::vector<Loss> all, std::string name)
      : losses(std::move(all)), id(std::move(name)) {}

  std::vector<Loss> losses;
  std::string id;
};

// The id of the question that was answered with yes, or "" before any. A command or a program has
// none, and is not asked.
using Consent = std::optional<std::string>;

// An action calls it once, before its commit, so that one question names all its losses.
void require_consent(const Consent& consent, std::vector<Loss> losses);

}  // namespace breakroom::actions
