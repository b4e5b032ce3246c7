// Encryption by the program `age`, which gets its secret key on standard input alone.
#pragma once

#include <string>
#include <string_view>

#include "lib/base/process/run.h"
#include "lib/store/crypto/keys.h"

namespace breakroom::backup {

// Every path must be absolute.
class Age {
 public:
  Age(const crypto::Keys& keys, int key_id);

  void encrypt_file(const files::Path& from, const files::Path& to) const;
  void encrypt_text(std::string_view text, const files::Path& to) const;
  void encrypt_output(const Program& writer, const files::Path& to) const;

  void decrypt_file(const files::Path& from, const files::Path& to) const;
  std::string decrypt_text(const files::Path& from) const;
  void decrypt_into(const files::Path& from, std::vector<Program> readers) const;

 private:
  Program encrypter(const files::Path& to) const;

  Secret identity_;
  std::string recipient_;  // The public key.
};

}  // namespace breakroom::backup
