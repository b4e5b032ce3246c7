// The site's keys. They live in a file, and never in the database.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/files/files.h"
#include "lib/store/crypto/secret.h"

namespace breakroom::crypto {

// AES-256-GCM: the nonce, the padded text and the tag, in hex.
struct Sealed {
  int key_id = 0;
  std::string hex;
};

inline constexpr std::size_t kBlock = 256;

class Keys {
 public:
  static Keys generate();
  static Keys load(const files::Path& path);
  void save(const files::Path& path) const;

  // `seal` uses the new key from now on. The old ones stay, since backups need them.
  void add_sealing_key();
  int sealing_key_id() const { return sealing_.rbegin()->first; }

  // A text sealed or hashed for one purpose is useless for another.
  // It is padded to a multiple of `block` bytes. At the default all addresses have one length,
  // which would otherwise pick their owners out of a staff list.
  Sealed seal(std::string_view purpose, std::string_view text, std::size_t block = kBlock) const;
  // The same text gives the same bytes, so that a repeated request gets the same cookie.
  Sealed seal_alike(std::string_view purpose, std::string_view text, std::size_t block) const;
  std::string open(std::string_view purpose, const Sealed& sealed) const;
  // Gives nothing where `open` throws, for a text that a client sent.
  std::optional<std::string> try_open(std::string_view purpose, const Sealed& sealed) const;
  std::string hash(std::string_view purpose, std::string_view text) const;
  // Returns 63 bits of the keyed hash.
  std::int64_t number(std::string_view purpose, std::string_view text) const;

  // Keys that only seal and open, and that nobody can have without `secret`.
  Keys derive(const Secret& secret) const;
  // These seal and open one text with such keys. The wrong secret opens nothing.
  std::string seal_under(const Secret& secret, std::string_view purpose, std::string_view text,
                         std::size_t block = kBlock) const;
  std::optional<std::string> open_under(const Secret& secret, std::string_view purpose,
                                        const std::string& hex) const;

  // For each sealing key, by its id, 32 bytes that another program may have: they open nothing
  // that is sealed.
  std::map<int, Secret> exported_keys(std::string_view purpose) const;

  const Secret& token_key() const { return token_; }

 private:
  Sealed seal_with(const std::string& nonce, std::string_view purpose, std::string_view text,
                   std::size_t block) const;

  Secret token_;
  Secret hashing_;
  std::map<int, Secret> sealing_;
};

// Makes the key file unless it exists. Returns true if it did.
bool create_key_file(const files::Path& path);

// Adds a sealing key to the key file.
void add_key_to_file(const files::Path& path);

// Follows the key file through rotations.
class KeyFile {
 public:
  explicit KeyFile(files::Path path) : path_(std::move(path)) {}

  const Keys& keys();

 private:
  files::Path path_;
  std::optional<files::Version> version_;
  Keys keys_;
};

}  // namespace breakroom::crypto
