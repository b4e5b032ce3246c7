#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "lib/base/refusal/codes.h"

namespace breakroom {

// The named values that a phrase is filled with.
using PhraseValue = std::variant<std::int64_t, double, std::string>;
using PhraseArgs = std::vector<std::pair<std::string, PhraseValue>>;

// Spells a value for a hash, the same in every language.
std::string to_string(const PhraseValue& value);

// An expected "no" to a user. The arguments may hold what the user typed, so only the code, which
// `what()` gives, goes to a log.
class Refusal : public std::runtime_error {
 public:
  enum class Kind {
    kMalformed,    // No browser or correct program sends this.
    kInvalid,      // The user can mend it.
    kTooLarge,     // Past a limit of size.
    kSignedOut,    // It needs an account.
    kForbidden,    // This account may not.
    kNotFound,     // It does not exist, or the user must not learn that it does.
    kConflict,     // The state of the site forbids it.
    kTooOften,     // Past a limit of rate.
    kNoSpace,      // The disk is full.
    kUnavailable,  // Worth another try soon.
  };

  explicit Refusal(Code code, PhraseArgs args = {});
  // Overrides the kind, for the few places where a code is of another kind than its row says.
  Refusal(Kind kind, Code code, PhraseArgs args = {});

  // Joins several refusals, with the kind and the code of the first. `consent` is what the user may
  // send back to go ahead in spite of them, if anything.
  explicit Refusal(std::vector<Refusal> causes, std::string consent = "");

  Kind kind() const { return kind_; }
  Code code() const { return code_; }
  const PhraseArgs& args() const { return args_; }
  const std::vector<Refusal>& causes() const { return causes_; }  // Empty for a single one.
  const std::string& consent() const { return consent_; }

 private:
  Kind kind_;
  Code code_;
  PhraseArgs args_;
  std::vector<Refusal> causes_;
  std::string consent_;
};

// The one refusal for all that is missing or hidden.
Refusal not_found();

}  // namespace breakroom
