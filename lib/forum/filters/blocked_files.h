// Files that staff keep off the site, known by keyed hashes of their fingerprints.
#pragma once

#include "lib/forum/posts/key.h"
#include "lib/store/context.h"

namespace breakroom::filters {

std::vector<std::string> file_hashes(const Context& context, std::vector<std::string> fingerprints);

// `file` is the name under which `post` has it. False if all were blocked already.
bool block_file(db::Tx& tx, const std::vector<std::string>& hashes, const std::string& file,
                const PostId& post, Time minute);
bool is_any_blocked(db::Tx& tx, const std::vector<std::string>& hashes);

// Lifts the block of that name, and each block that has one of the hashes. False if there was none.
bool unblock_file(db::Tx& tx, const std::string& file, const std::vector<std::string>& hashes = {});

// The names of the post's files that are blocked.
std::vector<std::string> blocked_in(db::Tx& tx, const PostId& post);

struct Block {
  std::string file;  // Empty for all that 0.1.0 blocked, which count as one block.
  std::optional<std::string> time;
  std::optional<PostId> post;  // While it exists.
};

// Newest first.
std::vector<Block> list_blocks(db::Tx& tx);

}  // namespace breakroom::filters
