#include "lib/app/consent.h"

#include "lib/store/crypto/digest.h"

namespace breakroom::actions {

void require_consent(const Consent& consent, std::vector<Loss> losses) {
  if (!consent || losses.empty()) return;
  std::string words;
  for (const auto& [phrase, args] : losses) {
    words += phrase + "\n";
    for (const auto& [name, value] : args) {
      const auto* text = std::get_if<std::string>(&value);
      words += (text != nullptr ? *text : std::to_string(std::get<std::int64_t>(value))) + "\n";
    }
  }
  const std::string id = crypto::sha256(words).substr(0, 16);
  if (*consent != id) throw NeedsConsent(std::move(losses), id);
}

}  // namespace breakroom::actions
