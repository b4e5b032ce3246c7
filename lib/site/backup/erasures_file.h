// erasures.age: what the site has erased, for the restore of an older backup. It opens by itself,
// so it serves even if the rest of its backup is damaged.
#pragma once

#include "lib/site/backup/age.h"
#include "lib/site/backup/manifest.h"

namespace breakroom::backup {

// Enters the file in `manifest` too.
void write_erasures(std::string_view text, const files::Path& folder, Manifest& manifest,
                    const Age& age);

// Gives nothing for a backup from before there was such a file. Throws, saying why, if the backup
// is another site's, was altered, or has the file damaged.
std::optional<std::string> read_erasures(const files::Path& folder, const crypto::Keys& keys);

}  // namespace breakroom::backup
