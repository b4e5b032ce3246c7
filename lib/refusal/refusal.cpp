#include "lib/refusal/refusal.h"

namespace breakroom {

Refusal::Refusal(Kind kind, const std::string& code, PhraseArgs args)
    : std::runtime_error(code), kind_(kind), args_(std::move(args)) {}

Refusal not_found() {
  return {Refusal::Kind::kNotFound, "not_found"};
}

}  // namespace breakroom
