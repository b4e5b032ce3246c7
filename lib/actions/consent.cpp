#include "lib/actions/consent.h"

#include <algorithm>

#include "lib/crypto/digest.h"

namespace breakroom::actions {

void require_consent(const Consent& consent, Code question, PhraseArgs args) {
  std::string words = name_of(question);
  for (const auto& [name, value] : args) {
    const auto* text = std::get_if<std::string>(&value);
    words += "\n" + (text != nullptr ? *text : std::to_string(std::get<std::int64_t>(value)));
  }
  const std::string id = crypto::sha256(words).substr(0, 16);
  if (consent && std::ranges::count(*consent, id) == 0)
    throw NeedsConsent(question, std::move(args), id);
}

}  // namespace breakroom::actions
