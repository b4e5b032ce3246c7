#include "lib/base/refusal/refusal.h"

#include <array>

namespace breakroom {
namespace {

#define BREAKROOM_KIND(code, kind) Refusal::Kind::kind,
constexpr std::array kKinds{BREAKROOM_REFUSALS(BREAKROOM_KIND)};

}  // namespace

Refusal::Refusal(Code code, PhraseArgs args)
    : Refusal(kKinds.at(static_cast<std::size_t>(code)), code, std::move(args)) {}

Refusal::Refusal(Kind kind, Code code, PhraseArgs args)
    : std::runtime_error(name_of(code)), kind_(kind), code_(code), args_(std::move(args)) {}

Refusal::Refusal(std::vector<Refusal> causes, std::string consent) : Refusal(causes.at(0)) {
  causes_ = std::move(causes);
  consent_ = std::move(consent);
}

std::string to_string(const PhraseValue& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&value)) return std::to_string(*real);
  return std::get<std::string>(value);
}

Refusal not_found() {
  return Refusal(Code::kNotFound);
}

}  // namespace breakroom
