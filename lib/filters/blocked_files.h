// Files that staff keep off the site, known by keyed hashes of their fingerprints.
#pragma once

#include "lib/context/context.h"

namespace breakroom::filters {

std::vector<std::string> file_hashes(const Context& context, std::vector<std::string> fingerprints);

// False if all were blocked already.
bool block_files(db::Tx& tx, const std::vector<std::string>& hashes);
bool is_any_blocked(db::Tx& tx, const std::vector<std::string>& hashes);

}  // namespace breakroom::filters
