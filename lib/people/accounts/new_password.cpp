#include "lib/people/accounts/new_password.h"

#include <zxcvbn.h>

#include <algorithm>
#include <optional>

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/random.h"

namespace breakroom::accounts {
namespace {

constexpr std::int64_t kShortestPassword = 8;
// libzxcvbn knows only English words and counts bytes, so it gives "пароль123" 85 bits.
constexpr std::int64_t kShortestBeyondAscii = 16;
constexpr std::int64_t kLongestPassword = 500;
constexpr double kLeastPasswordBits = 40;
// The library's time grows with the cube of the length. Its later versions stop here too, but
// give bits for the rest, whatever that is.
constexpr std::size_t kRatedBytes = 100;
constexpr int kPasswordGroups = 4;

Refusal wrong_password_length(std::int64_t least) {
  return Refusal(Code::kPasswordLength, {{"least", least}, {"most", kLongestPassword}});
}

std::optional<Refusal> find_password_fault(const Secret& password) {
  const auto typed_length = static_cast<std::int64_t>(text::length(text::trim(password.reveal())));
  if (typed_length > kLongestPassword) return wrong_password_length(kShortestPassword);

  // The text that is hashed. Normalizing can make 18 characters of one, which is no harder to
  // guess.
  const std::string hashed = text::trim(text::normalize(password.reveal()));
  const auto length = std::min(typed_length, static_cast<std::int64_t>(text::length(hashed)));
  const bool is_ascii = std::ranges::all_of(hashed, [](unsigned char c) { return c < 0x80; });
  const std::int64_t least = is_ascii ? kShortestPassword : kShortestBeyondAscii;
  if (length < kShortestPassword) return wrong_password_length(least);
  if (length < least) return Refusal(Code::kPasswordNotAscii, {{"least", least}});
  if (ZxcvbnMatch(hashed.substr(0, kRatedBytes).c_str(), nullptr, nullptr) < kLeastPasswordBits)
    return Refusal(Code::kPasswordGuessable);
  return std::nullopt;
}

}  // namespace

void check_new_password(const Secret& password) {
  if (const auto fault = find_password_fault(password)) throw Refusal(*fault);
}

bool is_weak_password(const Secret& password) {
  return find_password_fault(password).has_value();
}

Secret generate_password() {
  return generate_password([] { return crypto::random_code(kPasswordGroups); });
}

Secret generate_password(const std::function<Secret()>& draw) {
  Secret password = draw();
  while (is_weak_password(password)) password = draw();
  return password;
}

}  // namespace breakroom::accounts
