// The acts on a post's files.
#include "lib/actions/post_action.h"
#include "lib/filters/blocked_files.h"
#include "lib/media/upload.h"

namespace breakroom::actions {
namespace {

media::Selection selection_of(const Target& target) {
  return {target.post.key, target.request.file};
}

}  // namespace

bool cover_files(const Target& target) {
  return media::set_spoiler(target.tx, selection_of(target), true);
}

bool uncover_files(const Target& target) {
  return media::set_spoiler(target.tx, selection_of(target), false);
}

bool delete_files(const Target& target) {
  return media::mark_deleted(target.tx, selection_of(target), target.tx.context.clock.minute());
}

bool restore_files(const Target& target) {
  return media::restore(target.tx, selection_of(target));
}

bool purge_files(const Target& target) {
  return media::purge(target.tx, selection_of(target));
}

bool block_files(const Target& target) {
  Transaction& tx = target.tx;
  const media::Store store(tx.context.config.paths.media);
  bool blocked = false;
  for (const auto& [key, file] :
       media::read_files(tx, PostRanges(std::vector{target.post.key}), Include::kHiddenToo)) {
    if (target.request.file.value_or(file.name) != file.name) continue;
    blocked |= filters::block_files(
        tx, filters::file_hashes(tx.context,
                                 media::fingerprints_of(tx, store, target.board.name, file)));
  }
  return delete_files(target) || blocked;
}

}  // namespace breakroom::actions
