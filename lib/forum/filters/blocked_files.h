// Files that staff bar from the site, known by keyed hashes of their fingerprints.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::filters {

std::vector<std::string> file_hashes(const Context& context, std::vector<std::string> fingerprints);

// `file` is the name under which `post` has it.
void block_file(WriteTx& tx, const std::vector<std::string>& hashes, const std::string& file,
                const PostId& post);
bool is_any_blocked(ReadTx& tx, const std::vector<std::string>& hashes);

// Lifts the block of that name, and each block that has one of the hashes.
void unblock_file(WriteTx& tx, const std::string& file,
                  const std::vector<std::string>& hashes = {});

std::vector<std::string> blocked_in(ReadTx& tx, const PostId& post);

struct Block {
  std::string file;
  std::string time;
  std::optional<PostId> post;  // While it exists.
  std::optional<ThreadAddress> address;
};

// The newest comes first.
std::vector<Block> list_blocks(ReadTx& tx);

}  // namespace breakroom::filters
