#include "lib/site/backup/erasures_file.h"

#include "lib/site/backup/backup.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::backup {

void write_erasures(std::string_view text, const files::Path& folder, Manifest& manifest,
                    const Age& age) {
  age.encrypt_text(text, folder / kErasures);
  manifest.sums[kErasures] = crypto::sha256_of_file(folder / kErasures);
}

std::optional<std::string> read_erasures(const files::Path& folder, const crypto::Keys& keys) {
  const Manifest manifest = Manifest::read(folder);
  manifest.require_keys(keys);
  // The keys do not vouch for a plain backup's sums.
  if (!manifest.is_encrypted || !manifest.sums.contains(kErasures)) return std::nullopt;
  verify(folder, {.sums = {*manifest.sums.find(kErasures)}}, [](auto...) {});
  return Age(keys, manifest.key_seal.key_id).decrypt_text(folder / kErasures);
}

}  // namespace breakroom::backup
