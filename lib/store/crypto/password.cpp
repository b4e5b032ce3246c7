#include "lib/store/crypto/password.h"

#include <argon2.h>

#include <array>
#include <stdexcept>

#include "lib/prose/text/text.h"
#include "lib/store/crypto/random.h"

namespace breakroom::crypto {
namespace {

constexpr int kPasses = 2;
constexpr int kKibibytes = 64 * 1024;

// Keyboards compose accents differently, and phones add a space after a word.
std::string canonical(const Secret& password) {
  return text::trim(text::normalize(password.reveal()));
}

}  // namespace

std::string hash_password(const Secret& password) {
  const std::string bytes = canonical(password);
  const std::string salt = random_bytes(16);
  std::array<char, 128> encoded{};
  const int status =
      argon2id_hash_encoded(kPasses, kKibibytes, 1, bytes.data(), bytes.size(), salt.data(),
                            salt.size(), 32, encoded.data(), encoded.size());
  if (status != ARGON2_OK) throw std::runtime_error(argon2_error_message(status));
  return encoded.data();
}

bool verify_password(const std::string& hash, const Secret& password) {
  if (hash.empty()) {
    hash_password(password);
    return false;
  }
  const std::string bytes = canonical(password);
  const int status = argon2id_verify(hash.c_str(), bytes.data(), bytes.size());
  if (status != ARGON2_OK && status != ARGON2_VERIFY_MISMATCH) {
    throw std::runtime_error(argon2_error_message(status));
  }
  return status == ARGON2_OK;
}

}  // namespace breakroom::crypto
