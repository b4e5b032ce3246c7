// The key that alone says what an account has written. The server stores it only under the
// account's password and recovery code, and a token carries it. Everything of an author is found by
// a name that this key gives.
#pragma once

#include <cstdint>
#include <string_view>

#include "lib/store/crypto/secret.h"

namespace breakroom::crypto {

// Marks a row as its author's. Without their key it says nothing, not even which tags are alike.
struct Tag {
  std::int64_t nonce = 0;
  std::int64_t value = 0;
};

class AuthorKey {
 public:
  static AuthorKey generate();
  explicit AuthorKey(Secret bytes);
  const Secret& bytes() const { return bytes_; }

  // A name that is made for one purpose says nothing of any other.
  std::string hash(std::string_view purpose, std::string_view text = "") const;
  std::int64_t number(std::string_view purpose, std::string_view text) const;  // Has 63 bits.

  Tag new_tag() const;
  bool has_made(const Tag& tag) const;

 private:
  std::int64_t value_of(std::int64_t nonce) const;

  Secret bytes_;
};

}  // namespace breakroom::crypto
