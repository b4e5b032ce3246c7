#include "lib/store/crypto/disclosure_key.h"

#include <sodium.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::crypto {
namespace {

constexpr std::string_view kKeyPrefix = "breakroom-disclosure-";

unsigned char* room_of(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

void require_sodium(int status) {
  if (status < 0) throw std::runtime_error("libsodium failed");
}

}  // namespace

std::string seal_box(const std::string& public_key, std::string_view text, std::size_t size) {
  const std::string recipient = from_hex(public_key);
  if (text.size() >= size || recipient.size() != crypto_box_PUBLICKEYBYTES)
    throw std::logic_error("a box would differ in size");
  std::string padded = std::string(text) + '\x80';
  padded.resize(size);
  std::string box(size + crypto_box_SEALBYTES, '\0');
  require_sodium(sodium_init());
  require_sodium(crypto_box_seal(room_of(box), bytes_of(padded), size, bytes_of(recipient)));
  return to_hex(box);
}

DisclosureKey DisclosureKey::generate() {
  return DisclosureKey(Secret(random_bytes(crypto_box_SECRETKEYBYTES)));
}

std::vector<DisclosureKey> DisclosureKey::find_in(const std::string& text) {
  constexpr std::size_t kDigits = 2 * std::size_t{crypto_box_SECRETKEYBYTES};
  // A narrow terminal breaks the line, and UTF-16 has a zero beside each letter.
  std::string plain = boost::to_lower_copy(text);
  std::erase_if(plain, [](unsigned char letter) { return letter <= ' ' || letter > '~'; });
  std::vector<DisclosureKey> found;
  for (auto at = plain.find(kKeyPrefix); at != std::string::npos;
       at = plain.find(kKeyPrefix, at + 1)) {
    const std::string hex = plain.substr(at + kKeyPrefix.size(), kDigits);
    if (hex.size() == kDigits && hex.find_first_not_of("0123456789abcdef") == std::string::npos)
      found.push_back(DisclosureKey(Secret(from_hex(hex))));
  }
  return found;
}

std::string DisclosureKey::public_key() const {
  std::string key(crypto_box_PUBLICKEYBYTES, '\0');
  require_sodium(sodium_init());
  require_sodium(crypto_scalarmult_base(room_of(key), bytes_of(secret_.reveal())));
  return to_hex(key);
}

Secret DisclosureKey::line() const {
  return Secret(std::string(kKeyPrefix) + to_hex(secret_.reveal()));
}

void DisclosureKey::save(const files::Path& path) const {
  files::replace(path,
                 "# This key names the author of any post. Keep it off the site's hosts.\n" +
                     line().reveal() + "\n",
                 files::Durability::kSynced, 0600);
}

std::optional<Secret> DisclosureKey::open(const std::string& box) const {
  const std::string bytes = from_hex(box);
  if (bytes.size() <= crypto_box_SEALBYTES) return std::nullopt;
  std::string text(bytes.size() - crypto_box_SEALBYTES, '\0');
  if (crypto_box_seal_open(room_of(text), bytes_of(bytes), bytes.size(),
                           bytes_of(from_hex(public_key())), bytes_of(secret_.reveal())) != 0) {
    return std::nullopt;
  }
  return Secret(text.substr(0, text.rfind('\x80')));
}

}  // namespace breakroom::crypto
