#include "lib/site/backup/media_files.h"

#include <sstream>

#include "lib/forum/media/store.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::backup {

StoredFile store_file(const files::Path& file, const files::Path& folder, const Age& age) {
  // Never one name for two ciphertexts, which rsync would take for the same by size and time.
  const std::string path = files::Path(kMedia) / (crypto::random_name(26) + ".age");
  age.encrypt_file(file, folder / path);
  media::seal_file(folder / path);  // Its true mtime would tell the day of its post.
  return {path, crypto::sha256_of_file(folder / path)};
}

void extract_file(const files::Path& from, const files::Path& to, const std::optional<Age>& age) {
  if (age) return age->decrypt_file(from, to);
  std::filesystem::copy_file(from, to);
}

void list_files(const StoredFiles& stored, const files::Path& folder, Manifest& manifest,
                const Age& age) {
  std::string lines;
  for (const auto& [name, file] : stored) {
    manifest.sums[file.path] = file.sum;
    lines.append(file.path).append(" ").append(name).append("\n");
  }
  age.encrypt_text(lines, folder / kEncryptedNames);
  manifest.sums[kEncryptedNames] = crypto::sha256_of_file(folder / kEncryptedNames);
}

StoredFiles listed_files(const files::Path& folder, const Manifest& manifest,
                         const std::optional<Age>& age) {
  if (manifest.is_encrypted != age.has_value())
    throw std::runtime_error("a backup of another format");
  StoredFiles stored;
  if (age) {
    std::istringstream lines(age->decrypt_text(folder / kEncryptedNames));
    for (std::string path, name; lines >> path >> name;) {
      stored[files::Path(name).filename()] = {path, manifest.sums.at(path)};
    }
  } else {
    for (const auto& [path, sum] : manifest.sums) {
      if (files::Path(path).parent_path() == kMedia)
        stored[files::Path(path).filename()] = {path, sum};
    }
  }
  return stored;
}

}  // namespace breakroom::backup
