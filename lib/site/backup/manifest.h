// What a backup says of itself: `backup.toml`, and `SHA256SUMS` in the form of sha256sum.
#pragma once

#include <map>
#include <string>

#include "lib/store/crypto/keys.h"

namespace breakroom::backup {

inline constexpr const char* kDump = "database.dump";
inline constexpr const char* kEncryptedDump = "database.dump.age";
inline constexpr const char* kEncryptedNames = "names.age";
inline constexpr const char* kErasures = "erasures.age";
inline constexpr const char* kMedia = "media";

struct Manifest {
  int schema = 0;
  // These two tell the right keys from wrong ones, and give nothing of them away.
  std::string key_hash;
  crypto::Sealed key_seal;
  std::map<std::string, std::string> sums;  // Each other file's sum, by its path in the backup.
  bool is_encrypted = true;                 // Only earlier releases made plain ones.

  const char* dump() const { return is_encrypted ? kEncryptedDump : kDump; }

  static Manifest read(const files::Path& folder);
  void write(const files::Path& folder) const;

  // Once `sums` is complete: nobody without the keys can then alter an encrypted backup unnoticed.
  void note_keys(const crypto::Keys& keys);
  // Throws, saying what is wrong, unless these keys open the backup.
  void require_keys(const crypto::Keys& keys) const;
};

}  // namespace breakroom::backup
