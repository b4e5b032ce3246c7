#include "lib/store/crypto/password.h"

#include <argon2.h>

#include <stdexcept>

#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::crypto {
namespace {

// Stored keys depend on these.
constexpr int kPasses = 2;
constexpr int kKibibytes = 64 * 1024;

// Keyboards compose accents differently, and phones add a space after a word.
std::string canonical(const Secret& password) {
  return text::trim(text::normalize(password.reveal()));
}

}  // namespace

std::string new_salt() {
  return to_hex(random_bytes(16));
}

Secret stretch_password(const Secret& password, const std::string& salt) {
  const std::string text = canonical(password);
  const std::string salt_bytes = from_hex(salt);
  std::string key(32, '\0');
  const int status =
      argon2id_hash_raw(kPasses, kKibibytes, 1, text.data(), text.size(), salt_bytes.data(),
                        salt_bytes.size(), key.data(), key.size());
  if (status != ARGON2_OK) throw std::runtime_error(argon2_error_message(status));
  return Secret(std::move(key));
}

}  // namespace breakroom::crypto
