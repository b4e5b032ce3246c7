#include "lib/app/consent.h"

#include "lib/store/crypto/digest.h"

namespace breakroom {

std::string Question::id() const {
  return crypto::sha256(losses.str() + quote).substr(0, 16);
}

void Consent::require(const Question& question) const {
  if (asks_ && !question.losses.empty() && agreed_ != question.id()) throw NeedsConsent(question);
}

}  // namespace breakroom
