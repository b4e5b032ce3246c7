#include "lib/store/crypto/keys.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <memory>
#include <stdexcept>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::crypto {
namespace {

constexpr int kNonceSize = 12;
constexpr int kTagSize = 16;

// Encrypts `data` in place and fills `tag`, or decrypts it and checks `tag`.
void run_gcm(bool encrypt, const Secret& key, std::string_view nonce, std::string_view purpose,
             std::string& data, std::string& tag) {
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> owner(EVP_CIPHER_CTX_new(),
                                                                         EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* cipher = owner.get();
  auto* out = reinterpret_cast<unsigned char*>(data.data());
  int size = 0;
  const bool succeeded =
      EVP_CipherInit(cipher, EVP_aes_256_gcm(), bytes_of(key.reveal()), bytes_of(nonce), encrypt) ==
          1 &&
      EVP_CipherUpdate(cipher, nullptr, &size, bytes_of(purpose),
                       static_cast<int>(purpose.size())) == 1 &&
      EVP_CipherUpdate(cipher, out, &size, out, static_cast<int>(data.size())) == 1 &&
      (encrypt || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, kTagSize, tag.data()) == 1) &&
      EVP_CipherFinal(cipher, out + size, &size) == 1 &&
      (!encrypt || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, kTagSize, tag.data()) == 1);
  if (!succeeded) throw std::runtime_error("the key does not open this text");
}

}  // namespace

Sealed Keys::seal(std::string_view purpose, std::string_view text, std::size_t block) const {
  return seal_with(random_bytes(kNonceSize), purpose, text, block);
}

Sealed Keys::seal_alike(std::string_view purpose, std::string_view text, std::size_t block) const {
  const std::string digest =
      hash("nonce of " + std::to_string(block) + " " + std::string(purpose), text);
  return seal_with(from_hex(digest).substr(0, kNonceSize), purpose, text, block);
}

Sealed Keys::seal_with(const std::string& nonce, std::string_view purpose, std::string_view text,
                       std::size_t block) const {
  std::string data = std::string(text) + '\x80';
  data.resize((data.size() + block - 1) / block * block);
  std::string tag(kTagSize, '\0');
  run_gcm(true, sealing_.at(sealing_key_id()), nonce, purpose, data, tag);
  return {sealing_key_id(), to_hex(nonce + data + tag)};
}

std::string Keys::open(std::string_view purpose, const Sealed& sealed) const {
  const auto key = sealing_.find(sealed.key_id);
  if (key == sealing_.end()) {
    throw std::runtime_error("the key file has no key " + std::to_string(sealed.key_id));
  }
  const std::string bytes = from_hex(sealed.hex);
  if (bytes.size() <= kNonceSize + kTagSize) throw std::runtime_error("a sealed text is cut short");
  std::string data = bytes.substr(kNonceSize, bytes.size() - kNonceSize - kTagSize);
  std::string tag = bytes.substr(bytes.size() - kTagSize);
  run_gcm(false, key->second, std::string_view(bytes).substr(0, kNonceSize), purpose, data, tag);
  data.resize(data.rfind('\x80'));
  return data;
}

std::optional<std::string> Keys::try_open(std::string_view purpose, const Sealed& sealed) const {
  try {
    return open(purpose, sealed);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string Keys::seal_under(const Secret& secret, std::string_view purpose, std::string_view text,
                             std::size_t block) const {
  return derive(secret).seal(purpose, text, block).hex;
}

std::optional<std::string> Keys::open_under(const Secret& secret, std::string_view purpose,
                                            const std::string& hex) const {
  const Keys derived = derive(secret);
  return derived.try_open(purpose, {derived.sealing_key_id(), hex});
}

std::map<int, Secret> Keys::exported_keys(std::string_view purpose) const {
  std::map<int, Secret> exported;
  for (const auto& [id, key] : sealing_) {
    std::string bytes(32, '\0');
    if (HMAC(EVP_sha256(), key.reveal().data(), static_cast<int>(key.reveal().size()),
             bytes_of(purpose), purpose.size(), reinterpret_cast<unsigned char*>(bytes.data()),
             nullptr) == nullptr) {
      throw std::runtime_error("HMAC failed");
    }
    exported[id] = Secret(std::move(bytes));
  }
  return exported;
}

Keys Keys::derive(const Secret& secret) const {
  Keys derived;
  derived.sealing_[1] = Secret(
      from_hex(hash("derived key 1", secret.reveal()) + hash("derived key 2", secret.reveal())));
  return derived;
}

std::string Keys::hash(std::string_view purpose, std::string_view text) const {
  const std::string message = std::string(purpose).append(1, '\0').append(text);
  std::string digest(EVP_MAX_MD_SIZE, '\0');
  if (HMAC(EVP_sha256(), hashing_.reveal().data(), static_cast<int>(hashing_.reveal().size()),
           bytes_of(message), message.size(), reinterpret_cast<unsigned char*>(digest.data()),
           nullptr) == nullptr) {
    throw std::runtime_error("HMAC failed");
  }
  return to_hex(digest.substr(0, 16));
}

std::int64_t Keys::number(std::string_view purpose, std::string_view text) const {
  return static_cast<std::int64_t>(std::stoull(hash(purpose, text).substr(0, 16), nullptr, 16) / 2);
}

}  // namespace breakroom::crypto
