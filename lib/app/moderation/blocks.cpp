#include "lib/app/moderation/blocks.h"

#include <algorithm>

#include "lib/app/transaction.h"
#include "lib/base/refusal/refusal.h"

namespace breakroom::actions {

std::vector<filters::Block> read_blocks(db::Tx& tx, const Staff& staff) {
  const std::vector<BoardId> boards = access::moderated_ids(tx, staff);
  std::vector<filters::Block> blocks;
  for (filters::Block& block : filters::list_blocks(tx)) {
    if (block.post && std::ranges::count(boards, block.post->board) == 0) block.post.reset();
    if (block.post || staff.is_admin) blocks.push_back(std::move(block));
  }
  return blocks;
}

void lift_block(const Context& context, const Staff& staff, const std::string& file) {
  Transaction tx(context);
  const std::vector<filters::Block> blocks = read_blocks(tx, staff);
  const auto block = std::ranges::find(blocks, file, &filters::Block::file);
  if (block == blocks.end() || !filters::unblock_file(tx, file)) throw Refusal(Code::kNotBlocked);
  if (const auto& post = block->post) {
    tx.log(staff, Act::kUnblockFile, *post);
  } else {
    tx.log(staff, Act::kLiftBlock);
  }
  tx.commit();
}

}  // namespace breakroom::actions
