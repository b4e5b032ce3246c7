// The key pair that answers a court's order. The host has only the public half, so it can put a
// text in a box and cannot open one.
#pragma once

#include <optional>
#include <vector>

#include "lib/base/files/files.h"
#include "lib/store/crypto/secret.h"

namespace breakroom::crypto {

// A public key and a box are in hex. All boxes of one `size` are alike, and the text must be
// shorter.
std::string seal_box(const std::string& public_key, std::string_view text, std::size_t size);

class DisclosureKey {
 public:
  static DisclosureKey generate();
  // Returns each key in a file's text, whatever stands around them.
  static std::vector<DisclosureKey> find_in(const std::string& text);

  std::string public_key() const;
  Secret line() const;  // As `find_in` reads it.
  void save(const files::Path& path) const;

  // Gives nothing for a box that was sealed to another key.
  std::optional<Secret> open(const std::string& box) const;

 private:
  explicit DisclosureKey(Secret secret) : secret_(std::move(secret)) {}

  Secret secret_;
};

}  // namespace breakroom::crypto
