#include "lib/store/crypto/author_key.h"

#include <sodium.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <stdexcept>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::crypto {
namespace {

// One half of the key makes names, and the other tags. Both use SipHash, since a token is tried on
// every ban and HMAC takes fifty times as long.
constexpr std::size_t kHalfKey = crypto_shorthash_KEYBYTES;

using Name = std::array<unsigned char, crypto_shorthash_siphashx24_BYTES>;

Name name_under(const Secret& key, std::string_view purpose, std::string_view text) {
  const std::string message = std::string(purpose).append(1, '\0').append(text);
  Name name{};
  crypto_shorthash_siphashx24(name.data(), bytes_of(message), message.size(),
                              bytes_of(key.reveal()));
  return name;
}

}  // namespace

AuthorKey AuthorKey::generate() {
  return AuthorKey(Secret(random_bytes(2 * kHalfKey)));
}

AuthorKey::AuthorKey(Secret bytes) : bytes_(std::move(bytes)) {
  if (bytes_.reveal().size() != 2 * kHalfKey) throw std::runtime_error("not an author key");
}

std::string AuthorKey::hash(std::string_view purpose, std::string_view text) const {
  const Name name = name_under(bytes_, purpose, text);
  return to_hex(std::string(name.begin(), name.end()));
}

std::int64_t AuthorKey::number(std::string_view purpose, std::string_view text) const {
  const Name name = name_under(bytes_, purpose, text);
  return static_cast<std::int64_t>(boost::endian::load_little_u64(name.data()) / 2);
}

std::int64_t AuthorKey::value_of(std::int64_t nonce) const {
  std::array<unsigned char, sizeof nonce> message{};
  std::array<unsigned char, crypto_shorthash_BYTES> value{};
  boost::endian::store_little_s64(message.data(), nonce);
  crypto_shorthash(value.data(), message.data(), message.size(),
                   bytes_of(bytes_.reveal()) + kHalfKey);
  return static_cast<std::int64_t>(boost::endian::load_little_u64(value.data()) / 2);
}

Tag AuthorKey::new_tag() const {
  const std::int64_t nonce = random_id();
  return {nonce, value_of(nonce)};
}

bool AuthorKey::has_made(const Tag& tag) const {
  return value_of(tag.nonce) == tag.value;
}

}  // namespace breakroom::crypto
